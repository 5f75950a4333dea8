#pragma once

#include "backend/view.hpp"

// The eliminations that no vendor has. Matrices are column-major and finite, and an order starts as 0, 1, 2 ...

namespace lazuli::detail::host {

/// P * A * transpose(P) = L * D * adjoint(L), in the lower triangle, pivoting on the largest diagonal element. Pivots
/// that are only rounding error become 0. False if what remains beside them is not, so that D cannot be diagonal.
bool factorPivotedLdlt(const View& matrix, Index* order);

/// P * A * Q = L * U, in place, pivoting on the largest element.
void factorFullPivLu(const View& matrix, Index* rowOrder, Index* colOrder);

}  // namespace lazuli::detail::host
