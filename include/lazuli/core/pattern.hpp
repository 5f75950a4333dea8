#pragma once

#include <cstdint>

#include "lazuli/core/scalar.hpp"

namespace lazuli::detail {

/// Elements that can be made on either side from their positions.
struct Pattern {
  enum class Kind : std::uint8_t { Constant, Diagonal, Random };

  Kind kind;
  ScalarSlot value;     ///< Of every element, or of those off the diagonal. For Random, the 64-bit key.
  ScalarSlot diagonal;  ///< For Diagonal.
};

}  // namespace lazuli::detail
