#pragma once

#include "lazuli/core/operand.hpp"

// The element-wise statements that products need. No operand is marked as conjugated.

namespace lazuli::detail {

/// to = alpha * x + beta * to. With beta = 0, `to` is not read.
void addScaled(const Operand& to, Number alpha, const Operand& x, Number beta);

/// to = diagonal(column) * x.
void scaleRows(const Operand& to, const Operand& column, const Operand& x);

}  // namespace lazuli::detail
