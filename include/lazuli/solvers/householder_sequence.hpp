#pragma once

#include "lazuli/solvers/decomposition.hpp"

namespace lazuli {

/// The Q of a QR, as its reflectors. A product with it never forms it; converting it to a matrix does.
template <class QrNode, class TauNode>
class HouseholderSequence {
  static constexpr int order = QrNode::Shape::rows;

 public:
  using Scalar = detail::ScalarOf<QrNode>;

  HouseholderSequence(const QrNode& qr, const TauNode& tau) : qr_(qr), tau_(tau), length_(tau.rows()) {}

  Index rows() const { return qr_.rows(); }
  Index cols() const { return rows(); }

  /// How many of the reflectors are used.
  Index length() const { return length_; }
  HouseholderSequence setLength(Index length) {
    detail::requireInside("setLength", 0, 0, length, 1, tau_.rows(), 1);
    length_ = length;
    return *this;
  }

  HouseholderSequence transpose() const { return turned(true, false); }
  HouseholderSequence conjugate() const { return turned(false, true); }
  HouseholderSequence adjoint() const { return turned(true, true); }
  HouseholderSequence inverse() const { return adjoint(); }

  template <int Rows, int Cols, int Options>
  operator Matrix<Scalar, Rows, Cols, Options>() const {
    return *this * Matrix<Scalar, order, order>::Identity(rows(), rows());
  }

  template <detail::MatrixExpression E>
  friend auto operator*(const HouseholderSequence& q, E&& matrix) {
    const auto& b = detail::nodeOf(std::forward<E>(matrix));
    if (q.cols() != b.rows()) detail::throwMismatch("product", q.rows(), q.cols(), b.rows(), b.cols());
    using Result = detail::Shape<Scalar, order, detail::NodeOf<E>::Shape::cols>;
    return detail::wrap<false>(detail::computed<Result>(b.rows(), b.cols(), [q, b](const detail::Operand& x) {
      detail::requireUnchanged(b, {x.rows, x.cols});
      detail::multiplyByReflectors(x, q.reflectors(), detail::direct(detail::cast<Scalar>(b)).operand());
    }));
  }

  template <detail::MatrixExpression E>
  friend auto operator*(E&& matrix, const HouseholderSequence& q) {
    if (matrix.cols() != q.rows()) detail::throwMismatch("product", matrix.rows(), matrix.cols(), q.rows(), q.cols());
    return (q.transpose() * detail::wrap<false>(detail::transposed(detail::nodeOf(std::forward<E>(matrix)))))
        .transpose();
  }

 private:
  HouseholderSequence turned(bool transpose, bool conjugate) const {
    HouseholderSequence result = *this;
    result.transposed_ = transposed_ != transpose;
    result.conjugated_ = conjugated_ != conjugate;
    return result;
  }

  detail::Reflectors reflectors() const {
    return {qr_.operand(), tau_.operand().through(detail::Window::whole(length_, 1)), transposed_, conjugated_};
  }

  QrNode qr_;
  TauNode tau_;
  Index length_;
  bool transposed_ = false;
  bool conjugated_ = false;
};

}  // namespace lazuli
