#include <algorithm>

#include "backend/cuda/kernels/lu_moves.cuh"
#include "backend/cuda/kernels/lu_panel.cuh"
#include "backend/cuda/kernels/lu_product.cuh"
#include "backend/cuda/kernels/lu_solve.cuh"
#include "backend/cuda/runtime/status.hpp"

// One cluster factors a leaf, panel after panel. It keeps its multiprocessors throughout, where a kernel for each
// panel would have to win them back from the trailing update every time.

namespace lazuli::detail::cuda {
namespace {

struct LeafArguments {
  LuMatrix matrix;
  int first;
  int rows;
  int columns;
  int rowThreads;
};

/// One block's share of a leaf. Rows and columns count from the leaf's corner. A row stays where it is until the end,
/// and the block that holds it does all its arithmetic.
template <class T, int rowsPerThread>
class Leaf {
  using Elimination = Panel<T, rowsPerThread>;
  static constexpr int width = Elimination::width;
  using Solver = WarpSolver<T, width>;
  static constexpr int upperStride = leafColumns<T> + 4;

 public:
  struct Shared : Elimination::Shared {
    typename Solver::Lower lower;             ///< The pivot rows within the panel,
    alignas(16) T upper[width][upperStride];  ///< and to its right.
  };

  __device__ Leaf(const LeafArguments& arguments, Shared& shared)
      : leaf_(arguments),
        shared_(shared),
        corner_(rowsOf<T>(arguments.matrix.factors).from(arguments.first, arguments.first)),
        blockRows_(arguments.rowThreads * rowsPerThread),
        firstRow_(static_cast<int>(blockIdx.x) * blockRows_) {}

  __device__ void factor() {
    start();
    for (int panel = 0;; panel += width) {
      forEachPackOfPanel(panel, [](T* inTile, T* inMatrix) { startCopy(inTile, inMatrix); });
      finishCopies();
      Elimination::factor(shared_, leaf_.rowThreads, panel, min(width, leaf_.columns - panel));
      if (panel + width >= leaf_.columns) {
        __syncthreads();
        storePanel(panel);
        break;
      }
      updateRightOf(panel);
    }
    finish();
  }

 private:
  __device__ int rowOf(const Bid& pivot) const { return pivot.block * blockRows_ + pivot.row; }

  __device__ void start() {
    if (threadIndex() < 2) {
      shared_.exchange[threadIndex()].bidsArrived.open();
      shared_.exchange[threadIndex()].offersArrived.open();
    }
    for (int row = threadIndex(); row < blockRows_; row += blockThreads) {
      shared_.position[row] = firstRow_ + row < leaf_.rows ? firstRow_ + row : -1;
    }
    syncCluster();
  }

  /// Visits this thread's share of the rows that take part in the panel.
  template <class Visit>
  __device__ void forEachPackOfPanel(int panel, Visit visit) {
    constexpr int packsPerRow = width / Pack<T>::size;
    const int column = threadIndex() % packsPerRow * Pack<T>::size;
    const Rows<T> own = corner_.from(firstRow_, panel + column);
    constexpr int rowStep = blockThreads / packsPerRow;
#pragma unroll 4
    for (int row = threadIndex() / packsPerRow; row < blockRows_; row += rowStep) {
      if (shared_.position[row] >= panel) visit(&shared_.tile[row][column], own[row]);
    }
  }

  __device__ void storePanel(int panel) {
    forEachPackOfPanel(panel, [](T* inTile, T* inMatrix) { Pack<T>::at(inMatrix) = Pack<T>::at(inTile); });
  }

  /// Stores the panel, and brings the rest of the leaf up to date with it. Every block solves for the rows of U
  /// itself, which is quicker than sharing them.
  __device__ void updateRightOf(int panel) {
    const int right = panel + width;
    const int columns = (leaf_.columns - panel - 1) / width * width;  // whole panels: any excess is padding
    syncCluster();
    gatherPivotRows(panel, columns);
    storePanel(panel);
    finishCopies();
    if (const int column = warp_ * Solver::columns; column < columns) {
      Solver::solve(shared_.lower, {shared_.upper[0] + column, sizeof(shared_.upper[0])});
    }
    __syncthreads();
    arriveInCluster();
    subtractFromRows(right, columns);
    waitForCluster();  // only now may the pivot rows and the tile change: all blocks have read them
#pragma unroll 1
    for (int i = static_cast<int>(blockIdx.x + warp_ * gridDim.x); i < width; i += blockWarps * gridDim.x) {
      T* row = corner_[rowOf(shared_.pivots[panel + i])] + right;
#pragma unroll 1
      for (int column = laneIndex(); column < columns; column += warpLanes) row[column] = shared_.upper[i][column];
    }
    __syncthreads();
  }

  /// Starts to fill `lower` from the tiles of the blocks that hold the pivot rows, and `upper` from the matrix.
  __device__ void gatherPivotRows(int panel, int columns) {
#pragma unroll
    for (int pass = 0; pass < width; pass += blockWarps) {
      const int i = pass + warp_;
      if (i >= width) break;
      const Bid pivot = shared_.pivots[panel + i];
      const T* row = corner_[rowOf(pivot)] + panel + width;
#pragma unroll 1
      for (int column = laneIndex() * Pack<T>::size; column < columns; column += warpLanes * Pack<T>::size) {
        startCopy(&shared_.upper[i][column], row + column);
      }
      const T* inTile = sharedPointerIn(pivot.block, shared_.tile[pivot.row]);
      if (laneIndex() < i) shared_.lower(i, laneIndex()) = inTile[laneIndex()];
    }
  }

  /// The warps deal out tiles, down the block's rows and then across.
  __device__ void subtractFromRows(int right, int columns) {
    constexpr int tileColumns = registerColumns<T>;
    int row = warp_ * tileRows;
    int column = 0;
#pragma unroll 1
    for (;; row += blockWarps * tileRows) {
#pragma unroll 1
      for (; row >= blockRows_; row -= blockRows_) column += tileColumns;
      if (column >= columns) return;
      subtractProduct<tileColumns, width, Elimination::tileStride, upperStride>(
          corner_.from(firstRow_ + row, right + column), shared_.tile[row], shared_.upper[0] + column, columns - column,
          [&](int i) { return shared_.position[row + i] >= right; });
    }
  }

  /// Records the swaps and moves, and puts the rows of the leaf in their places.
  __device__ void finish() {
    const int first = leaf_.first;
    if (blockIdx.x == 0 && threadIndex() < leaf_.columns) {
      const Bid pivot = shared_.pivots[threadIndex()];
      leaf_.matrix.swaps[first + threadIndex()] = first + pivot.position;
      leaf_.matrix.moves[first + threadIndex()].source = first + rowOf(pivot);
    }
    if (threadIndex() < blockRows_ && firstRow_ + threadIndex() < leaf_.columns) {
      const int position = shared_.position[threadIndex()];
      leaf_.matrix.moves[first + firstRow_ + threadIndex()].destination =
          position < leaf_.columns ? -1 : first + position;
    }
    syncCluster();
    constexpr int share = 16;
    for (int column = static_cast<int>(blockIdx.x) * share; column < leaf_.columns; column += gridDim.x * share) {
      moveLeafRows<blockThreads, share>(corner_.from(-first, column), leaf_.matrix.moves, first, leaf_.columns);
    }
  }

  const LeafArguments& leaf_;
  Shared& shared_;
  Rows<T> corner_;
  int blockRows_;
  int firstRow_;
  int warp_ = warpIndex();
};

/// The grid is one cluster.
template <class T, int rowsPerThread>
__global__ __launch_bounds__(blockThreads, 1) void leafKernel([[maybe_unused]] const LeafArguments arguments) {
#if __CUDA_ARCH__ >= 900
  extern __shared__ uint4 memory[];
  using Block = Leaf<T, rowsPerThread>;
  Block(arguments, *reinterpret_cast<typename Block::Shared*>(memory)).factor();
#endif
}

struct LeafKernel {
  void (*function)(LeafArguments);
  int sharedBytes;

  template <class T, int rows = maxRowsPerThread(sizeof(T))>
  static LeafKernel of(int rowsPerThread) {
    if constexpr (rows > 1) {
      if (rowsPerThread < rows) return of<T, rows / 2>(rowsPerThread);
    }
    return {leafKernel<T, rows>, sizeof(typename Leaf<T, rows>::Shared)};
  }

  static LeafKernel of(ScalarType type, int rowsPerThread) {
    return withDeviceType(type, [&]<class T>() { return of<T>(rowsPerThread); });
  }

  /// The result points to `cluster`.
  cudaLaunchConfig_t configure(unsigned blocks, cudaStream_t stream, cudaLaunchAttribute& cluster) const {
    cluster.id = cudaLaunchAttributeClusterDimension;
    cluster.val.clusterDim = {blocks, 1, 1};
    return {blocks, blockThreads, static_cast<std::size_t>(sharedBytes), stream, &cluster, 1};
  }
};

}  // namespace

bool prepareLeafKernel(ScalarType type, int rowsPerThread) {
  constexpr const char* operation = "preparing the LU kernel";
  const LeafKernel kernel = LeafKernel::of(type, rowsPerThread);
  cudaFuncAttributes attributes{};
  check(cudaFuncGetAttributes(&attributes, kernel.function), operation);
  if (attributes.ptxVersion < 90) return false;  // built for older cards only, and so empty

  cudaLaunchAttribute cluster{};
  const cudaLaunchConfig_t config = kernel.configure(ClusterShape::maxBlocks, nullptr, cluster);
  const auto set = [&](cudaFuncAttribute attribute, int value) {
    return cudaFuncSetAttribute(kernel.function, attribute, value) == cudaSuccess;
  };
  int clusters = 0;
  const bool accepted = set(cudaFuncAttributeMaxDynamicSharedMemorySize, kernel.sharedBytes) &&
                        set(cudaFuncAttributeNonPortableClusterSizeAllowed, 1) &&
                        cudaOccupancyMaxActiveClusters(&clusters, kernel.function, &config) == cudaSuccess;
  if (!accepted) cudaGetLastError();  // a refusal is an answer, and must not fail the next launch
  return accepted && clusters > 0;
}

void factorLeaf(const LuMatrix& matrix, Index first, ClusterShape shape, cudaStream_t stream) {
  const View& factors = matrix.factors;
  const int rows = static_cast<int>(factors.rows - first);
  const int columns = std::min(rows, leafWidth(sizeOf(factors.type)));
  const LeafArguments arguments{matrix, static_cast<int>(first), rows, columns, shape.rowThreads};
  const LeafKernel kernel = LeafKernel::of(factors.type, shape.rowsPerThread);
  cudaLaunchAttribute cluster{};
  const cudaLaunchConfig_t config = kernel.configure(shape.blocks, stream, cluster);
  check(cudaLaunchKernelEx(&config, kernel.function, arguments), "LU factorisation");
}

}  // namespace lazuli::detail::cuda
