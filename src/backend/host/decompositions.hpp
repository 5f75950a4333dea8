#pragma once

#include "backend/decompositions.hpp"

// The host's LAPACK, with the contracts of Decompositions.

namespace lazuli::detail::host {

void factorQr(const View& matrix, const View& tau);
void factorPivotedQr(const View& matrix, const View& tau, Index* order);
void applyReflectors(const View& vectors, const View& tau, bool adjoint, const View& b);
void selfAdjointEigen(const View& matrix, const View& values, bool withVectors, std::int32_t* status);
void generalEigen(const View& matrix, const View& values, const View& vectors, std::int32_t* status);
void singularValues(const SvdProblem& problem, SvdMethod method);

}  // namespace lazuli::detail::host
