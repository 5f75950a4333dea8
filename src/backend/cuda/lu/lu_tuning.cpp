#include "backend/cuda/lu/lu_tuning.hpp"

#include <algorithm>
#include <array>

// Every choice that affects only speed. Times are for FP64 on an H100.

namespace lazuli::detail::cuda {
namespace {

constexpr Index singleBlockRows = 256;
constexpr Index leastRowThreads = 128;

struct BlockWidth {
  Index aboveRows;
  Index width;
};

constexpr std::array<BlockWidth, 3> blockWidths{{{24000, 1024}, {10000, 512}, {3500, 256}}};

Index divideUp(Index count, Index divisor) { return (count + divisor - 1) / divisor; }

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

Index blockWidthFor(ScalarType type, Index rows) {
  for (const auto [aboveRows, width] : blockWidths) {
    if (rows > aboveRows) return width;
  }
  return leafWidth(sizeOf(type));
}

}  // namespace lazuli::detail::cuda
