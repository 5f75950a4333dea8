#include "backend/cuda/lu/lu_tuning.hpp"

#include <algorithm>
#include <array>

#include "support/numbers.hpp"

// Every choice that affects only speed. Times are for FP64 on an H100.

namespace lazuli::detail::cuda {
namespace {

/// Up to here, sparing the exchange between blocks gains more than one multiprocessor loses in the products.
/// n = 256 takes 0.192 ms with 128 here, and 0.198 with 256.
constexpr Index singleBlockRows = 128;

/// Fewer threads a block spread the products wider, but the exchange grows as the square of the blocks.
/// n = 512 takes 0.388, 0.395 and 0.405 ms with 64, 96 and 128.
constexpr Index leastRowThreads = 64;

struct BlockWidth {
  Index aboveRows;
  Index width;
};

/// Wider blocks make the trailing product faster (29, 45, 52 and 55 TFLOP/s at widths from 128 to 1024) and the chain
/// of leaves slower, so each takes over where the product starts to outlast the chain. The optimum is flat, and much
/// the same for all types: lowering the thresholds by a third costs at most 5% at n = 8192.
constexpr std::array<BlockWidth, 4> blockWidths{{{17000, 2048}, {11000, 1024}, {7000, 512}, {3500, 256}}};

/// Nothing overlaps the first block, so it has a quarter of its width or this, and the next ones grow from there.
/// That gains about 2% at n = 16384.
constexpr Index leastFirstWidth = 256;

Index wholeWarps(Index threads) { return divideUp(threads, 32) * 32; }

}  // namespace

ClusterShape clusterShapeFor(Index rows) {
  if (rows <= singleBlockRows) return {1, static_cast<int>(wholeWarps(rows)), 1};
  const Index blockRows = divideUp(rows, ClusterShape::maxBlocks);
  Index rowsPerThread = 1;
  while (blockRows > rowsPerThread * ClusterShape::maxRowThreads) rowsPerThread *= 2;
  const Index threads = std::max(leastRowThreads, wholeWarps(divideUp(blockRows, rowsPerThread)));
  return {static_cast<int>(divideUp(rows, threads * rowsPerThread)), static_cast<int>(threads),
          static_cast<int>(rowsPerThread)};
}

Index blockWidthFor(ScalarType type, Index n, Index first) {
  for (const auto [aboveRows, width] : blockWidths) {
    if (n - first > aboveRows) return std::min(width, std::max({leastFirstWidth, width / 4, 2 * first}));
  }
  return leafWidth(sizeOf(type));
}

}  // namespace lazuli::detail::cuda
