#include "backend/cuda/kernels/device_scalar.cuh"
#include "backend/cuda/kernels/lu_kernels.hpp"
#include "backend/cuda/runtime/status.hpp"

namespace lazuli::detail::cuda {
namespace {

constexpr int summaryThreads = 256;

/// One block merges the summaries of the pivots, always in the same order.
template <class T>
__global__ __launch_bounds__(summaryThreads) void summaryKernel(const LuProblem problem,
                                                                const std::int64_t* vendorPivots) {
  __shared__ alignas(LuSummary) std::byte memory[summaryThreads * sizeof(LuSummary)];
  auto* parts = reinterpret_cast<LuSummary*>(memory);
  const View& factors = problem.factors;

  LuSummary part;
  for (Index i = threadIdx.x; i < factors.rows; i += summaryThreads) {
    if (vendorPivots != nullptr) {
      const Index row = vendorPivots[i] - 1;
      problem.swaps[i] = static_cast<std::int32_t>(row < factors.rows ? row : i);  // NaN can pick the spare row
    }
    const T pivot = static_cast<const T*>(factors.data)[i * (factors.rowStride + factors.colStride)];
    part = part.merged(LuSummary::ofPivot(realPart(pivot), imagPart(pivot), i, problem.swaps[i] != i));
  }
  for (unsigned half = summaryThreads / 2; half > 0; half /= 2) {
    if (threadIdx.x >= half && threadIdx.x < 2 * half) parts[threadIdx.x] = part;
    __syncthreads();
    if (threadIdx.x < half) part = part.merged(parts[threadIdx.x + half]);
  }
  if (threadIdx.x == 0) {
    part.nonFiniteSource = problem.summary->nonFiniteSource;
    *problem.summary = part;
  }
}

}  // namespace

void summarize(const LuProblem& problem, const std::int64_t* vendorPivots, cudaStream_t stream) {
  withDeviceType(problem.factors.type,
                 [&]<class T>() { summaryKernel<T><<<1, summaryThreads, 0, stream>>>(problem, vendorPivots); });
  check(cudaGetLastError(), "summarising an LU");
}

}  // namespace lazuli::detail::cuda
