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

  /// For all threads of the cluster; in each block the first `rowThreads` hold rows. Replaces the tile, which has the
  /// leaf's columns from `first` on, by the L and U of `count` columns, and records positions and pivots. Rows at
  /// positions before `first` take no part.
  __device__ static void factor(Shared& shared, int rowThreads, int first, int count) {
    Panel panel(shared, rowThreads, first);
    if (panel.warp_ < panel.rowWarps_) {
      panel.loadRows();
      panel.template eliminate<width, true>(first + count);
      panel.storePositions();
    } else {
      panel.template eliminate<width, false>(first + count);
    }
  }

 private:
  static constexpr int stageColumns = width < 8 ? width : 8;

  template <int live>
  static constexpr int offerBytes = sizeof(Divisor<T>) + live * sizeof(T);

  __device__ Panel(Shared& shared, int rowThreads, int first)
      : shared_(shared), rowThreads_(rowThreads), first_(first) {}

  __device__ int blockRow(int r) const { return r * rowThreads_ + threadIndex(); }

  /// Reads element k through the pack that holds it, so that neighbours share one load.
  __device__ static T packedElement(const T* row, int k) {
    return Pack<T>::at(row + k - k % Pack<T>::size).element[k % Pack<T>::size];
  }

  __device__ void loadRows() {
#pragma unroll
    for (int r = 0; r < rowsPerThread; ++r) {
      position_[r] = shared_.position[blockRow(r)];
#pragma unroll
      for (int k = 0; k < width; ++k) row_[r][k] = packedElement(shared_.tile[blockRow(r)], k);
    }
    nominate(first_, [] {});
  }

  __device__ void storePositions() const {
#pragma unroll
    for (int r = 0; r < rowsPerThread; ++r) shared_.position[blockRow(r)] = position_[r];
  }

  /// Each step shifts the rows left by one, so the pivot column is always the first and the loop can stay rolled.
  /// It runs in stages, so that fewer of the `live` columns are dead weight. Warps that hold no rows only send.
  template <int live, bool holdsRows>
  __device__ void eliminate(int end) {
    const int stageBegin = first_ + width - live;
    const int stageEnd = min(stageBegin + stageColumns, end);
#pragma unroll 1
    for (int column = stageBegin; column < stageEnd; ++column) {
      Exchange& exchange = shared_.exchange[column & 1];
      const int bestWarp = electInBlock<live, holdsRows>(exchange);
      const Bid* bid = &exchange.warpBids[bestWarp];
      const Offer* offer = &exchange.ownOffer;
      if (blocks_ > 1) {
        sendOffer<live>(exchange);
        if (!holdsRows) continue;
        const int block = electInCluster(exchange, column);
        bid = &exchange.blockBids[block];
        offer = &exchange.blockOffers[block];
      }
      if constexpr (holdsRows) update<live>(column, *bid, *offer);
    }
    if constexpr (live > stageColumns) eliminate<live - stageColumns, holdsRows>(end);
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

  /// Gives the warp with the block's best row, leaves that row in ownOffer, and sends its bid to all blocks.
  /// Sending falls to the last warps, which hold no rows unless the panel is tall.
  template <int live, bool holdsRows>
  __device__ int electInBlock(Exchange& exchange) {
    constexpr int lastWarp = blockWarps - 1;
    if (holdsRows && leadsWarp_) exchange.warpBids[warp_] = bid_;
    syncWarps();
    int best = 0;
    if (holdsRows || warp_ == lastWarp) {
      const unsigned winner = Contest(laneIndex() < rowWarps_ ? exchange.warpBids[laneIndex()] : Bid{}).decide();
      best = Contest::laneOf(winner);
      if (holdsRows && leadsWarp_ && winner == 1U << warp_) write<live>(exchange.ownOffer);
      if (warp_ == (best == lastWarp ? lastWarp - 1 : lastWarp) && blocks_ > 1) sendBid<live>(exchange, best);
    }
    syncWarps();
    return best;
  }

  /// By one warp, which also tells this block's mailboxes what to wait for.
  template <int live>
  __device__ void sendBid(Exchange& exchange, int bestWarp) const {
    if (laneIndex() < blocks_) {
      exchange.bidsArrived.send(laneIndex(), &exchange.blockBids[block_], exchange.warpBids[bestWarp]);
    }
    if (laneIndex() == 0) {
      exchange.bidsArrived.expect(blocks_ * sizeof(Bid));
      exchange.offersArrived.expect(blocks_ * offerBytes<live>);
    }
  }

  /// A warp for each block.
  template <int live>
  __device__ void sendOffer(Exchange& exchange) const {
    static_assert(blockWarps >= ClusterShape::maxBlocks);
    const int target = blockWarps - 1 - warp_;
    if (target >= blocks_ || laneIndex() >= offerBytes<live> / 16) return;
    const auto part = [](Offer& offer) { return reinterpret_cast<uint4*>(&offer) + laneIndex(); };
    exchange.offersArrived.send(target, part(exchange.blockOffers[block_]), *part(exchange.ownOffer));
  }

  /// Gives the block with the pivot. All blocks get all offers, so one exchange is enough, and they compare the bids
  /// while the offers are on their way.
  __device__ int electInCluster(Exchange& exchange, int column) const {
    exchange.bidsArrived.wait(column >> 1);
    const unsigned winner = Contest(laneIndex() < blocks_ ? exchange.blockBids[laneIndex()] : Bid{}).decide();
    exchange.offersArrived.wait(column >> 1);
    return Contest::laneOf(winner);
  }

  /// Offers this thread's best row. The stores hide the latency of the reciprocal.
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

  /// Eliminates one column, and nominates for the next as soon as that is ready.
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
      const T u = packedElement(pivot.row, k);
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
  int rowWarps_ = rowThreads_ / warpLanes;
  int blocks_ = static_cast<int>(gridDim.x);
  std::uint16_t block_ = static_cast<std::uint16_t>(blockIdx.x);
};

}  // namespace lazuli::detail::cuda
