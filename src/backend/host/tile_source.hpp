#pragma once

#include <cstddef>
#include <span>

#include "backend/backend.hpp"
#include "backend/host/tasks.hpp"
#include "support/small_array.hpp"

namespace lazuli::detail::host {

/// Gives a formula's leaves to its thunk as columns of adjacent elements, gathering those that are not into buffers
/// that stay in the cache. One serves one task on one thread.
class TileSource {
 public:
  static constexpr Index tileElements = 1024;

  /// With `bufferedResult`, tiles are small enough for `resultBuffer` even if no leaf is gathered.
  TileSource(const Formula& formula, bool bufferedResult);

  /// Tasks for all the cores, which depend on the formula alone so that sums do not depend on the machine.
  static Grid tasks(const Formula& formula);

  Grid tiles(const Window& task) const;

  /// Good until the next call.
  Tile load(const Window& tile);

  void* resultBuffer() const { return buffer(formula_.leaves.size()); }

 private:
  static bool isGathered(const Formula::Leaf& leaf) {
    return leaf.map != Formula::noMap || (leaf.view.rowStride != 1 && leaf.view.rows > 1);
  }
  static Index leastWidth(const Formula& formula);

  /// A little more than a tile, so that the buffers do not all fall in the same sets of the cache.
  static constexpr Index bufferBytes = tileElements * sizeof(ScalarSlot) + 320;

  void* buffer(std::size_t index) const { return static_cast<std::byte*>(buffers_.get()) + index * bufferBytes; }
  void mapPositions(int map, std::span<Position> positions) const;
  void gatherMapped(const Formula::Leaf& leaf, const Window& tile, void* to) const;

  const Formula& formula_;
  Scratch buffers_;
  SmallArray<const void*> first_;
  SmallArray<Index> strides_;
};

}  // namespace lazuli::detail::host
