#pragma once

#include "algorithms/operands.hpp"

namespace lazuli::detail {

/// b = Q * b, or adjoint(Q) * b, by the first `count` reflectors.
void applyQ(const Reflectors& q, Index count, const Operand& b);
void applyAdjointQ(const Reflectors& q, Index count, const Operand& b);

/// x = the solution of least norm to adjoint(Q * R) * x = b, for an R of full rank.
void solveAdjointQr(const Operand& x, const Reflectors& q, const Operand& b);

/// The QR of a matrix that is finite and in range, which it takes over.
struct LocalQr {
  explicit LocalQr(const Operand& matrix);

  Local tau;
  Reflectors q;
};

}  // namespace lazuli::detail
