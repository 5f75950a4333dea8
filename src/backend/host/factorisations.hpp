#pragma once

#include <cstdint>

#include "backend/lu.hpp"

// The host's LAPACK, with the contracts of Backend.

namespace lazuli::detail::host {

void factorLu(const LuProblem& problem);
void orderRows(Index* order, const std::int32_t* swaps, Index n);
void factorCholesky(const View& matrix, std::int32_t* status);

}  // namespace lazuli::detail::host
