#pragma once

#include <array>
#include <cmath>
#include <utility>

#include "lazuli/core/config.hpp"
#include "lazuli/core/scalar.hpp"
#include "lazuli/portable/math.hpp"

namespace lazuli::detail {

/// Elimination with partial pivoting for fixed sizes, with no heap and no call. It covers the ordinary case alone:
/// where it is not `trustworthy()`, the compiled library decides, so that both keep one contract.
template <class T, int N>
class TinyLu {
 public:
  /// From a column-major matrix.
  LAZULI_INLINE explicit TinyLu(const T* matrix) {
    LAZULI_UNROLL
    for (int i = 0; i < N; ++i) {
      for (int j = 0; j < N; ++j) rows_[i][j] = matrix[i + j * N];
      for (int j = 0; j < N; ++j) rows_[i][N + j] = T(i == j ? 1 : 0);
    }
    LAZULI_UNROLL
    for (int k = 0; k < N; ++k) eliminate(k);
  }

  /// No product or reciprocal of pivots has left the normal range, and no NaN has been met.
  bool trustworthy() const { return trustworthy_; }

  T determinant() const { return determinant_; }

  /// Into a column-major matrix.
  LAZULI_INLINE void invert(T* inverse) const {
    LAZULI_UNROLL
    for (int i = N - 1; i >= 0; --i) {
      LAZULI_UNROLL
      for (int j = 0; j < N; ++j) {
        T value = rows_[i][N + j];
        for (int k = i + 1; k < N; ++k) value -= rows_[i][k] * inverse[k + j * N];
        inverse[i + j * N] = value * reciprocals_[i];
      }
    }
  }

 private:
  LAZULI_INLINE static RealOf<T> magnitude(T x) { return std::abs(std::real(x)) + std::abs(std::imag(x)); }

  LAZULI_INLINE void eliminate(int k) {
    // Rows move by comparison, not by index, so that they can stay in registers.
    LAZULI_UNROLL
    for (int i = k + 1; i < N; ++i) {
      if (magnitude(rows_[i][k]) > magnitude(rows_[k][k])) {
        std::swap(rows_[i], rows_[k]);
        determinant_ = -determinant_;
      }
    }
    reciprocals_[k] = T(1) / rows_[k][k];
    determinant_ *= rows_[k][k];
    trustworthy_ = trustworthy_ && std::isnormal(magnitude(determinant_)) && std::isnormal(magnitude(reciprocals_[k]));
    LAZULI_UNROLL
    for (int i = k + 1; i < N; ++i) {
      const T multiplier = rows_[i][k] / rows_[k][k];
      LAZULI_UNROLL
      for (int j = k + 1; j < 2 * N; ++j) rows_[i][j] -= multiplier * rows_[k][j];
    }
  }

  std::array<std::array<T, std::size_t{2} * N>, N> rows_;  ///< The matrix, with the identity beside it.
  std::array<T, N> reciprocals_;
  T determinant_ = T(1);
  bool trustworthy_ = true;
};

}  // namespace lazuli::detail
