#pragma once

#include <cstdint>

namespace lazuli::detail {

/// The part of a square matrix that a routine uses.
enum class Triangle : std::uint8_t { Lower, Upper, UnitLower, UnitUpper };

constexpr bool isLower(Triangle t) { return t == Triangle::Lower || t == Triangle::UnitLower; }
constexpr bool hasUnitDiagonal(Triangle t) { return t == Triangle::UnitLower || t == Triangle::UnitUpper; }
constexpr Triangle flipped(Triangle t) { return static_cast<Triangle>(static_cast<unsigned>(t) ^ 1U); }

}  // namespace lazuli::detail
