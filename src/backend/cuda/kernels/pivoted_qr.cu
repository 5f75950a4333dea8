#include "backend/cuda/kernels/pivoted_qr.hpp"

#include <algorithm>

#include "backend/cuda/kernels/device_scalar.cuh"
#include "support/numbers.hpp"

// QR with exact column pivoting, by the method of LAPACK's geqp3 (Quintana-Orti, Sun and Bischof, 1998). Within a
// panel, column c stands for A(:, c) - V * F(:, c), where V is the panel's reflectors so far; only the pivot's column
// and row are brought up to date. Each column takes three kernels, and each panel one product. Arithmetic is in double
// precision, so that squares need no scaling.

namespace lazuli::detail::cuda {
namespace {

constexpr int threads = 256;
constexpr int warps = threads / warpLanes;
constexpr int panelWidth = warpLanes;

/// A column whose square is smaller than this has lost digits to underflow, and is taken as zero.
constexpr double leastSquare = 0x1p-960;

template <class T>
using Wide = std::conditional_t<hasImaginaryPart<T>, Complex<double>, double>;

template <class To, class From>
__device__ To as(From x) {
  return fromParts<To>(realPart(x), imagPart(x));
}

template <class T>
__device__ T conjugate(T x) {
  return fromParts<T>(realPart(x), -imagPart(x));
}

template <class T>
__device__ T plus(T x, T y) {
  return fromParts<T>(realPart(x) + realPart(y), imagPart(x) + imagPart(y));
}

/// c + conj(a) * b.
template <class T>
__device__ T plusDot(T c, T a, T b) {
  return minusProduct(c, fromParts<T>(-realPart(a), imagPart(a)), b);
}

template <class T>
__device__ double square(T x) {
  const auto wide = as<Wide<T>>(x);
  return realPart(conjugate(wide) * wide);
}

template <class T>
__device__ void exchange(T& x, T& y) {
  const T held = x;
  x = y;
  y = held;
}

/// Every lane gets the same sum.
template <class T>
__device__ T warpSum(T x) {
  for (int distance = warpLanes / 2; distance > 0; distance /= 2) {
    const double re = __shfl_xor_sync(allLanes, realPart(x), distance);
    x = plus(x, fromParts<T>(re, hasImaginaryPart<T> ? __shfl_xor_sync(allLanes, imagPart(x), distance) : 0));
  }
  return x;
}

/// Every thread gets the same sum. A block may call it once.
template <class T>
__device__ T blockSum(T x) {
  __shared__ T parts[warps];
  x = warpSum(x);
  if (const int warp = warpIndex(); laneIndex() == 0) parts[warp] = x;
  __syncthreads();
  return warpSum(laneIndex() < warps ? parts[laneIndex()] : T{});
}

/// I - tau * v * adjoint(v) takes the pivot column x to `beta`, where v is 1 and then `scale` * x.
template <class T>
struct Reflector {
  Wide<T> tau;
  Wide<T> scale;
  double beta;
  Index pivot;
};

template <class T>
struct Problem {
  T* first;
  Index rows;
  Index cols;
  Index leading;
  T* tau;
  Index* order;
  Reflector<T>* reflector;
  Wide<T>* dots;         ///< Of the pivot column with each column, below the pivot's row.
  T* pending;            ///< F, panelWidth x cols.
  T* pivotColumn;        ///< Up to date and unscaled.
  double* squares;       ///< Of what remains of each column.
  double* exactSquares;  ///< The same, when last summed.
  double* pivotSquares;  ///< Of each block's part of the pivot column.

  __device__ T& at(Index row, Index col) const { return first[row + col * leading]; }
  __device__ T& pendingAt(Index reflectorIndex, Index col) const { return pending[reflectorIndex + col * panelWidth]; }
  __host__ __device__ Index rowBlocks() const { return (rows + threads - 1) / threads; }

  /// An element with the reflectors from `panel` to `end` applied.
  __device__ Wide<T> updated(Index row, Index col, Index panel, Index end) const {
    auto x = as<Wide<T>>(at(row, col));
#pragma unroll 8
    for (Index j = panel; j < end; ++j)
      x = minusProduct(x, as<Wide<T>>(at(row, j)), as<Wide<T>>(pendingAt(j - panel, col)));
    return x;
  }
};

/// A block for each column.
template <class T>
__global__ __launch_bounds__(threads) void measureColumns(const Problem<T> p) {
  const Index col = blockIdx.x;
  double sum = 0;
  for (Index row = threadIndex(); row < p.rows; row += threads) sum += square(p.at(row, col));
  sum = blockSum(sum);
  if (threadIndex() != 0) return;
  p.squares[col] = p.exactSquares[col] = sum;
  p.order[col] = col;
}

struct Candidate {
  double square;
  Index col;

  __device__ void consider(Candidate other) {
    if (other.square > square || (other.square == square && other.col < col)) *this = other;
  }
  __device__ void considerWarp() {
    for (int distance = warpLanes / 2; distance > 0; distance /= 2) {
      consider({__shfl_xor_sync(allLanes, square, distance), __shfl_xor_sync(allLanes, col, distance)});
    }
  }
};

/// The first of the longest columns from `k` on, for every thread of a block.
template <class T>
__device__ Index longestColumn(const Problem<T>& p, Index k) {
  __shared__ Candidate parts[warps];
  Candidate best{-1, k};
#pragma unroll 8
  for (Index col = k + threadIndex(); col < p.cols; col += threads) best.consider({p.squares[col], col});
  best.considerWarp();
  if (const int warp = warpIndex(); laneIndex() == 0) parts[warp] = best;
  __syncthreads();
  best = parts[laneIndex() % warps];
  best.considerWarp();
  return best.col;
}

/// A thread for each row: brings the pivot column up to date, and to column k.
template <class T>
__global__ __launch_bounds__(threads) void takePivot(const Problem<T> p, Index panel, Index k) {
  const Index pivot = longestColumn(p, k);
  const Index row = Index{blockIdx.x} * threads + threadIndex();
  T x{};
  if (row < p.rows) {
    x = as<T>(p.updated(row, pivot, panel, row >= k ? k : panel));
    p.at(row, pivot) = p.at(row, k);
    p.at(row, k) = p.pivotColumn[row] = x;
  }
  const double sum = blockSum(row > k ? square(x) : 0.0);
  if (threadIndex() == 0) p.pivotSquares[blockIdx.x] = sum;
  if (row == 0) p.reflector->pivot = pivot;
}

/// For one warp. It also ends the exchange of columns, whose records takePivot's blocks were still reading.
template <class T>
__device__ void makeReflector(const Problem<T>& p, Index panel, Index k) {
  using W = Wide<T>;
  const Index pivot = p.reflector->pivot;
  double tail = 0;
  for (Index block = laneIndex(); block < p.rowBlocks(); block += warpLanes) tail += p.pivotSquares[block];
  tail = warpSum(tail);
  if (laneIndex() < k - panel) p.pendingAt(laneIndex(), pivot) = p.pendingAt(laneIndex(), k);
  if (laneIndex() != 0) return;
  p.squares[pivot] = p.squares[k];
  p.exactSquares[pivot] = p.exactSquares[k];
  exchange(p.order[pivot], p.order[k]);

  const auto head = as<W>(p.pivotColumn[k]);
  const double whole = square(head) + tail;
  Reflector<T> result{W{}, W{}, realPart(head), pivot};
  if (whole >= leastSquare && (tail > 0 || imagPart(head) != 0)) {
    result.beta = -copysign(sqrt(whole), realPart(head));
    const W gap = plus(head, fromParts<W>(-result.beta, 0.0));
    result.tau = gap * (-1 / result.beta);
    result.scale = conjugate(gap) * (1 / square(gap));
  }
  *p.reflector = result;
  p.tau[k] = as<T>(result.tau);
}

/// A block for each column from the panel on. Most of the time goes here, in reading the matrix; it is read in turn
/// forwards and backwards, so that a pass starts with what the last one left in the cache.
template <class T>
__global__ __launch_bounds__(threads) void dotColumns(const Problem<T> p, Index panel, Index k) {
  using W = Wide<T>;
  const Index col = k % 2 == 0 ? panel + blockIdx.x : p.cols - 1 - blockIdx.x;
  if (col == k) {
    if (warpIndex() == 0) makeReflector(p, panel, k);
    return;
  }
  constexpr int batch = 4;
  W sum{};
  for (Index first = k / warpLanes * warpLanes + threadIndex(); first < p.rows; first += batch * threads) {
    T x[batch];
    T y[batch];
#pragma unroll
    for (int i = 0; i < batch; ++i) {
      const Index row = first + i * threads;
      const bool inside = row > k && row < p.rows;
      x[i] = inside ? p.pivotColumn[row] : T{};
      y[i] = inside ? p.at(row, col) : T{};
    }
#pragma unroll
    for (int i = 0; i < batch; ++i) sum = plusDot(sum, as<W>(x[i]), as<W>(y[i]));
  }
  sum = blockSum(sum);
  if (threadIndex() == 0) p.dots[col] = sum;
}

/// For one warp: gives a later column its element of F and of R, and shortens it.
template <class T>
__device__ void reflectColumn(const Problem<T>& p, const Reflector<T>& reflector, Index panel, Index k, Index col) {
  using W = Wide<T>;
  const auto dotWithV = [&](Index j) { return plusDot(as<W>(p.at(k, j)), reflector.scale, p.dots[j]); };
  const Index earlier = panel + laneIndex();
  const W f = earlier < k ? as<W>(p.pendingAt(laneIndex(), col)) * -1.0 : W{};
  const W top = as<W>(p.at(k, col));
  const W plainDot = dotWithV(col);
  const double before = p.squares[col];
  double exact = p.exactSquares[col];
  const W dot = plus(plainDot, warpSum(earlier < k ? dotWithV(earlier) * f : W{}));
  const W latest = conjugate(reflector.tau) * dot;
  const W element = plus(plus(top, warpSum(earlier < k ? as<W>(p.at(k, earlier)) * f : W{})), latest * -1.0);

  // Subtracting squares cancels, so they are summed afresh once half their digits are gone (Drmac and Bujanovic, 2008).
  constexpr double halfPrecision = sizeof(PartOf<T>) == sizeof(float) ? 0x1p-12 : 0x1p-26;
  double after = fmax(before - square(element), 0.0);
  const bool refreshed = after < halfPrecision * exact;
  if (refreshed) {
    // The column is brought up to date too, or its later elements would carry the rounding errors of its old length.
    after = 0;
    for (Index row = k + 1 + laneIndex(); row < p.rows; row += warpLanes) {
      const W x = minusProduct(p.updated(row, col, panel, k), reflector.scale * as<W>(p.pivotColumn[row]), latest);
      after += square(p.at(row, col) = as<T>(x));
    }
    exact = after = warpSum(after);
  }
  __syncwarp();
  if (earlier == k || refreshed) p.pendingAt(laneIndex(), col) = refreshed ? T{} : as<T>(latest);
  if (laneIndex() != 0) return;
  p.at(k, col) = as<T>(element);
  p.squares[col] = after;
  p.exactSquares[col] = exact;
}

/// A thread for each row, to store the reflector, and then a warp for each later column.
template <class T>
__global__ __launch_bounds__(threads) void reflect(const Problem<T> p, Index panel, Index k) {
  const Reflector<T> reflector = *p.reflector;
  if (blockIdx.x < p.rowBlocks()) {
    const Index row = Index{blockIdx.x} * threads + threadIndex();
    if (row == k) p.at(k, k) = fromParts<T>(reflector.beta, 0.0);
    if (row > k && row < p.rows) p.at(row, k) = as<T>(reflector.scale * as<Wide<T>>(p.pivotColumn[row]));
    return;
  }
  const Index col = k + 1 + (blockIdx.x - p.rowBlocks()) * warps + warpIndex();
  if (col < p.cols) reflectColumn(p, reflector, panel, k, col);
}

template <class T>
void factor(cudaStream_t stream, MemoryPool& pool, Blas& blas, const View& a, const View& tau, Index* order) {
  const Index m = a.rows;
  const Index n = a.cols;
  const auto reflector = pool.buffer(sizeof(Reflector<T>));
  const auto dots = pool.buffer(asSize(n) * sizeof(Wide<T>));
  const auto scalars = pool.buffer(asSize(n * panelWidth + m) * sizeof(T));
  const auto reals = pool.buffer(asSize(2 * n + divideUp(m, threads)) * sizeof(double));
  auto* pending = static_cast<T*>(scalars.get());
  auto* squares = static_cast<double*>(reals.get());
  const Problem<T> p{static_cast<T*>(a.data),
                     m,
                     n,
                     blasMatrix(a).leading,
                     static_cast<T*>(tau.data),
                     order,
                     static_cast<Reflector<T>*>(reflector.get()),
                     static_cast<Wide<T>*>(dots.get()),
                     pending,
                     pending + n * panelWidth,
                     squares,
                     squares + n,
                     squares + 2 * n};
  const auto grid = [](Index blocks) { return static_cast<unsigned>(blocks); };

  measureColumns<<<grid(n), threads, 0, stream>>>(p);
  const Index steps = std::min(m, n);
  for (Index panel = 0; panel < steps; panel += panelWidth) {
    const Index end = std::min(panel + panelWidth, steps);
    for (Index k = panel; k < end; ++k) {
      takePivot<<<grid(p.rowBlocks()), threads, 0, stream>>>(p, panel, k);
      dotColumns<<<grid(n - panel), threads, 0, stream>>>(p, panel, k);
      reflect<<<grid(p.rowBlocks() + divideUp(n - k - 1, warps)), threads, 0, stream>>>(p, panel, k);
    }
    check(cudaGetLastError(), "QR with column pivoting");
    if (end == steps) break;
    const View f = View::columnMajor(pending, a.type, panelWidth, n);
    blas.multiply({-1, a.block(end, panel, m - end, panelWidth), f.block(0, end, panelWidth, n - end), 1,
                   a.block(end, end, m - end, n - end)});
  }
}

}  // namespace

void queuePivotedQr(cudaStream_t stream, MemoryPool& pool, Blas& blas, const View& matrix, const View& tau,
                    Index* order) {
  withDeviceType(matrix.type, [&]<class T>() { factor<T>(stream, pool, blas, matrix, tau, order); });
}

}  // namespace lazuli::detail::cuda
