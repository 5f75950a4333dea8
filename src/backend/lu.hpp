#pragma once

#include <cmath>
#include <cstdint>
#include <limits>

#include "backend/view.hpp"
#include "lazuli/core/config.hpp"

// What an LU factorisation takes and gives, on any backend.

namespace lazuli::detail {

/// A product kept as (real + i imag) * 2^exponent, so that it neither overflows nor underflows.
struct ScaledProduct {
  double real = 1;
  double imag = 0;
  std::int64_t exponent = 0;

  LAZULI_HOST_DEVICE static ScaledProduct of(double real, double imag, std::int64_t exponent = 0) {
    const double largest = std::fmax(std::fabs(real), std::fabs(imag));
    int shift = 0;
    if (std::isfinite(largest)) std::frexp(largest, &shift);
    return {std::ldexp(real, -shift), std::ldexp(imag, -shift), exponent + shift};
  }

  LAZULI_HOST_DEVICE ScaledProduct operator*(const ScaledProduct& other) const {
    return of(real * other.real - imag * other.imag, real * other.imag + imag * other.real, exponent + other.exponent);
  }
};

/// All that the host needs to know of a factorisation. Summaries of parts of the diagonal merge in any grouping.
struct LuSummary {
  static constexpr std::int64_t noZeroPivot = std::numeric_limits<std::int64_t>::max();

  ScaledProduct determinant;  ///< Of the pivots, with the permutation's sign; not finite if a pivot is not.
  std::int64_t firstZeroPivot = noZeroPivot;
  std::int32_t subnormalPivot = 0;   ///< Some pivot is not zero, yet so small that its reciprocal may overflow.
  std::int32_t nonFiniteSource = 0;  ///< The matrix itself held a NaN or an infinity.

  /// The summary of the pivot of `column`, for which rows were `swapped` or not.
  template <class Real>
  LAZULI_HOST_DEVICE static LuSummary ofPivot(Real real, Real imag, std::int64_t column, bool swapped) {
    const double sign = swapped ? -1 : 1;
    const bool zero = real == 0 && imag == 0;
    const bool tiny = std::fabs(real) < smallestNormal<Real> && std::fabs(imag) < smallestNormal<Real>;
    return {ScaledProduct::of(sign * static_cast<double>(real), sign * static_cast<double>(imag)),
            zero ? column : noZeroPivot, tiny && !zero, 0};
  }

  LAZULI_HOST_DEVICE LuSummary merged(const LuSummary& other) const {
    return {determinant * other.determinant,
            firstZeroPivot < other.firstZeroPivot ? firstZeroPivot : other.firstZeroPivot,
            subnormalPivot | other.subnormalPivot, nonFiniteSource | other.nonFiniteSource};
  }

  bool pivotsAreFinite() const { return std::isfinite(determinant.real) && std::isfinite(determinant.imag); }

 private:
  template <class Real>
  static constexpr Real smallestNormal = std::numeric_limits<Real>::min();
};

/// How a backend wants the factors of an n x n matrix stored: at the start of `elements` scalars, with these strides.
/// One stride is 1. What lies outside the n x n window is the backend's scratch.
struct LuLayout {
  Index elements;
  Index rowStride;
  Index colStride;
  /// Its routine can fail on a pivot near underflow or overflow, and then gives pivots that are not finite.
  bool fragile = false;
};

/// P * source = L * U with exact partial pivoting, n >= 1. A zero pivot leaves a zero column of L, as in LAPACK.
struct LuProblem {
  View source;           ///< Only read; any strides, never conjugated.
  View factors;          ///< n x n, laid out as the backend's LuLayout says.
  std::int32_t* swaps;   ///< n entries: step i swapped rows i and swaps[i], counted from 0.
  LuSummary* summary;    ///< In the backend's memory, like the rest.
  bool determinantOnly;  ///< Only the summary will be read.
};

}  // namespace lazuli::detail
