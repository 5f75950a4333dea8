#include "backend/cuda/kernels/cluster_primitives.cuh"
#include "backend/cuda/kernels/lu_tiles.cuh"
#include "backend/cuda/runtime/status.hpp"

// Row moves and triangular solves for the columns outside a leaf. A block takes one strip of columns.

namespace lazuli::detail::cuda {
namespace {

template <class T>
struct Strips {
  T* matrix;
  Index stride;
  const RowMove* moves;
  int firstMoved;
  int endMoved;
  int firstColumn;

  Strips(const LuMatrix& lu, Range moved, Range columns)
      : matrix(static_cast<T*>(lu.factors.data)),
        stride(lu.factors.rowStride),
        moves(lu.moves),
        firstMoved(static_cast<int>(moved.begin)),
        endMoved(static_cast<int>(moved.end)),
        firstColumn(static_cast<int>(columns.begin)) {}

  __device__ T* strip() const { return matrix + firstColumn + blockIdx.x * stripWidth; }

  __device__ void move() const {
    for (int first = firstMoved; first < endMoved; first += leafColumns<T>) {
      moveLeafRows<stripWidth>(strip(), stride, moves, first, min(leafColumns<T>, endMoved - first));
      __syncthreads();
    }
  }
};

template <class T>
__global__ __launch_bounds__(blockThreads) void moveKernel(const Strips<T> strips) {
  strips.move();
}

/// Forward substitution in shared memory, by blocks of rows.
template <class T>
struct StripSolver {
  static constexpr int size = leafColumns<T>;
  static constexpr int lowerStride = size + 4;
  static constexpr int stripStride = stripWidth + 4;

  alignas(16) T lower[size][lowerStride];
  alignas(16) T strip[size][stripStride];

  template <int columns, class Visit>
  __device__ static void forEachPack(Visit visit) {
    constexpr int packsPerRow = columns / Pack<T>::size;
    const int thread = static_cast<int>(threadIdx.x);
#pragma unroll
    for (int row = 0; row < size; row += blockThreads / packsPerRow) {
      visit(row + thread / packsPerRow, thread % packsPerRow * Pack<T>::size);
    }
  }

  __device__ void run(const Strips<T>& strips, int first) {
    const Index stride = strips.stride;
    const T* triangle = strips.matrix + first * (stride + 1);
    T* top = strips.strip() + first * stride;
    forEachPack<size>([&](int row, int column) {
      if (column < row) startCopy(&lower[row][column], triangle + row * stride + column);
    });
    strips.move();
    forEachPack<stripWidth>([&](int row, int column) { startCopy(&strip[row][column], top + row * stride + column); });
    finishCopies();
    solve();
    forEachPack<stripWidth>(
        [&](int row, int column) { Pack<T>::at(top + row * stride + column) = Pack<T>::at(&strip[row][column]); });
  }

  __device__ void solve() {
    constexpr int step = registerColumns<T>;
    constexpr int tileColumns = stripWidth / 2;
    const int warp = static_cast<int>(threadIdx.x) / warpLanes;
    const int column = warp % 2 * tileColumns;
#pragma unroll 1
    for (int k = 0; k < size; k += step) {
      if (threadIdx.x < stripWidth) substitute<step, lowerStride, stripStride>(&lower[k][k], &strip[k][threadIdx.x]);
      __syncthreads();
      if (const int row = k + step + warp / 2 * tileRows; row < size) {
        subtractProduct<tileColumns, step, lowerStride, stripStride>(
            &strip[row][column], stripStride, &lower[row][k], &strip[k][column], tileColumns, [](int) { return true; });
      }
      __syncthreads();
    }
  }
};

template <class T>
__global__ __launch_bounds__(blockThreads, 1) void solveKernel([[maybe_unused]] const Strips<T> strips,
                                                               [[maybe_unused]] int first) {
#if __CUDA_ARCH__ >= 900
  extern __shared__ uint4 memory[];
  reinterpret_cast<StripSolver<T>*>(memory)->run(strips, first);
#endif
}

unsigned stripsIn(Range columns) { return static_cast<unsigned>(columns.size() / stripWidth); }

}  // namespace

void prepareSolveKernel(ScalarType type) {
  withDeviceType(type, [&]<class T>() {
    check(cudaFuncSetAttribute(solveKernel<T>, cudaFuncAttributeMaxDynamicSharedMemorySize, sizeof(StripSolver<T>)),
          "preparing the LU kernel");
  });
}

void moveRows(const LuMatrix& matrix, Range moved, Range columns, cudaStream_t stream) {
  withDeviceType(matrix.factors.type, [&]<class T>() {
    moveKernel<<<stripsIn(columns), blockThreads, 0, stream>>>(Strips<T>(matrix, moved, columns));
  });
  check(cudaGetLastError(), "LU row swaps");
}

void solveWithLeaf(const LuMatrix& matrix, Range moved, Index first, Range columns, cudaStream_t stream) {
  withDeviceType(matrix.factors.type, [&]<class T>() {
    solveKernel<<<stripsIn(columns), blockThreads, sizeof(StripSolver<T>), stream>>>(Strips<T>(matrix, moved, columns),
                                                                                     static_cast<int>(first));
  });
  check(cudaGetLastError(), "LU triangular solve");
}

}  // namespace lazuli::detail::cuda
