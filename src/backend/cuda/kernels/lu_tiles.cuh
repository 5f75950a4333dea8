#pragma once

#include "backend/cuda/kernels/device_scalar.cuh"
#include "backend/cuda/kernels/lu_kernels.hpp"

// The steps that bring columns up to date with a factored panel: row moves, substitution and a product.

namespace lazuli::detail::cuda {

inline constexpr int blockThreads = ClusterShape::maxRowThreads;
inline constexpr int blockWarps = blockThreads / warpLanes;

template <class T>
inline constexpr int leafColumns = leafWidth(sizeof(T));

/// The most elements of a row or column that a thread keeps in registers.
template <class T>
inline constexpr int registerColumns = leafColumns<T> / 4;

/// The whole block makes the moves of one leaf, whose top rows are [first, first + count), in the `columns` columns
/// that start at `strip`. The caller synchronises before it reads them.
template <int columns, class T>
__device__ void moveLeafRows(T* strip, Index stride, const RowMove* moves, int first, int count) {
  constexpr int packsPerRow = columns / Pack<T>::size;
  constexpr int rowsPerPass = blockThreads / packsPerRow;
  constexpr int passes = leafColumns<T> / rowsPerPass;
  static_assert(passes * rowsPerPass == leafColumns<T>);
  const int thread = static_cast<int>(threadIdx.x);
  T* column = strip + thread % packsPerRow * Pack<T>::size;
  const auto topRow = [&](int pass) { return first + pass * rowsPerPass + thread / packsPerRow; };

  RowMove move[passes];
  Pack<T> arriving[passes];
  Pack<T> leaving[passes];
#pragma unroll
  for (int i = 0; i < passes; ++i) move[i] = topRow(i) < first + count ? moves[topRow(i)] : RowMove{topRow(i), -1};
#pragma unroll
  for (int i = 0; i < passes; ++i) {
    if (move[i].source != topRow(i)) arriving[i] = Pack<T>::at(column + move[i].source * stride);
    if (move[i].destination >= 0) leaving[i] = Pack<T>::at(column + topRow(i) * stride);
  }
  __syncthreads();
#pragma unroll
  for (int i = 0; i < passes; ++i) {
    if (move[i].source != topRow(i)) Pack<T>::at(column + topRow(i) * stride) = arriving[i];
    if (move[i].destination >= 0) Pack<T>::at(column + move[i].destination * stride) = leaving[i];
  }
}

/// One thread solves with the unit lower triangle of `lower`, for the column of `size` elements at `column`.
template <int size, int lowerStride, int columnStride, class T>
__device__ void substitute(const T* lower, T* column) {
  T x[size];
#pragma unroll
  for (int i = 0; i < size; ++i) x[i] = column[i * columnStride];
#pragma unroll
  for (int k = 0; k < size; k += 2) {
    x[k + 1] = minusProduct(x[k + 1], lower[(k + 1) * lowerStride + k], x[k]);
#pragma unroll
    for (int i = k + 2; i < size; ++i) {
      const auto l = Pack<T, 2>::at(lower + i * lowerStride + k);
      x[i] = minusProduct(minusProduct(x[i], l.element[0], x[k]), l.element[1], x[k + 1]);
    }
  }
#pragma unroll
  for (int i = 1; i < size; ++i) column[i * columnStride] = x[i];
}

/// One lane's part of a 16 x 8 sum on the FP64 tensor cores, which round as fused multiply-adds do. Lane 4g + t holds
/// columns 2t and 2t + 1 of rows g and g + 8.
template <class T>
class Fragment {
 public:
  __device__ void set(int half, Pack<T, 2> pair) {
#pragma unroll
    for (int i = 0; i < 2; ++i) {
      re_[2 * half + i] = realPart(pair.element[i]);
      im_[2 * half + i] = imagPart(pair.element[i]);
    }
  }

  __device__ Pack<T, 2> get(int half) const {
    return {{fromParts<T>(re_[2 * half], im_[2 * half]), fromParts<T>(re_[2 * half + 1], im_[2 * half + 1])}};
  }

  /// Subtracts a (16 x 4) times b (4 x 8). The lane gives a(g, t), a(g + 8, t) and b(t, g).
  __device__ void subtract(T upperA, T lowerA, T b) {
    add(re_, -realPart(upperA), -realPart(lowerA), realPart(b));
    if constexpr (hasImaginaryPart<T>) {
      add(re_, upperA.im, lowerA.im, b.im);
      add(im_, -upperA.re, -lowerA.re, b.im);
      add(im_, -upperA.im, -lowerA.im, b.re);
    }
  }

 private:
  __device__ static void add(double (&sum)[4], double upperA, double lowerA, double b) {
    asm volatile("mma.sync.aligned.m16n8k4.row.col.f64.f64.f64.f64 {%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, %3};"
                 : "+d"(sum[0]), "+d"(sum[1]), "+d"(sum[2]), "+d"(sum[3])
                 : "d"(upperA), "d"(lowerA), "d"(b));
  }

  double re_[4];
  double im_[4];
};

inline constexpr int tileRows = 16;

/// One warp does c -= l * u for a tile of tileRows x `columns`, where l has `depth` columns. It changes only the
/// first `wantedColumns`, an even number, of the rows for which `wanted(row)` holds.
template <int columns, int depth, int lStride, int uStride, class T, class Wanted>
__device__ void subtractProduct(T* c, Index cStride, const T* l, const T* u, int wantedColumns, Wanted wanted) {
  constexpr int fragments = columns / 8;
  const int group = static_cast<int>(threadIdx.x) % warpLanes / 4;
  const int member = static_cast<int>(threadIdx.x) % 4;
  const bool rowWanted[2] = {wanted(group), wanted(group + 8)};
  const auto forEachPair = [&](auto visit) {
#pragma unroll
    for (int i = 0; i < 2 * fragments; ++i) {
      const int half = i / fragments;
      const int column = i % fragments * 8 + 2 * member;
      visit(i % fragments, half, c + (group + 8 * half) * cStride + column, rowWanted[half] && column < wantedColumns);
    }
  };

  Fragment<T> sum[fragments];
  forEachPair([&](int fragment, int half, const T* pair, bool present) {
    sum[fragment].set(half, present ? Pack<T, 2>::at(pair) : Pack<T, 2>{});
  });
#pragma unroll
  for (int step = 0; step < depth; step += 4) {
    const int k = step + member;
    const T upperL = l[group * lStride + k];
    const T lowerL = l[(group + 8) * lStride + k];
#pragma unroll
    for (int i = 0; i < fragments; ++i) sum[i].subtract(upperL, lowerL, u[k * uStride + 8 * i + group]);
  }
  forEachPair([&](int fragment, int half, T* pair, bool present) {
    if (present) Pack<T, 2>::at(pair) = sum[fragment].get(half);
  });
}

}  // namespace lazuli::detail::cuda
