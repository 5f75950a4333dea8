#pragma once

#include "backend/cuda/kernels/device_scalar.cuh"

namespace lazuli::detail::cuda {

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
__device__ void subtractProduct(Rows<T> c, const T* l, const T* u, int wantedColumns, Wanted wanted) {
  constexpr int fragments = columns / 8;
  const int group = laneIndex() / 4;
  const int member = laneIndex() % 4;
  T* row[2];
  int rowLength[2];
#pragma unroll
  for (int half = 0; half < 2; ++half) {
    row[half] = c[group + 8 * half] + 2 * member;
    rowLength[half] = wanted(group + 8 * half) ? wantedColumns - 2 * member : 0;
  }
  Fragment<T> sum[fragments];
  const auto forEachPair = [&](auto visit) {
#pragma unroll
    for (int half = 0; half < 2; ++half) {
#pragma unroll
      for (int i = 0; i < fragments; ++i) visit(sum[i], half, row[half] + 8 * i, 8 * i < rowLength[half]);
    }
  };

  forEachPair([](Fragment<T>& fragment, int half, const T* pair, bool present) {
    fragment.set(half, present ? Pack<T, 2>::at(pair) : Pack<T, 2>{});
  });
  l += group * lStride + member;
  u += member * uStride + group;
  // Unrolled in full, this is reordered fragment by fragment, and each then waits for its own load.
#pragma unroll 2
  for (int k = 0; k < depth; k += 4) {
#pragma unroll
    for (int i = 0; i < fragments; ++i) sum[i].subtract(l[k], l[8 * lStride + k], u[k * uStride + 8 * i]);
  }
  forEachPair([](const Fragment<T>& fragment, int half, T* pair, bool present) {
    if (present) Pack<T, 2>::at(pair) = fragment.get(half);
  });
}

}  // namespace lazuli::detail::cuda
