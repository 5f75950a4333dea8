#pragma once

#include <type_traits>
#include <utility>

#include "lazuli/core/matrix.hpp"

// Triangular, self-adjoint and diagonal matrices. A product uses their structure; elsewhere they act as dense.

namespace lazuli {
namespace detail {

template <class A, class B>
void requireSolvable(const char* operation, const A& a, const B& b) {
  requireSquare(operation, a);
  if (a.rows() != b.rows()) throwMismatch(operation, a.rows(), a.cols(), b.rows(), b.cols());
}

}  // namespace detail

/// One triangle of a matrix, with zeros elsewhere. Assignment writes that triangle alone.
template <class Node, unsigned Mode, bool Writable>
class TriangularView : public Expr<detail::Triangular<Mode, Node>, false, Writable> {
  using Base = Expr<detail::Triangular<Mode, Node>, false, Writable>;

 public:
  explicit TriangularView(const Node& node) : Base({node}) {}
  using Base::operator=;

  auto transpose() const { return turned<Writable>(detail::transposed(this->node_.inner)); }
  auto adjoint() const { return turned<false>(detail::adjoint(this->node_.inner)); }
  auto toDenseMatrix() const { return this->eval(); }

  /// inverse(this) * b, or b * inverse(this) for OnTheRight. As in Eigen, a zero on the diagonal gives Inf or NaN.
  template <int Where = OnTheLeft, detail::MatrixExpression E>
  auto solve(E&& rightHandSide) const {
    const auto& b = detail::nodeOf(std::forward<E>(rightHandSide));
    if constexpr (Where == OnTheRight) {
      return transpose().solve(detail::wrap<false>(detail::transposed(b))).transpose();
    } else {
      static_assert(!detail::Triangular<Mode, Node>::strict, "lazuli: a strictly triangular matrix is singular");
      using Result = typename decltype(detail::product(this->node_, b))::Shape;
      using Element = typename Result::Scalar;
      static_assert(detail::FieldScalar<Element>, "lazuli: solving needs floating-point scalars");
      detail::requireSolvable("triangular solve", *this, b);
      return detail::wrap<false>(
          detail::computed<Result>(b.rows(), b.cols(), [a = this->node_, b](const detail::Operand& x) {
            detail::requireSolvable("triangular solve", a, b);
            detail::requireUnchanged(b, {x.rows, x.cols});
            detail::Chain<Element, 1> temporary(1);
            detail::solveTriangular(x, temporary.operandOf(a.inner), a.triangle,
                                    detail::direct(detail::cast<Element>(b)).operand());
          }));
    }
  }

  template <int Where = OnTheLeft, detail::MatrixExpression E>
  void solveInPlace(E&& b) const {
    auto& target = b.const_cast_derived();
    if constexpr (Where == OnTheRight) {
      transpose().solveInPlace(target.transpose());
    } else {
      target = solve(target);
    }
  }

  auto determinant() const { return this->diagonal().prod(); }

 private:
  template <bool StillWritable, class N>
  static auto turned(const N& node) {
    return TriangularView < N, Mode ^ (Lower | Upper), StillWritable > (node);
  }
};

/// A self-adjoint matrix, of which only one triangle is read or written.
template <class Node, unsigned UpLo, bool Writable>
class SelfAdjointView : public Expr<detail::SelfAdjoint<UpLo, Node>, false, false> {
  using Base = Expr<detail::SelfAdjoint<UpLo, Node>, false, false>;
  using T = typename Base::Scalar;

 public:
  explicit SelfAdjointView(const Node& node) : Base({node}) { detail::requireSquare("selfadjointView", node); }

  auto toDenseMatrix() const { return this->eval(); }
  auto llt() const { return LLT<typename Base::PlainObject, UpLo>(detail::wrap<false>(this->node_.inner)); }
  auto ldlt() const { return LDLT<typename Base::PlainObject, UpLo>(detail::wrap<false>(this->node_.inner)); }

  /// Real, and in ascending order.
  auto eigenvalues() const {
    return SelfAdjointEigenSolver<typename Base::PlainObject>(*this, Eigen::EigenvaluesOnly).eigenvalues();
  }

  /// this += alpha * u * adjoint(u), where u is a vector or a matrix.
  template <detail::MatrixExpression E>
  SelfAdjointView& rankUpdate(const E& update, detail::RealOf<T> alpha = 1) {
    static_assert(Writable && Node::facts.direct, "lazuli: this expression cannot be assigned to");
    const auto& u = detail::nodeOf(update);
    detail::requireSolvable("rankUpdate", *this, u);
    detail::Chain<T, 1> temporary(1);
    detail::updateRank(this->node_.inner.operand(), this->node_.triangle, alpha, temporary.operandOf(u));
    return *this;
  }

  /// this += alpha * u * adjoint(v) + conj(alpha) * v * adjoint(u), for vectors.
  template <detail::MatrixExpression U, detail::MatrixExpression V>
  SelfAdjointView& rankUpdate(const U& u, const V& v, const T& alpha = T(1)) {
    const auto outer = (alpha * u) * v.adjoint();
    TriangularView<Node, UpLo, Writable>(this->node_.inner) += outer + outer.adjoint();
    return *this;
  }
};

/// What `asDiagonal()` gives. A product with it is an element-wise scaling.
template <class Node>
class DiagonalWrapper : public Expr<Node, false, false> {
 public:
  explicit DiagonalWrapper(const Node& node) : Expr<Node, false, false>(node) {}

  auto diagonal() const { return detail::wrap<false>(this->node_.inner); }
  auto inverse() const { return diagonal().cwiseInverse().asDiagonal(); }
  auto toDenseMatrix() const { return this->eval(); }
};

template <class T, int Size>
class DiagonalMatrix;

template <class T, int Size>
struct detail::Traits<DiagonalMatrix<T, Size>> : TraitsOf<detail::Shape<T, Size, Size>, false, false, false> {};

/// A diagonal matrix that owns its diagonal.
template <class T, int Size>
class DiagonalMatrix : public MatrixBase<DiagonalMatrix<T, Size>> {
 public:
  DiagonalMatrix() = default;
  DiagonalMatrix(const DiagonalMatrix&) = default;
  ~DiagonalMatrix() = default;
  DiagonalMatrix& operator=(const DiagonalMatrix& other) {
    diagonal_ = other.diagonal_;
    return *this;
  }

  /// From a size, the elements of a fixed size, or a vector.
  template <class... Arguments>
    requires std::is_constructible_v<Vector<T, Size>, const Arguments&...>
  explicit DiagonalMatrix(const Arguments&... arguments) : diagonal_(arguments...) {}

  template <class Node>
  DiagonalMatrix(const DiagonalWrapper<Node>& other) : diagonal_(other.diagonal()) {}

  Vector<T, Size>& diagonal() { return diagonal_; }
  const Vector<T, Size>& diagonal() const { return diagonal_; }
  auto inverse() const { return diagonal_.cwiseInverse().eval().asDiagonal(); }
  auto toDenseMatrix() const { return this->eval(); }
  void resize(Index size) { diagonal_.resize(size); }
  void setZero(auto... size) { diagonal_.setZero(size...); }
  void setIdentity(auto... size) { diagonal_.setOnes(size...); }

  /// @cond internal
  auto node() const& { return detail::asDiagonal(diagonal_.node()); }
  auto node() const&& { return detail::asDiagonal(static_cast<const Vector<T, Size>&&>(diagonal_).node()); }
  /// @endcond

 private:
  Vector<T, Size> diagonal_;
};

}  // namespace lazuli
