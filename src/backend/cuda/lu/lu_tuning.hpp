#pragma once

#include "backend/cuda/kernels/lu_kernels.hpp"

namespace lazuli::detail::cuda {

/// The cluster for a leaf of `rows` rows. Its rowsPerThread may be more than the kernels offer.
ClusterShape clusterShapeFor(Index rows);

/// The width of the next block column, a multiple of the leaf width, when `rows` rows are left to factor.
Index blockWidthFor(ScalarType type, Index rows);

}  // namespace lazuli::detail::cuda
