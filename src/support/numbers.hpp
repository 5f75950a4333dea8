#pragma once

#include <cstddef>
#include <string>

#include "lazuli/core/scalar.hpp"

namespace lazuli::detail {

constexpr Index divideUp(Index total, Index part) { return (total + part - 1) / part; }
constexpr Index roundUp(Index value, Index multiple) { return divideUp(value, multiple) * multiple; }

/// For the standard library, which counts without a sign.
constexpr std::size_t asSize(Index count) { return static_cast<std::size_t>(count); }

inline std::string shapeText(Index rows, Index cols) { return std::to_string(rows) + " x " + std::to_string(cols); }

}  // namespace lazuli::detail
