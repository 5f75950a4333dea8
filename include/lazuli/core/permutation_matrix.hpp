#pragma once

#include <string>
#include <utility>

#include "lazuli/core/matrix.hpp"

namespace lazuli {

/// A permutation as a matrix: `P * A` moves row i of A to row `indices()[i]`.
template <int Size, int MaxSize, class StorageIndex>
class PermutationMatrix {
 public:
  using IndicesType = Vector<StorageIndex, Size>;

  PermutationMatrix() = default;
  /// The indices start with no value.
  explicit PermutationMatrix(Index size) { resize(size); }
  template <detail::Expression E>
  explicit PermutationMatrix(const E& indices) : indices_(indices) {}

  Index size() const { return indices_.size(); }
  Index rows() const { return size(); }
  Index cols() const { return size(); }
  IndicesType& indices() { return indices_; }
  const IndicesType& indices() const { return indices_; }

  void resize(Index size) { indices_.resize(size); }
  void setIdentity(Index size) { indices_.setLinSpaced(size, 0, static_cast<StorageIndex>(size - 1)); }
  void setIdentity() { setIdentity(size()); }

  /// P = P * (the swap of i and j).
  PermutationMatrix& applyTranspositionOnTheRight(Index i, Index j) {
    detail::requireInside("transposition", i, j, 1, 1, size(), size());
    std::swap(indices_[i], indices_[j]);
    return *this;
  }

  /// P = (the swap of i and j) * P.
  PermutationMatrix& applyTranspositionOnTheLeft(Index i, Index j) {
    return *this = inverse().applyTranspositionOnTheRight(i, j).inverse();
  }

  /// Throws ShapeError unless the indices are 0 to size() - 1 in some order.
  PermutationMatrix inverse() const {
    const auto from = indices_.toEigen();
    auto to = decltype(from)::Constant(size(), -1).eval();
    for (Index i = 0; i < size(); ++i) {
      const Index target = from[i];
      if (target < 0 || target >= size() || to[target] >= 0) {
        throw ShapeError("permutation of " + std::to_string(size()) + ": index " + std::to_string(target) +
                         " is repeated or out of range");
      }
      to[target] = static_cast<StorageIndex>(i);
    }
    return PermutationMatrix(IndicesType(to));
  }
  PermutationMatrix transpose() const { return inverse(); }

  /// 1 or -1.
  Index determinant() const {
    auto order = inverse().indices_.toEigen();
    Index sign = 1;
    for (Index i = 0; i < size(); ++i) {
      for (; order[i] != i; sign = -sign) std::swap(order[i], order[order[i]]);
    }
    return sign;
  }

  template <class T = StorageIndex>
  Matrix<T, Size, Size> toDenseMatrix() const {
    return *this * Matrix<T, Size, Size>::Identity(size(), size());
  }

  friend PermutationMatrix operator*(const PermutationMatrix& left, const PermutationMatrix& right) {
    detail::requireSameShape("product", left, right);
    return PermutationMatrix(left.indices_(right.indices_));
  }

  template <detail::MatrixExpression E>
  friend auto operator*(const PermutationMatrix& p, E&& matrix) {
    if (p.size() != matrix.rows()) detail::throwMismatch("product", p.size(), p.size(), matrix.rows(), matrix.cols());
    return detail::wrap<false>(detail::sliced(detail::nodeOf(std::forward<E>(matrix)), p.inverse().indices_, all));
  }

  template <detail::MatrixExpression E>
  friend auto operator*(E&& matrix, const PermutationMatrix& p) {
    if (p.size() != matrix.cols()) detail::throwMismatch("product", matrix.rows(), matrix.cols(), p.size(), p.size());
    return detail::wrap<false>(
        detail::sliced(detail::nodeOf(std::forward<E>(matrix)), all, p.inverse().inverse().indices_));
  }

 private:
  IndicesType indices_;
};

}  // namespace lazuli
