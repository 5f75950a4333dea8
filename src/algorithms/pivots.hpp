#pragma once

#include "lazuli/core/function_ref.hpp"
#include "lazuli/solvers/routines.hpp"

namespace lazuli::detail {

/// Runs `factor`, which leaves an upper triangle that scales with the matrix, on the matrix brought into range. It is
/// not run on one that is empty or not finite. The orders are left as the identity for it to replace.
Pivots factorInRange(const Operand& matrix, FunctionRef<void(Pivots&)> factor);

}  // namespace lazuli::detail
