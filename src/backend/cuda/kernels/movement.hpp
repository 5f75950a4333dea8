#pragma once

#include <cuda_runtime_api.h>

#include <cstdint>

#include "backend/backend.hpp"

// Queues the routines of Backend that move or make elements without arithmetic.

namespace lazuli::detail::cuda {

void queueCopy(cudaStream_t stream, View to, View from);
void queueFill(cudaStream_t stream, const View& to, const Pattern& pattern);
void queueGather(cudaStream_t stream, const View& to, const View& from, const Picks& picks);
void queueScatter(cudaStream_t stream, const View& to, const View& from, const Picks& picks);
void queueMirrorLower(cudaStream_t stream, const View& matrix);
void queueOrderRows(cudaStream_t stream, Index* order, const std::int32_t* swaps, Index n);

}  // namespace lazuli::detail::cuda
