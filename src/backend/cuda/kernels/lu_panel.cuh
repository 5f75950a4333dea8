#pragma once

#include <cstddef>

#include "backend/cuda/kernels/cluster_primitives.cuh"
#include "backend/cuda/kernels/lu_pivot.cuh"
#include "backend/cuda/kernels/lu_tiles.cuh"

namespace lazuli::detail::cuda {

/// Gaussian elimination on a few columns, whose rows are spread over the registers of a cluster. Rows never move:
/// each carries the position that the swaps would have given it. An object is one thread's share.
template <class T, int rowsPerThread>
class Panel {
 public:
  static constexpr int width = registerColumns<T> / rowsPerThread;
  static constexpr int maxBlockRows = blockThreads * rowsPerThread;
  static constexpr int tileStride = width + Pack<T>::size;

  /// A candidate for the pivot, with all that elimination needs should it win. So one exchange a column is enough.
  struct Offer {
    Bid bid;
    Divisor<T> divisor;
    T row[width];  ///< From the pivot column on.
  };

  /// Offers and mailboxes come in pairs that columns use in turn, since a warp or block may be one column ahead.
  struct Shared {
    Offer ofWarp[2][blockWarps];
    Offer ofBlock[2][ClusterShape::maxBlocks];
    Mailbox mailbox[2];
    Bid pivots[leafColumns<T>];
    int position[maxBlockRows];  ///< Negative for rows beyond the matrix.
    alignas(16) T tile[maxBlockRows][tileStride];
  };

  /// For the first `rowThreads` of every block. Replaces the tile, which holds the leaf's columns from `first` on,
  /// by its L and U, and records positions and pivots. Rows at positions before `first` take no part.
  __device__ static void factor(Shared& shared, int rowThreads, int first, int count) {
    Panel panel(shared, rowThreads, first);
    panel.nominate(first);
    panel.template eliminate<width>(first + count);
#pragma unroll
    for (int r = 0; r < rowsPerThread; ++r) shared.position[panel.blockRow(r)] = panel.position_[r];
  }

 private:
  static constexpr int stageColumns = width < 8 ? width : 8;

  __device__ Panel(Shared& shared, int rowThreads, int first)
      : shared_(shared), rowThreads_(rowThreads), first_(first) {
#pragma unroll
    for (int r = 0; r < rowsPerThread; ++r) {
      position_[r] = shared.position[blockRow(r)];
#pragma unroll
      for (int k = 0; k < width; ++k) {
        row_[r][k] = Pack<T>::at(&shared.tile[blockRow(r)][k - k % Pack<T>::size]).element[k % Pack<T>::size];
      }
    }
  }

  __device__ static int thread() { return static_cast<int>(threadIdx.x); }
  __device__ static int lane() { return thread() % warpLanes; }
  __device__ static int warp() { return thread() / warpLanes; }
  __device__ int blockRow(int r) const { return r * rowThreads_ + thread(); }

  /// Each step shifts the rows left by one, so the pivot column is always the first and the loop can stay rolled.
  /// It runs in stages, so that fewer of the `live` columns are dead weight.
  template <int live>
  __device__ void eliminate(int end) {
    const int stageBegin = first_ + width - live;
    const int stageEnd = min(stageBegin + stageColumns, end);
#pragma unroll 1
    for (int column = stageBegin; column < stageEnd; ++column) {
      offer<live>(column);
      update<live>(column, elect<live>(column));
      nominate(column + 1);
    }
    if constexpr (live > stageColumns) eliminate<live - stageColumns>(end);
  }

  /// Finds the best row of this thread, and the best thread of its warp.
  __device__ void nominate(int column) {
    // Without a candidate, the keys of a warp still differ: ties are the slow case.
    bid_ = {std::uint64_t(lane()) << 32, -1, static_cast<std::uint16_t>(blockIdx.x), 0};
    T candidate = row_[0][0];
#pragma unroll
    for (int r = 0; r < rowsPerThread; ++r) {
      const std::uint64_t key = pivotKey(row_[r][0]);
      const bool better = r == 0 || key > bid_.key || (key == bid_.key && position_[r] < bid_.position);
      if (position_[r] >= column && better) {
        bid_.key = key;
        bid_.position = position_[r];
        bid_.row = static_cast<std::uint16_t>(blockRow(r));
        candidate = row_[r][0];
      }
    }
    divisor_ = Divisor<T>::of(candidate);
    leadsWarp_ = winningLane(bid_) == lane();
  }

  template <int live>
  __device__ void offer(int column) {
    if (!leadsWarp_) return;
    Offer& offer = shared_.ofWarp[column & 1][warp()];
    offer.bid = bid_;
#pragma unroll
    for (int r = 0; r < rowsPerThread; ++r) {
      if (rowsPerThread > 1 && position_[r] != bid_.position) continue;
#pragma unroll
      for (int k = 0; k < live; k += Pack<T>::size) {
        Pack<T> pack;
#pragma unroll
        for (int i = 0; i < Pack<T>::size; ++i) pack.element[i] = row_[r][k + i];
        Pack<T>::at(offer.row + k) = pack;
      }
    }
    offer.divisor = divisor_;
  }

  __device__ static const Offer& best(const Offer* offers, int count) {
    return offers[winningLane(lane() < count ? offers[lane()].bid : Bid{})];
  }

  /// Every block sends its best offer to all blocks, so all choose the same pivot with no cluster barrier.
  template <int live>
  __device__ const Offer& elect(int column) {
    constexpr int offerBytes = offsetof(Offer, row) + live * sizeof(T);
    const int blocks = static_cast<int>(gridDim.x);
    const int warps = rowThreads_ / warpLanes;
    const int turn = column & 1;
    syncFirstThreads(rowThreads_);
    const Offer& blockBest = best(shared_.ofWarp[turn], warps);
    if (blocks == 1) return blockBest;

    Mailbox& mailbox = shared_.mailbox[turn];
    if (lane() < offerBytes / 16 && warp() < blocks) {
      const uint4 part = reinterpret_cast<const uint4*>(&blockBest)[lane()];
      uint4* slot = reinterpret_cast<uint4*>(&shared_.ofBlock[turn][blockIdx.x]) + lane();
#pragma unroll 1
      for (int block = warp(); block < blocks; block += warps) mailbox.send(block, slot, part);
    }
    if (thread() == 0) mailbox.expect(blocks * offerBytes);
    mailbox.wait(column >> 1);
    return best(shared_.ofBlock[turn], blocks);
  }

  template <int live>
  __device__ void update(int column, const Offer& pivot) {
    const Bid bid = pivot.bid;
    const Divisor<T> divisor = pivot.divisor;
    T multiplier[rowsPerThread];
    T finished[rowsPerThread];
#pragma unroll
    for (int r = 0; r < rowsPerThread; ++r) {
      position_[r] = position_[r] == bid.position ? column : position_[r] == column ? bid.position : position_[r];
      const bool below = position_[r] > column;
      const T quotient = divisor.divide(row_[r][0]);
      multiplier[r] = below ? quotient : T{};
      finished[r] = below ? quotient : row_[r][0];
    }
#pragma unroll
    for (int k = 1; k < live; ++k) {
      const T u = Pack<T>::at(pivot.row + k - k % Pack<T>::size).element[k % Pack<T>::size];
#pragma unroll
      for (int r = 0; r < rowsPerThread; ++r) row_[r][k - 1] = minusProduct(row_[r][k], multiplier[r], u);
    }
#pragma unroll
    for (int r = 0; r < rowsPerThread; ++r) shared_.tile[blockRow(r)][column - first_] = finished[r];
    if (thread() == 0) shared_.pivots[column] = bid;
  }

  Shared& shared_;
  int rowThreads_;
  int first_;
  T row_[rowsPerThread][width];
  int position_[rowsPerThread];
  Bid bid_;
  Divisor<T> divisor_;
  bool leadsWarp_;
};

}  // namespace lazuli::detail::cuda
