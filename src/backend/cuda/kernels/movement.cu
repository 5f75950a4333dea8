#include "backend/cuda/kernels/movement.hpp"

#include <algorithm>

#include "backend/cuda/runtime/status.hpp"
#include "backend/pattern_value.hpp"
#include "support/numbers.hpp"

namespace lazuli::detail::cuda {
namespace {

constexpr int threads = 256;
constexpr int batch = 4;

/// A scalar as `parts` numbers, moved in one access.
template <class T, int parts>
struct alignas(parts * sizeof(T)) Element {
  T part[parts];
};

template <class Scalar>
using ElementFor = Element<RealOf<Scalar>, isComplex<Scalar> ? 2 : 1>;

template <class Scalar>
struct Elements {
  ElementFor<Scalar>* first;
  Index rowStride;
  Index colStride;
  bool conjugate;

  explicit Elements(const View& view)
      : first(static_cast<ElementFor<Scalar>*>(view.data)),
        rowStride(view.rowStride),
        colStride(view.colStride),
        conjugate(view.conjugate) {}

  __device__ ElementFor<Scalar>& at(Index row, Index col) const { return first[row * rowStride + col * colStride]; }

  __device__ ElementFor<Scalar> read(Index row, Index col) const {
    ElementFor<Scalar> value = at(row, col);
    if constexpr (isComplex<Scalar>) value.part[1] = conjugate ? -value.part[1] : value.part[1];
    return value;
  }
};

/// A block is `blockDim.x` lanes down by `blockDim.y` across, and each lane takes `batch` elements down its column.
/// With `turned`, down is along the rows.
template <class Move>
__global__ __launch_bounds__(threads) void moveElements(Move move, Index length, Index count, unsigned tilesDown,
                                                        bool turned) {
  const Index first = Index{blockIdx.x % tilesDown} * batch * blockDim.x + threadIdx.x;
  const Index outer = Index{blockIdx.x / tilesDown} * blockDim.y + threadIdx.y;
  if (outer >= count) return;
  decltype(move.read(0, 0)) values[batch];
#pragma unroll
  for (int k = 0; k < batch; ++k) {
    const Index inner = first + k * blockDim.x;
    if (inner < length) values[k] = move.read(turned ? outer : inner, turned ? inner : outer);
  }
#pragma unroll
  for (int k = 0; k < batch; ++k) {
    const Index inner = first + k * blockDim.x;
    if (inner < length) move.write(turned ? outer : inner, turned ? inner : outer, values[k]);
  }
}

/// Visits the elements of `shape` in the order of its memory. With `transposing`, a warp covers a patch of 8 x 4,
/// which uses whole memory sectors in both directions.
template <class Move>
void queueMove(cudaStream_t stream, const Move& move, const View& shape, bool transposing) {
  const bool turned = shape.runsAcross();
  const Index length = turned ? shape.cols : shape.rows;
  const Index count = turned ? shape.rows : shape.cols;
  unsigned lanes = transposing && count >= 8 ? 8 : threads;
  while (lanes > 1 && Index{lanes} * batch >= 2 * length) lanes /= 2;
  const Index tilesDown = divideUp(length, Index{lanes} * batch);
  const auto blocks = static_cast<unsigned>(tilesDown * divideUp(count, threads / lanes));
  moveElements<<<blocks, dim3(lanes, threads / lanes), 0, stream>>>(move, length, count,
                                                                    static_cast<unsigned>(tilesDown), turned);
  check(cudaGetLastError(), "moving elements");
}

__device__ Index picked(const Index* list, Index k) { return list != nullptr ? list[k] : k; }

/// to(toPicks) = from(fromPicks).
template <class Scalar>
struct PickedCopy {
  Elements<Scalar> to;
  Elements<Scalar> from;
  Picks toPicks;
  Picks fromPicks;

  __device__ auto read(Index i, Index j) const {
    return from.read(picked(fromPicks.rows, i), picked(fromPicks.cols, j));
  }
  __device__ void write(Index i, Index j, ElementFor<Scalar> value) const {
    const Index row = picked(toPicks.rows, i);
    const Index col = picked(toPicks.cols, j);
    if (row >= 0 && col >= 0) to.at(row, col) = value;
  }
};

void queuePickedCopy(cudaStream_t stream, const View& to, const Picks& toPicks, const View& from,
                     const Picks& fromPicks, const View& shape) {
  withScalarType(to.type, [&]<class T>() {
    queueMove(stream, PickedCopy<T>{Elements<T>(to), Elements<T>(from), toPicks, fromPicks}, shape,
              to.runsAcross() != from.runsAcross());
  });
}

template <class Scalar>
struct Mirror {
  Elements<Scalar> matrix;

  __device__ auto read(Index i, Index j) const { return i < j ? matrix.read(j, i) : ElementFor<Scalar>{}; }
  __device__ void write(Index i, Index j, ElementFor<Scalar> value) const {
    if (i < j) matrix.at(i, j) = value;
  }
};

template <class Scalar>
struct Fill {
  Elements<Scalar> to;
  PatternValueFor<Scalar> pattern;

  __device__ auto read(Index i, Index j) const {
    ElementFor<Scalar> value;
    pattern.write(value.part, i, j);
    return value;
  }
  __device__ void write(Index i, Index j, ElementFor<Scalar> value) const { to.at(i, j) = value; }
};

/// Each thread follows one row back through the swaps. Those after its own step cannot have touched it.
__global__ __launch_bounds__(threads) void traceRows(Index* order, const std::int32_t* swaps, int n) {
  __shared__ std::int32_t partners[threads];
  const int row = blockIdx.x * threads + threadIdx.x;
  int place = row;
  for (int first = blockIdx.x * threads; first >= 0; first -= threads) {
    const int step = first + threadIdx.x;
    __syncthreads();
    partners[threadIdx.x] = step < n ? swaps[step] : step;
    __syncthreads();
#pragma unroll 16
    for (int k = threads - 1; k >= 0; --k) {
      const int partner = partners[k];
      place = place == first + k ? partner : (place == partner ? first + k : place);
    }
  }
  if (row < n) order[row] = place;
}

}  // namespace

void queueCopy(cudaStream_t stream, View to, View from) {
  orientForCopy(to, from);
  if (to.isFlat() && from.isFlat() && !from.conjugate) {
    check(cudaMemcpyAsync(to.data, from.data, asSize(to.bytes()), cudaMemcpyDefault, stream), "copying a matrix");
  } else {
    queuePickedCopy(stream, to, {}, from, {}, to);
  }
}

void queueFill(cudaStream_t stream, const View& to, const Pattern& pattern) {
  withScalarType(to.type,
                 [&]<class T>() { queueMove(stream, Fill<T>{Elements<T>(to), {pattern, to.rows}}, to, false); });
}

void queueGather(cudaStream_t stream, const View& to, const View& from, const Picks& picks) {
  queuePickedCopy(stream, to, {}, from, picks, to);
}

void queueScatter(cudaStream_t stream, const View& to, const View& from, const Picks& picks) {
  queuePickedCopy(stream, to, picks, from, {}, from);
}

void queueMirrorLower(cudaStream_t stream, const View& matrix) {
  View conjugated = matrix;
  conjugated.conjugate = true;
  withFieldType(matrix.type, [&]<class T>() { queueMove(stream, Mirror<T>{Elements<T>(conjugated)}, matrix, true); });
}

void queueOrderRows(cudaStream_t stream, Index* order, const std::int32_t* swaps, Index n) {
  traceRows<<<static_cast<unsigned>(divideUp(n, threads)), threads, 0, stream>>>(order, swaps, static_cast<int>(n));
  check(cudaGetLastError(), "ordering rows");
}

}  // namespace lazuli::detail::cuda
