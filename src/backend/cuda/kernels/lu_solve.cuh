#pragma once

#include "backend/cuda/kernels/device_scalar.cuh"

namespace lazuli::detail::cuda {

/// A unit lower triangle in shared memory, as 8 x 8 blocks, one block column after the other from the diagonal down.
template <class T, int size>
struct UnitLower {
  static constexpr int side = 8;
  static constexpr int blocksDown = (size + side - 1) / side;
  static constexpr int spareBlocks = 3;  ///< The solver reads this far past the end, and discards what it finds.

  /// Each pair of rows is padded, which spreads the pairs over the banks.
  struct alignas(16) Block {
    T pairs[side / 2][2 * side + Pack<T>::size];

    __device__ T* operator[](unsigned row) { return pairs[row / 2] + row % 2 * side; }
  };

  Block blocks[blocksDown * (blocksDown + 1) / 2 + spareBlocks];

  __device__ Block* diagonal(unsigned j) { return blocks + j * (2 * blocksDown + 1 - j) / 2; }

  __device__ T& operator()(unsigned row, unsigned column) {
    return diagonal(column / side)[row / side - column / side][row % side][column % side];
  }
};

/// One warp's forward substitution for 8 columns of `size` rows, which it holds in registers.
/// Lane 4g + t holds column g, and of every 8 rows the pair from 2t. The tensor cores take a transposed operand in that
/// form and give their result in it too, so only the blocks on the diagonal need any exchange between lanes.
template <class T, int size>
class WarpSolver {
 public:
  using Lower = UnitLower<T, size>;
  static constexpr int columns = 8;

  /// x = inverse(lower) * x.
  __device__ static void solve(Lower& lower, Rows<T> x) {
    const Rows<T> own = x.from(2 * member(), group());
    Pair pairs[Lower::blocksDown];
#pragma unroll
    for (int i = 0; i < Lower::blocksDown; ++i) {
      if (holdsRows()) pairs[i] = {widen(*own[i * Lower::side]), widen(*own[i * Lower::side + 1])};
    }
    solveLast<Lower::blocksDown>(lower, own, pairs);
  }

 private:
  using Wide = std::conditional_t<hasImaginaryPart<T>, Complex<double>, double>;

  struct Pair {
    Wide upper{};
    Wide lower{};
  };

  __device__ static int group() { return laneIndex() / 4; }
  __device__ static int member() { return laneIndex() % 4; }
  __device__ static bool holdsRows() { return size >= Lower::side || 2 * member() < size; }
  __device__ static Wide widen(T x) { return fromParts<Wide>(realPart(x), imagPart(x)); }
  __device__ static T narrow(Wide x) { return fromParts<T>(realPart(x), imagPart(x)); }

  /// Each step finishes the first pair and shifts the others up, so the loop can stay rolled. It runs in stages, so
  /// that fewer of the `live` pairs are dead weight.
  template <int live>
  __device__ static void solveLast(Lower& lower, Rows<T> own, Pair (&pairs)[Lower::blocksDown]) {
    constexpr int stage = live <= Lower::spareBlocks ? live : Lower::spareBlocks + 1;
#pragma unroll 1
    for (int j = Lower::blocksDown - live; j < Lower::blocksDown - live + stage; ++j) {
      typename Lower::Block* blocks = lower.diagonal(j);
      Pair solved = pairs[0];
      substitute(solved, blocks[0][2 * member()], blocks[0][2 * member() + 1]);
      T secondFactor[live];
#pragma unroll
      for (int i = 1; i < live; ++i) {
        const auto l = Pack<T, 2>::at(blocks[i][group()] + 2 * member());
        pairs[i - 1] = minusMatrixProduct(pairs[i], solved.upper, widen(l.element[0]));
        secondFactor[i] = l.element[1];
      }
#pragma unroll
      for (int i = 1; i < live; ++i)
        pairs[i - 1] = minusMatrixProduct(pairs[i - 1], solved.lower, widen(secondFactor[i]));
      if (holdsRows()) {
        *own[j * Lower::side] = narrow(solved.upper);
        *own[j * Lower::side + 1] = narrow(solved.lower);
      }
    }
    if constexpr (live > stage) solveLast<live - stage>(lower, own, pairs);
  }

  __device__ static Wide fromMember(int source, Wide x) {
    const double re = __shfl_sync(allLanes, realPart(x), source, 4);
    return fromParts<Wide>(re, hasImaginaryPart<T> ? __shfl_sync(allLanes, imagPart(x), source, 4) : 0);
  }

  /// Solves with a diagonal block, given the two of its rows that match this lane's pair.
  __device__ static void substitute(Pair& x, const T* upperRow, const T* lowerRow) {
    const Wide within = widen(lowerRow[2 * member()]);
#pragma unroll
    for (int source = 0; source < 3; ++source) {
      const Wide first = fromMember(source, x.upper);
      const Wide second = fromMember(source, minusProduct(x.lower, within, x.upper));
      const auto reduced = [&](Wide element, const T* row) {
        const auto l = Pack<T, 2>::at(row + 2 * source);
        return minusProduct(minusProduct(element, widen(l.element[0]), first), widen(l.element[1]), second);
      };
      const Pair next{reduced(x.upper, upperRow), reduced(x.lower, lowerRow)};
      if (member() > source) x = next;
    }
    x.lower = minusProduct(x.lower, within, x.upper);
  }

  /// sum (8 x 8) - a (8 x 4) * b (4 x 8). The lane gives a(g, t) and b(t, g).
  __device__ static Pair minusMatrixProduct(Pair sum, Wide a, Wide b) {
    if constexpr (hasImaginaryPart<T>) {
      add(sum.upper.re, sum.lower.re, -a.re, b.re);
      add(sum.upper.im, sum.lower.im, -a.re, b.im);
      add(sum.upper.re, sum.lower.re, a.im, b.im);
      add(sum.upper.im, sum.lower.im, -a.im, b.re);
    } else {
      add(sum.upper, sum.lower, -a, b);
    }
    return sum;
  }

  __device__ static void add(double& first, double& second, double a, double b) {
    asm volatile("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0, %1}, {%2}, {%3}, {%0, %1};"
                 : "+d"(first), "+d"(second)
                 : "d"(a), "d"(b));
  }
};

}  // namespace lazuli::detail::cuda
