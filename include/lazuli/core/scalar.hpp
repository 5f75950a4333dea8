#pragma once

#include <array>
#include <complex>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

namespace lazuli {

/// The type of every size, index and stride.
using Index = std::ptrdiff_t;

namespace detail {

/// The scalar types, as the compiled library knows them.
enum class ScalarType : std::uint8_t { Float, Double, ComplexFloat, ComplexDouble, Int32, Int64, Bool };

/// Holds a product's scale on its way into the compiled library.
using Number = std::complex<double>;

template <class T>
inline constexpr bool isComplex = false;
template <class T>
inline constexpr bool isComplex<std::complex<T>> = true;

template <class T>
struct RealPart {
  using Type = T;
};
template <class T>
struct RealPart<std::complex<T>> {
  using Type = T;
};
template <class T>
using RealOf = typename RealPart<T>::Type;

/// The types that products and solvers take.
template <class T>
concept FieldScalar = std::is_same_v<RealOf<T>, float> || std::is_same_v<RealOf<T>, double>;

template <class T>
concept SupportedScalar =
    FieldScalar<T> || std::is_same_v<T, int> || std::is_same_v<T, std::int64_t> || std::is_same_v<T, bool>;

template <SupportedScalar T>
constexpr ScalarType scalarTypeOf() {
  if (std::is_same_v<T, bool>) return ScalarType::Bool;
  if (std::is_same_v<T, int>) return ScalarType::Int32;
  if (std::is_same_v<T, std::int64_t>) return ScalarType::Int64;
  if (std::is_same_v<RealOf<T>, float>) return isComplex<T> ? ScalarType::ComplexFloat : ScalarType::Float;
  return isComplex<T> ? ScalarType::ComplexDouble : ScalarType::Double;
}

constexpr bool isComplexType(ScalarType type) {
  return type == ScalarType::ComplexFloat || type == ScalarType::ComplexDouble;
}

constexpr bool isDoublePrecision(ScalarType type) {
  return type == ScalarType::Double || type == ScalarType::ComplexDouble;
}

constexpr bool isFieldType(ScalarType type) { return type <= ScalarType::ComplexDouble; }

/// Bytes in one element: a hexadecimal digit a type holds the logarithm, which spares small statements a branch.
constexpr Index sizeOf(ScalarType type) { return Index{1} << (0x0324332 >> (4 * static_cast<int>(type)) & 0xF); }

/// The bits of one scalar of any type.
struct alignas(16) ScalarSlot {
  std::array<std::uint64_t, 2> bits;  ///< Words, so that the optimiser can follow a scalar through copies.

  template <class T>
  static ScalarSlot of(T value) {
    ScalarSlot slot{};
    std::memcpy(slot.bits.data(), &value, sizeof(T));
    return slot;
  }

  template <class T>
  T as() const {
    T value;
    std::memcpy(static_cast<void*>(&value), bits.data(), sizeof(T));
    return value;
  }
};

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
