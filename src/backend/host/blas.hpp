#pragma once

#include "backend/blas_form.hpp"

// The host's BLAS, with the contracts of Backend.

namespace lazuli::detail::host {

void multiply(const Gemm& product);
void multiplySelfAdjoint(const Gemm& product, Triangle triangle);
void multiplyTriangular(Number alpha, const View& matrix, Triangle triangle, const View& b);
void solveTriangular(const View& matrix, Triangle triangle, const View& b);
void updateRank(const RankUpdate& update);

}  // namespace lazuli::detail::host
