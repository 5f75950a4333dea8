#include <algorithm>

#include "backend/cuda/kernels/lu_panel.cuh"
#include "backend/cuda/runtime/status.hpp"

// One cluster factors a leaf, panel after panel. It keeps its multiprocessors throughout, where a kernel for each
// panel would have to win them back from the trailing update every time.

namespace lazuli::detail::cuda {
namespace {

struct LeafArguments {
  void* matrix;
  Index stride;
  std::int32_t* swaps;
  RowMove* moves;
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
  static constexpr int upperStride = leafColumns<T> + 4;

 public:
  struct Shared : Elimination::Shared {
    alignas(16) T lower[width][width];        ///< The pivot rows within the panel,
    alignas(16) T upper[width][upperStride];  ///< and to its right.
  };

  __device__ Leaf(const LeafArguments& arguments, Shared& shared)
      : leaf_(arguments),
        shared_(shared),
        corner_(static_cast<T*>(arguments.matrix) + arguments.first * (arguments.stride + 1)),
        blockRows_(arguments.rowThreads * rowsPerThread),
        firstRow_(static_cast<int>(blockIdx.x) * blockRows_) {}

  __device__ void factor() {
    start();
    for (int panel = 0;; panel += width) {
      forEachPackOfPanel(panel, 0, [](T* inTile, T* inMatrix) { startCopy(inTile, inMatrix); });
      finishCopies();
      if (thread() < leaf_.rowThreads) {
        Elimination::factor(shared_, leaf_.rowThreads, panel, min(width, leaf_.columns - panel));
      }
      if (panel + width >= leaf_.columns) {
        __syncthreads();
        storePanel(panel, 0);
        break;
      }
      updateRightOf(panel);
    }
    finish();
  }

 private:
  __device__ static int thread() { return static_cast<int>(threadIdx.x); }
  __device__ static int lane() { return thread() % warpLanes; }
  __device__ static int warp() { return thread() / warpLanes; }
  __device__ T* at(int row, int column) const { return corner_ + row * leaf_.stride + column; }
  __device__ int rowOf(const Bid& pivot) const { return pivot.block * blockRows_ + pivot.row; }

  __device__ void start() {
    if (thread() < 2) shared_.mailbox[thread()].open();
    for (int row = thread(); row < blockRows_; row += blockThreads) {
      shared_.position[row] = firstRow_ + row < leaf_.rows ? firstRow_ + row : -1;
    }
    syncCluster();
  }

  /// The threads from `firstThread` on share out the rows that take part in the panel.
  template <class Visit>
  __device__ void forEachPackOfPanel(int panel, int firstThread, Visit visit) {
    constexpr int packsPerRow = width / Pack<T>::size;
    const int column = thread() % packsPerRow * Pack<T>::size;
    const int rowStep = (blockThreads - firstThread) / packsPerRow;
#pragma unroll 4
    for (int row = (thread() - firstThread) / packsPerRow; row < blockRows_; row += rowStep) {
      if (shared_.position[row] >= panel) visit(&shared_.tile[row][column], at(firstRow_ + row, panel + column));
    }
  }

  __device__ void storePanel(int panel, int firstThread) {
    forEachPackOfPanel(panel, firstThread, [](T* inTile, T* inMatrix) { Pack<T>::at(inMatrix) = Pack<T>::at(inTile); });
  }

  /// Stores the panel, and brings the rest of the leaf up to date with it. Every block solves for the rows of U
  /// itself, which is quicker than sharing them.
  __device__ void updateRightOf(int panel) {
    const int right = panel + width;
    const int columns = (leaf_.columns - panel - 1) / width * width;  // whole panels: any excess is padding
    syncCluster();
    gatherPivotRows(panel, columns);
    arriveInCluster();
    if (thread() >= leafColumns<T>) {
      storePanel(panel, leafColumns<T>);
    } else if (thread() < columns) {
      substitute<width, width, upperStride>(shared_.lower[0], shared_.upper[0] + thread());
    }
    __syncthreads();
    subtractFromRows(right, columns);
    waitForCluster();  // only now may the pivot rows and the tile change: all blocks have read them
    for (int i = static_cast<int>(blockIdx.x + warp() * gridDim.x); i < width; i += blockWarps * gridDim.x) {
      T* row = at(rowOf(shared_.pivots[panel + i]), right);
      for (int column = lane(); column < columns; column += warpLanes) row[column] = shared_.upper[i][column];
    }
    __syncthreads();
  }

  __device__ void gatherPivotRows(int panel, int columns) {
#pragma unroll
    for (int pass = 0; pass < width; pass += blockWarps) {
      const int i = pass + warp();
      if (i >= width) break;
      const Bid pivot = shared_.pivots[panel + i];
      const T* row = at(rowOf(pivot), panel + width);
      for (int column = lane() * Pack<T>::size; column < columns; column += warpLanes * Pack<T>::size) {
        startCopy(&shared_.upper[i][column], row + column);
      }
      if (lane() < i) shared_.lower[i][lane()] = *sharedPointerIn(pivot.block, &shared_.tile[pivot.row][lane()]);
    }
    finishCopies();
  }

  __device__ void subtractFromRows(int right, int columns) {
    constexpr int tileColumns = registerColumns<T>;
    const int across = (columns + tileColumns - 1) / tileColumns;
    for (int tile = warp(); tile < blockRows_ / tileRows * across; tile += blockWarps) {
      const int row = tile / across * tileRows;
      const int column = tile % across * tileColumns;
      subtractProduct<tileColumns, width, Elimination::tileStride, upperStride>(
          at(firstRow_ + row, right + column), leaf_.stride, shared_.tile[row], shared_.upper[0] + column,
          columns - column, [&](int i) { return shared_.position[row + i] >= right; });
    }
  }

  /// Records the swaps and moves, and puts the rows of the leaf in their places.
  __device__ void finish() {
    const int first = leaf_.first;
    if (blockIdx.x == 0 && thread() < leaf_.columns) {
      const Bid pivot = shared_.pivots[thread()];
      leaf_.swaps[first + thread()] = first + pivot.position;
      leaf_.moves[first + thread()].source = first + rowOf(pivot);
    }
    if (thread() < blockRows_ && firstRow_ + thread() < leaf_.columns) {
      const int position = shared_.position[thread()];
      leaf_.moves[first + firstRow_ + thread()].destination = position < leaf_.columns ? -1 : first + position;
    }
    syncCluster();
    constexpr int share = 16;
    for (int column = static_cast<int>(blockIdx.x) * share; column < leaf_.columns; column += gridDim.x * share) {
      moveLeafRows<share>(at(-first, column), leaf_.stride, leaf_.moves, first, leaf_.columns);
    }
  }

  const LeafArguments& leaf_;
  Shared& shared_;
  T* corner_;
  int blockRows_;
  int firstRow_;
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
  const LeafArguments arguments{factors.data, factors.rowStride, matrix.swaps,    matrix.moves, static_cast<int>(first),
                                rows,         columns,           shape.rowThreads};
  const LeafKernel kernel = LeafKernel::of(factors.type, shape.rowsPerThread);
  cudaLaunchAttribute cluster{};
  const cudaLaunchConfig_t config = kernel.configure(shape.blocks, stream, cluster);
  check(cudaLaunchKernelEx(&config, kernel.function, arguments), "LU factorisation");
}

}  // namespace lazuli::detail::cuda
