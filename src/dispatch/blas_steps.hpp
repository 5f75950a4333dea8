#pragma once

#include "lazuli/expr/statements.hpp"

// Products of two matrices as single steps. No operand is empty, and `to` overlaps no other.

namespace lazuli::detail {

/// to = alpha * a * b + beta * to.
void multiplyGeneral(const Operand& to, Number alpha, const Operand& a, const Operand& b, Number beta);

/// The same, where only one triangle of the self-adjoint `a` is read.
void multiplySelfAdjoint(const Operand& to, Number alpha, const Operand& a, Triangle triangle, const Operand& b,
                         Number beta);

/// to = alpha * (the triangle of a) * b.
void multiplyTriangular(const Operand& to, Number alpha, const Operand& a, Triangle triangle, const Operand& b);

}  // namespace lazuli::detail
