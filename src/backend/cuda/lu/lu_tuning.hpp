#pragma once

#include "backend/cuda/kernels/lu_kernels.hpp"

namespace lazuli::detail::cuda {

/// The cluster for a leaf of `rows` rows. Its rowsPerThread may be more than the kernels offer.
ClusterShape clusterShapeFor(Index rows);

/// The width of the block column that starts at column `first` of an n x n matrix: a multiple of the leaf width.
Index blockWidthFor(ScalarType type, Index n, Index first);

}  // namespace lazuli::detail::cuda
