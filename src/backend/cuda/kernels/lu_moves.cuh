#pragma once

#include "backend/cuda/kernels/device_scalar.cuh"
#include "backend/cuda/kernels/lu_kernels.hpp"

namespace lazuli::detail::cuda {

/// A block of `threads` makes the moves of one leaf, whose top rows are [first, first + count), in the `columns`
/// columns that start at `strip`. The caller synchronises before it reads them.
template <int threads, int columns, class T>
__device__ void moveLeafRows(Rows<T> strip, const RowMove* moves, int first, int count) {
  constexpr int packsPerRow = columns / Pack<T>::size;
  constexpr int rowsPerPass = threads / packsPerRow;
  constexpr int passes = leafWidth(sizeof(T)) / rowsPerPass;
  static_assert(passes * rowsPerPass == leafWidth(sizeof(T)));
  const Rows<T> column = strip.from(0, threadIndex() % packsPerRow * Pack<T>::size);
  const auto pack = [&](int row) -> Pack<T>& { return Pack<T>::at(column[row]); };
  const auto topRow = [&](int pass) { return first + pass * rowsPerPass + threadIndex() / packsPerRow; };

  RowMove move[passes];
  Pack<T> arriving[passes];
  Pack<T> leaving[passes];
#pragma unroll
  for (int i = 0; i < passes; ++i) move[i] = topRow(i) < first + count ? moves[topRow(i)] : RowMove{topRow(i), -1};
#pragma unroll
  for (int i = 0; i < passes; ++i) {
    if (move[i].source != topRow(i)) arriving[i] = pack(move[i].source);
    if (move[i].destination >= 0) leaving[i] = pack(topRow(i));
  }
  __syncthreads();
#pragma unroll
  for (int i = 0; i < passes; ++i) {
    if (move[i].source != topRow(i)) pack(topRow(i)) = arriving[i];
    if (move[i].destination >= 0) pack(move[i].destination) = leaving[i];
  }
}

}  // namespace lazuli::detail::cuda
