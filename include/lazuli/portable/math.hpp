#pragma once

#include "lazuli/portable/platform.hpp"

// What the bodies in the operation table may call beside <cmath>. Where Eigen has an array function of the same name,
// one body serves scalars and arrays.

namespace lazuli_portable {

enum class Kind : unsigned char { None, Integer, Real, Complex };

template <class T>
inline constexpr Kind kindOf = Kind::None;
template <>
inline constexpr Kind kindOf<bool> = Kind::Integer;
template <>
inline constexpr Kind kindOf<int> = Kind::Integer;
template <>
inline constexpr Kind kindOf<long> = Kind::Integer;
template <>
inline constexpr Kind kindOf<float> = Kind::Real;
template <>
inline constexpr Kind kindOf<double> = Kind::Real;
template <class T>
inline constexpr Kind kindOf<Complex<T>> = Kind::Complex;

// The domains of operations.
template <class T>
concept AnyNumber = kindOf<T> != Kind::None;
template <class T>
concept Ordered = kindOf<T> == Kind::Integer || kindOf<T> == Kind::Real;
template <class T>
concept Floating = kindOf<T> == Kind::Real || kindOf<T> == Kind::Complex;
template <class T>
concept RealFloating = kindOf<T> == Kind::Real;

template <Ordered T>
T conj(T x) {
  return x;
}

template <Ordered T>
T real(T x) {
  return x;
}

template <Ordered T>
T imag(T /*x*/) {
  return T(0);
}

template <RealFloating T>
T arg(T x) {
  return x < T(0) ? T(3.14159265358979323846) : T(0);  // NOLINT(modernize-use-std-numbers): kernels lack it
}

template <AnyNumber T>
auto abs2(T x) {
  if constexpr (Ordered<T>) {
    return x * x;
  } else {
    return x.real() * x.real() + x.imag() * x.imag();
  }
}

template <Floating T>
T inverse(T x) {
  return T(1) / x;
}

template <AnyNumber T>
bool isNaN(T x) {
  if constexpr (RealFloating<T>) {
    return isnan(x);
  } else if constexpr (Floating<T>) {
    return isnan(x.real()) || isnan(x.imag());
  } else {
    return false;
  }
}

template <AnyNumber T>
bool isFinite(T x) {
  if constexpr (RealFloating<T>) {
    return isfinite(x);
  } else if constexpr (Floating<T>) {
    return isfinite(x.real()) && isfinite(x.imag());
  } else {
    return true;
  }
}

template <AnyNumber T>
T sign(T x) {
  if constexpr (Ordered<T>) {
    return isNaN(x) ? x : T(int{x > T(0)} - int{x < T(0)});
  } else {
    return x == T(0) ? x : x / abs(x);
  }
}

/// As std::min and Eigen: x wherever the two do not compare.
template <Ordered T>
T smaller(T x, T y) {
  return y < x ? y : x;
}

template <Ordered T>
T larger(T x, T y) {
  return x < y ? y : x;
}

template <AnyNumber X, AnyNumber Y>
auto power(X x, Y y) {
  if constexpr (Floating<X>) {
    using Result = decltype(x * y);
    return y == Y(2) ? Result(x * x) : Result(pow(x, y));
  } else {
    // Exact, where pow would round. A negative power truncates, as a division does.
    X result = y < 0 && x != 1 && x != -1 ? 0 : 1;
    for (; y != 0 && result != 0; y /= 2) {
      if (y % 2 != 0) result *= x;
      if (y / 2 != 0) x *= x;
    }
    return result;
  }
}

}  // namespace lazuli_portable
