#pragma once

#include "backend/view.hpp"
#include "lazuli/runtime/placement.hpp"

namespace lazuli::detail {

/// Copies a view, bit for bit, to a view on `toSide`. Between sides it is one transfer, whatever the strides.
void transfer(Side toSide, View to, Side fromSide, View from);

}  // namespace lazuli::detail
