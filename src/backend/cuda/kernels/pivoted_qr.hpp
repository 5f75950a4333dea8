#pragma once

#include "backend/cuda/runtime/memory_pool.hpp"
#include "backend/cuda/vendor/blas.hpp"

namespace lazuli::detail::cuda {

/// Queues Decompositions::factorPivotedQr, which cuSOLVER lacks. The host never waits for a pivot.
void queuePivotedQr(cudaStream_t stream, MemoryPool& pool, Blas& blas, const View& matrix, const View& tau,
                    Index* order);

}  // namespace lazuli::detail::cuda
