#include "backend/cuda/kernels/cluster_primitives.cuh"
#include "backend/cuda/kernels/lu_moves.cuh"
#include "backend/cuda/kernels/lu_solve.cuh"
#include "backend/cuda/runtime/status.hpp"

// Row moves and triangular solves for the columns outside a leaf. A block takes one strip of columns.

namespace lazuli::detail::cuda {
namespace {

constexpr int moveThreads = 512;
constexpr int solveThreads = 128;

/// The columns of one launch, and the leaves whose moves it makes in them.
template <class T>
struct Strips {
  Rows<T> matrix;
  const RowMove* moves;
  int firstMoved;
  int endMoved;
  int firstColumn;

  Strips(const LuMatrix& lu, Range moved, Range columns)
      : matrix(rowsOf<T>(lu.factors)),
        moves(lu.moves),
        firstMoved(static_cast<int>(moved.begin)),
        endMoved(static_cast<int>(moved.end)),
        firstColumn(static_cast<int>(columns.begin)) {}

  __device__ Rows<T> strip() const { return matrix.from(0, firstColumn + static_cast<int>(blockIdx.x) * stripWidth); }

  template <int threads>
  __device__ void move() const {
    constexpr int width = leafWidth(sizeof(T));
#pragma unroll 1
    for (int first = firstMoved; first < endMoved; first += width) {
      moveLeafRows<threads, stripWidth>(strip(), moves, first, min(width, endMoved - first));
      __syncthreads();
    }
  }
};

template <class T>
__global__ __launch_bounds__(moveThreads) void moveKernel(const Strips<T> strips) {
  strips.template move<moveThreads>();
}

template <class T>
using LeafSolver = WarpSolver<T, leafWidth(sizeof(T))>;

template <class T>
__device__ void startLoading(typename LeafSolver<T>::Lower& lower, Rows<T> triangle) {
  using Lower = typename LeafSolver<T>::Lower;
  constexpr int side = Lower::side;
  constexpr int packsPerRow = side / Pack<T>::size;
  constexpr int blocksPerPass = solveThreads / (side * packsPerRow);
  const int column = threadIndex() % packsPerRow * Pack<T>::size;
  const int row = threadIndex() / packsPerRow % side;
  const int firstBlock = threadIndex() / (side * packsPerRow);
#pragma unroll 1
  for (int j = 0; j < Lower::blocksDown; ++j) {
    const Rows<T> own = triangle.from(j * side + row, j * side + column);
#pragma unroll
    for (int pass = 0; pass < Lower::blocksDown / blocksPerPass; ++pass) {
      const int i = firstBlock + pass * blocksPerPass;
      if (j + i < Lower::blocksDown) startCopy(lower.diagonal(j)[i][row] + column, own[i * side]);
    }
  }
}

template <class T>
__global__ __launch_bounds__(solveThreads) void solveKernel([[maybe_unused]] const Strips<T> strips,
                                                            [[maybe_unused]] int first) {
#if __CUDA_ARCH__ >= 900
  using Solver = LeafSolver<T>;
  static_assert(solveThreads / warpLanes * Solver::columns == stripWidth);
  extern __shared__ uint4 memory[];
  auto& lower = *reinterpret_cast<typename Solver::Lower*>(memory);
  startLoading(lower, strips.matrix.from(first, first));
  strips.template move<solveThreads>();
  finishCopies();
  Solver::solve(lower, strips.strip().from(first, warpIndex() * Solver::columns));
#endif
}

unsigned stripsIn(Range columns) { return static_cast<unsigned>(columns.size() / stripWidth); }

}  // namespace

void prepareSolveKernel(ScalarType type) {
  withDeviceType(type, [&]<class T>() {
    check(cudaFuncSetAttribute(solveKernel<T>, cudaFuncAttributeMaxDynamicSharedMemorySize,
                               sizeof(typename LeafSolver<T>::Lower)),
          "preparing the LU kernel");
  });
}

void moveRows(const LuMatrix& matrix, Range moved, Range columns, cudaStream_t stream) {
  withDeviceType(matrix.factors.type, [&]<class T>() {
    moveKernel<<<stripsIn(columns), moveThreads, 0, stream>>>(Strips<T>(matrix, moved, columns));
  });
  check(cudaGetLastError(), "LU row swaps");
}

void solveWithLeaf(const LuMatrix& matrix, Range moved, Index first, Range columns, cudaStream_t stream) {
  withDeviceType(matrix.factors.type, [&]<class T>() {
    solveKernel<<<stripsIn(columns), solveThreads, sizeof(typename LeafSolver<T>::Lower), stream>>>(
        Strips<T>(matrix, moved, columns), static_cast<int>(first));
  });
  check(cudaGetLastError(), "LU triangular solve");
}

}  // namespace lazuli::detail::cuda
