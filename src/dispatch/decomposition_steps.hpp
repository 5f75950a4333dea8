#pragma once

#include "backend/decompositions.hpp"
#include "lazuli/core/operand.hpp"

// The routines of Decompositions and of host/pivoting.hpp as single steps, with their contracts. No matrix is empty,
// and an order is an Int64 column. Those that return whether they succeeded wait to find out.

namespace lazuli::detail::steps {

/// The strict upper triangle becomes the adjoint of the lower one.
void mirrorLower(const Operand& matrix);

bool factorCholesky(const Operand& matrix);
bool factorPivotedLdlt(const Operand& matrix, const Operand& order);
void factorFullPivLu(const Operand& matrix, const Operand& rowOrder, const Operand& colOrder);

void factorQr(const Operand& matrix, const Operand& tau);
void factorPivotedQr(const Operand& matrix, const Operand& tau, const Operand& order);
void applyReflectors(const Operand& vectors, const Operand& tau, bool adjoint, const Operand& b);

/// cuSOLVER can give wrong vectors and report success, so a device's vectors are Unverified.
enum class Outcome : std::uint8_t { Failed, Unverified, Sound };
enum class Where : bool { Anywhere, OnHost };

Outcome selfAdjointEigen(const Operand& matrix, const Operand& values, bool withVectors, Where where);

/// Leaves `matrix` as it is.
Outcome generalEigen(const Operand& matrix, const Operand& values, const Operand& vectors, Where where);

/// Leaves `matrix` as it is.
Outcome singularValues(const Operand& matrix, const Operand& values, const Operand& u, const Operand& vAdjoint,
                       SvdMethod method, Where where);

template <class Check>
bool isAccepted(Outcome outcome, const Check& check) {
  return outcome == Outcome::Sound || (outcome == Outcome::Unverified && check());
}

}  // namespace lazuli::detail::steps
