#pragma once

#include "lazuli/core/scalar.hpp"
#include "lazuli/runtime/counters.hpp"
#include "lazuli/runtime/placement.hpp"

namespace lazuli::detail {

/// Counts an operation, if it is on the device.
void countKernel(Side side);

void countTransfer(Side to, Index bytes);

}  // namespace lazuli::detail
