#pragma once

#include "lazuli/runtime/counters.hpp"
#include "lazuli/runtime/placement.hpp"
#include "lazuli/core/scalar.hpp"

namespace lazuli::detail {

/// Counts an operation, if it is on the device.
void countKernel(Side side);

void countTransfer(Side to, Index bytes);

}  // namespace lazuli::detail
