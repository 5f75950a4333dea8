#pragma once

#include <complex>
#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace lazuli {

/// The type of every size, index and stride.
using Index = std::ptrdiff_t;

namespace detail {

/// The scalar types, as the compiled library knows them.
enum class ScalarType : std::uint8_t { Float, Double, ComplexFloat, ComplexDouble, Int32 };

/// Holds any scalar exactly, on its way into the compiled library.
using Number = std::complex<double>;

template <class T>
inline constexpr bool isComplex = false;
template <class T>
inline constexpr bool isComplex<std::complex<T>> = true;

template <class T>
using RealOf = std::conditional_t<isComplex<T>, decltype(std::real(T{})), T>;

/// The types that products and solvers take.
template <class T>
concept FieldScalar = std::is_same_v<RealOf<T>, float> || std::is_same_v<RealOf<T>, double>;

template <class T>
constexpr ScalarType scalarTypeOf() {
  static_assert(FieldScalar<T> || std::is_same_v<T, int>, "lazuli: this scalar type is not supported");
  if (std::is_same_v<T, int>) return ScalarType::Int32;
  if (std::is_same_v<RealOf<T>, float>) return isComplex<T> ? ScalarType::ComplexFloat : ScalarType::Float;
  return isComplex<T> ? ScalarType::ComplexDouble : ScalarType::Double;
}

constexpr bool isComplexType(ScalarType type) {
  return type == ScalarType::ComplexFloat || type == ScalarType::ComplexDouble;
}

constexpr bool isDoublePrecision(ScalarType type) {
  return type == ScalarType::Double || type == ScalarType::ComplexDouble;
}

/// Bytes in one element.
constexpr Index sizeOf(ScalarType type) { return Index{isDoublePrecision(type) ? 8 : 4} * (isComplexType(type) ? 2 : 1); }

/// Narrows a Number that came from a T.
template <class T>
constexpr T scalarFrom(Number value) {
  if constexpr (isComplex<T>) {
    return T(value);
  } else {
    return static_cast<T>(value.real());
  }
}

}  // namespace detail
}  // namespace lazuli
