#pragma once

#include <cstdint>
#include <type_traits>

#include "backend/view.hpp"

// Real and complex arithmetic under one set of names, for kernels written once for all four types.

namespace lazuli::detail::cuda {

inline constexpr int warpLanes = 32;
inline constexpr unsigned allLanes = ~0U;

__device__ inline int threadIndex() { return static_cast<int>(threadIdx.x); }
__device__ inline int laneIndex() { return threadIndex() % warpLanes; }

/// Passed through a shuffle, which tells the compiler that branches on it cannot split a warp.
__device__ inline int warpIndex() { return __shfl_sync(allLanes, threadIndex() / warpLanes, 0); }

/// Laid out as std::complex, and aligned so that one access moves it.
template <class Real>
struct alignas(2 * sizeof(Real)) Complex {
  Real re;
  Real im;
};

template <class T>
inline constexpr bool hasImaginaryPart = !std::is_floating_point_v<T>;

/// withFieldType for kernels: complex types arrive as Complex.
template <class Function>
decltype(auto) withDeviceType(ScalarType type, Function&& function) {
  return withFieldType(type, [&]<class T>() {
    return function.template operator()<std::conditional_t<isComplex<T>, Complex<RealOf<T>>, T>>();
  });
}

template <class T>
__host__ __device__ auto realPart(T x) {
  if constexpr (hasImaginaryPart<T>) {
    return x.re;
  } else {
    return x;
  }
}

template <class T>
using PartOf = decltype(realPart(T{}));

template <class T>
__device__ PartOf<T> imagPart([[maybe_unused]] T x) {
  if constexpr (hasImaginaryPart<T>) {
    return x.im;
  } else {
    return 0;
  }
}

/// A real T drops `im`.
template <class T, class Real>
__device__ T fromParts(Real re, [[maybe_unused]] Real im) {
  if constexpr (hasImaginaryPart<T>) {
    return {static_cast<PartOf<T>>(re), static_cast<PartOf<T>>(im)};
  } else {
    return static_cast<T>(re);
  }
}

template <class Real>
__device__ Complex<Real> operator*(Complex<Real> a, Real b) {
  return {a.re * b, a.im * b};
}

template <class Real>
__device__ Complex<Real> operator*(Complex<Real> a, Complex<Real> b) {
  return {fma(a.re, b.re, -(a.im * b.im)), fma(a.re, b.im, a.im * b.re)};
}

/// c - a * b.
template <class T>
__device__ T minusProduct(T c, T a, T b) {
  if constexpr (hasImaginaryPart<T>) {
    return {fma(a.im, b.im, fma(-a.re, b.re, c.re)), fma(-a.im, b.re, fma(-a.re, b.im, c.im))};
  } else {
    return fma(-a, b, c);
  }
}

/// Adjacent elements, aligned so that they move in as few accesses as can be. By default they fill one.
template <class T, int count = 16 / sizeof(T)>
struct alignas(count * sizeof(T) < 16 ? count * sizeof(T) : 16) Pack {
  static constexpr int size = count;
  T element[count];

  __device__ static Pack& at(T* first) { return *reinterpret_cast<Pack*>(first); }
  __device__ static const Pack& at(const T* first) { return *reinterpret_cast<const Pack*>(first); }
};

/// A row-major matrix in any memory, from some corner on.
template <class T>
struct Rows {
  T* corner;
  int strideBytes;

  /// One instruction. Left to itself, the compiler widens the stride and multiplies in 64 bits.
  __device__ T* operator[](int row) const {
    std::int64_t offset = 0;
    asm("mul.wide.s32 %0, %1, %2;" : "=l"(offset) : "r"(row), "r"(strideBytes));
    return reinterpret_cast<T*>(reinterpret_cast<char*>(corner) + offset);
  }

  __device__ Rows from(int row, int column) const { return {(*this)[row] + column, strideBytes}; }
};

template <class T>
__host__ __device__ Rows<T> rowsOf(const View& matrix) {
  return {static_cast<T*>(matrix.data), static_cast<int>(matrix.rowStride * sizeof(T))};
}

}  // namespace lazuli::detail::cuda
