#include "backend/cuda/kernels/device_scalar.cuh"
#include "backend/cuda/kernels/lu_kernels.hpp"
#include "backend/cuda/runtime/status.hpp"

// The copy that keeps the source of an LU intact.

namespace lazuli::detail::cuda {
namespace {

constexpr int tileSize = warpLanes;
constexpr int tileWarps = 4;

/// Fills a row-major `target`, padding included. Tiles pass through shared memory, so that reads follow the
/// source's shorter stride whichever that is.
template <class T>
__global__ __launch_bounds__(warpLanes* tileWarps) void copyKernel(const View source, const View target,
                                                                   std::int32_t* nonFinite) {
  constexpr int passes = tileSize / tileWarps;
  __shared__ T tile[tileSize][tileSize + 1];
  const Index firstRow = Index{blockIdx.y} * tileSize;
  const Index firstColumn = Index{blockIdx.x} * tileSize;
  const bool readDown = source.rowStride < source.colStride;
  const auto rowRead = [&](int pass) { return readDown ? threadIdx.x : pass * tileWarps + threadIdx.y; };
  const auto columnRead = [&](int pass) { return readDown ? pass * tileWarps + threadIdx.y : threadIdx.x; };

  T value[passes];
#pragma unroll
  for (int pass = 0; pass < passes; ++pass) {
    const Index row = firstRow + rowRead(pass);
    const Index column = firstColumn + columnRead(pass);
    const bool inside = row < source.rows && column < source.cols;
    value[pass] = inside ? static_cast<const T*>(source.data)[row * source.rowStride + column * source.colStride] : T{};
  }
  bool finite = true;
#pragma unroll
  for (int pass = 0; pass < passes; ++pass) {
    finite = finite && isfinite(realPart(value[pass])) && isfinite(imagPart(value[pass]));
    tile[rowRead(pass)][columnRead(pass)] = value[pass];
  }
  if (!finite) *nonFinite = 1;
  __syncthreads();
#pragma unroll
  for (int pass = 0; pass < passes; ++pass) {
    const unsigned tileRow = pass * tileWarps + threadIdx.y;
    const Index row = firstRow + tileRow;
    const Index column = firstColumn + threadIdx.x;
    if (row < target.rows && column < target.rowStride) {
      static_cast<T*>(target.data)[row * target.rowStride + column] = tile[tileRow][threadIdx.x];
    }
  }
}

unsigned tilesIn(Index length) { return static_cast<unsigned>((length + tileSize - 1) / tileSize); }

}  // namespace

void copySource(const LuProblem& problem, cudaStream_t stream) {
  constexpr const char* operation = "copying a matrix for its LU";
  const bool rowMajor = problem.factors.colStride == 1;
  const View source = rowMajor ? problem.source : problem.source.transposed();
  const View target = rowMajor ? problem.factors : problem.factors.transposed();
  std::int32_t* nonFinite = &problem.summary->nonFiniteSource;
  check(cudaMemsetAsync(nonFinite, 0, sizeof(*nonFinite), stream), operation);
  withDeviceType(source.type, [&]<class T>() {
    const dim3 tiles(tilesIn(target.rowStride), tilesIn(target.rows));
    copyKernel<T><<<tiles, dim3(warpLanes, tileWarps), 0, stream>>>(source, target, nonFinite);
  });
  check(cudaGetLastError(), operation);
}

}  // namespace lazuli::detail::cuda
