#pragma once

#include <cstdint>

#include "backend/cuda/kernels/cluster_primitives.cuh"
#include "backend/cuda/kernels/lu_kernels.hpp"
#include "backend/cuda/kernels/lu_pivot.cuh"

namespace lazuli::detail::cuda {

inline constexpr int blockThreads = ClusterShape::maxRowThreads;
inline constexpr int blockWarps = blockThreads / warpLanes;

template <class T>
inline constexpr int leafColumns = leafWidth(sizeof(T));

/// The most elements that a thread keeps in registers.
template <class T>
inline constexpr int registerColumns = leafColumns<T> / 4;

/// Gaussian elimination on a few columns, whose rows are spread over the registers of a cluster. Rows never move:
/// each carries the position that the swaps would have given it. An object is one thread's share.
template <class T, int rowsPerThread>
class Panel {
 public:
  static constexpr int width = registerColumns<T> / rowsPerThread;
  static constexpr int maxBlockRows = blockThreads * rowsPerThread;
  static constexpr int tileStride = width + Pack<T>::size;

  /// All that elimination needs of a row, should its bid win.
  struct Offer {
    Divisor<T> divisor;
    T row[width];  ///< From the pivot column on.
  };

  /// Neighbouring columns take turns with two of these, since a warp or a block may be one column ahead.
  struct Exchange {
    Bid warpBids[blockWarps];
    Bid blockBids[ClusterShape::maxBlocks];
    Offer ownOffer;
    Offer blockOffers[ClusterShape::maxBlocks];
    Mailbox bidsArrived;
    Mailbox offersArrived;
  };

  struct Shared {
    Exchange exchange[2];
    Bid pivots[leafColumns<T>];
    int position[maxBlockRows];  ///< Negative for rows beyond the matrix.
    alignas(16) T tile[maxBlockRows][tileStride];
  };

  /// For the first `rowThreads` of every block. Replaces the tile, which holds the leaf's columns from `first` on,
  /// by its L and U, and records positions and pivots. Rows at positions before `first` take no part.
  __device__ static void factor(Shared& shared, int rowThreads, int first, int count) {
    Panel panel(shared, rowThreads, first);
    panel.nominate(first, [] {});
    panel.template eliminate<width>(first + count);
#pragma unroll
    for (int r = 0; r < rowsPerThread; ++r) shared.position[panel.blockRow(r)] = panel.position_[r];
  }

 private:
  static constexpr int stageColumns = width < 8 ? width : 8;

  template <int live>
  static constexpr int offerBytes = sizeof(Divisor<T>) + live * sizeof(T);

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

  __device__ int blockRow(int r) const { return r * rowThreads_ + threadIndex(); }

  /// Each step shifts the rows left by one, so the pivot column is always the first and the loop can stay rolled.
  /// It runs in stages, so that fewer of the `live` columns are dead weight.
  template <int live>
  __device__ void eliminate(int end) {
    const int stageBegin = first_ + width - live;
    const int stageEnd = min(stageBegin + stageColumns, end);
#pragma unroll 1
    for (int column = stageBegin; column < stageEnd; ++column) {
      Exchange& exchange = shared_.exchange[column & 1];
      const Bid* bid = &exchange.warpBids[electInBlock<live>(exchange)];
      const Offer* offer = &exchange.ownOffer;
      if (blocks_ > 1) {
        const int block = electInCluster<live>(exchange, column);
        bid = &exchange.blockBids[block];
        offer = &exchange.blockOffers[block];
      }
      update<live>(column, *bid, *offer);
    }
    if constexpr (live > stageColumns) eliminate<live - stageColumns>(end);
  }

  /// Finds the best row of this thread and the best thread of its warp, calling `meanwhile` as it waits for the warp.
  template <class Work>
  __device__ void nominate(int column, Work meanwhile) {
    // A thread with no row left bids low, and unlike any other: ties are the slow case.
    bid_ = {std::uint64_t(threadIndex() + 1) << 32, -1, block_, 0};
#pragma unroll
    for (int r = 0; r < rowsPerThread; ++r) {
      const Bid bid{pivotKey(row_[r][0]), position_[r], block_, static_cast<std::uint16_t>(blockRow(r))};
      const bool better = r == 0 || bid.key > bid_.key || (bid.key == bid_.key && bid.position < bid_.position);
      if (position_[r] >= column && better) bid_ = bid;
    }
    const Contest contest(bid_);
    meanwhile();
    leadsWarp_ = contest.decide() == 1U << laneIndex();
  }

  /// Gives the warp with the block's best row, and leaves that row in ownOffer. Its bid goes to all blocks.
  template <int live>
  __device__ int electInBlock(Exchange& exchange) {
    if (leadsWarp_) exchange.warpBids[warp_] = bid_;
    syncFirstThreads(rowThreads_);
    const unsigned winner = Contest(laneIndex() < warps_ ? exchange.warpBids[laneIndex()] : Bid{}).decide();
    const int best = Contest::laneOf(winner);
    if (leadsWarp_ && winner == 1U << warp_) write<live>(exchange.ownOffer);
    const int messenger = winner == 1 ? 1 : 0;  // a warp that is not busy writing
    if (warp_ == messenger && blocks_ > 1) {
      if (laneIndex() < blocks_) {
        exchange.bidsArrived.send(laneIndex(), &exchange.blockBids[block_], exchange.warpBids[best]);
      }
      if (laneIndex() == 0) {
        exchange.bidsArrived.expect(blocks_ * sizeof(Bid));
        exchange.offersArrived.expect(blocks_ * offerBytes<live>);
      }
    }
    syncFirstThreads(rowThreads_);
    return best;
  }

  /// Gives the block with the pivot. Every block sends its offer to all, so one exchange is enough, and the bids are
  /// compared while the offers are on their way.
  template <int live>
  __device__ int electInCluster(Exchange& exchange, int column) {
    if (laneIndex() < offerBytes<live> / 16) {
      const uint4 part = reinterpret_cast<const uint4*>(&exchange.ownOffer)[laneIndex()];
      uint4* slot = reinterpret_cast<uint4*>(&exchange.blockOffers[block_]) + laneIndex();
#pragma unroll 1
      for (int block = warp_; block < blocks_; block += warps_) exchange.offersArrived.send(block, slot, part);
    }
    exchange.bidsArrived.wait(column >> 1);
    const unsigned winner = Contest(laneIndex() < blocks_ ? exchange.blockBids[laneIndex()] : Bid{}).decide();
    exchange.offersArrived.wait(column >> 1);
    return Contest::laneOf(winner);
  }

  template <int live>
  __device__ void write(Offer& offer) const {
    T candidate = row_[0][0];
#pragma unroll
    for (int r = 0; r < rowsPerThread; ++r) {
      if (rowsPerThread > 1 && position_[r] != bid_.position) continue;
      candidate = row_[r][0];
#pragma unroll
      for (int k = 0; k < live; k += Pack<T>::size) {
        Pack<T> pack;
#pragma unroll
        for (int i = 0; i < Pack<T>::size; ++i) pack.element[i] = row_[r][k + i];
        Pack<T>::at(offer.row + k) = pack;
      }
    }
    offer.divisor = Divisor<T>::of(candidate);
  }

  template <int live>
  __device__ void update(int column, const Bid bid, const Offer& pivot) {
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
    const auto updateColumn = [&](int k) {
      const T u = Pack<T>::at(pivot.row + k - k % Pack<T>::size).element[k % Pack<T>::size];
#pragma unroll
      for (int r = 0; r < rowsPerThread; ++r) row_[r][k - 1] = minusProduct(row_[r][k], multiplier[r], u);
    };
    updateColumn(1);
    nominate(column + 1, [&] {
#pragma unroll
      for (int k = 2; k < live; ++k) updateColumn(k);
#pragma unroll
      for (int r = 0; r < rowsPerThread; ++r) shared_.tile[blockRow(r)][column - first_] = finished[r];
      if (threadIndex() == 0) shared_.pivots[column] = bid;
    });
  }

  Shared& shared_;
  int rowThreads_;
  int first_;
  T row_[rowsPerThread][width];
  int position_[rowsPerThread];
  Bid bid_;
  bool leadsWarp_;
  int warp_ = warpIndex();
  int warps_ = rowThreads_ / warpLanes;
  int blocks_ = static_cast<int>(gridDim.x);
  std::uint16_t block_ = static_cast<std::uint16_t>(blockIdx.x);
};

}  // namespace lazuli::detail::cuda
