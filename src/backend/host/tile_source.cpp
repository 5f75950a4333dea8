#include "backend/host/tile_source.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "backend/host/movement.hpp"

namespace lazuli::detail::host {
namespace {

template <MapKind kind>
void applyMap(const IndexMap map, std::span<Position> positions) {
  for (Position& p : positions) p = lazuli_portable::divided<kind>(map.window(p), map.extent);
}

}  // namespace

TileSource::TileSource(const Formula& formula, bool bufferedResult)
    : formula_(formula), first_(formula.leaves.size()), strides_(formula.leaves.size()) {
  for (std::size_t k = 0; k < formula.leaves.size(); ++k) {
    first_.add();
    strides_.add();
  }
  if (bufferedResult || std::ranges::any_of(formula.leaves, isGathered)) {
    buffers_ = Scratch(hostBackend(), std::ssize(formula.leaves) * bufferBytes + bufferBytes);
  }
}

Index TileSource::leastWidth(const Formula& formula) {
  return formula.cols > 1 && formula.countRunning(true) > 0 ? 16 : 1;
}

Grid TileSource::tasks(const Formula& formula) {
  const Index elements = std::max(taskElements / (1 + formula.program.counts.cost / 16), 4 * tileElements);
  return Grid::of(Window::whole(formula.rows, formula.cols), elements, leastWidth(formula));
}

Grid TileSource::tiles(const Window& task) const {
  return buffers_.get() == nullptr ? Grid{task, task.rows, task.cols}
                                   : Grid::of(task, tileElements, leastWidth(formula_));
}

Tile TileSource::load(const Window& tile) {
  for (std::size_t k = 0; k < formula_.leaves.size(); ++k) {
    const Formula::Leaf& leaf = formula_.leaves[k];
    if (leaf.map != Formula::noMap) {
      gatherMapped(leaf, tile, buffer(k));
      first_[k] = buffer(k);
      strides_[k] = tile.rows;
      continue;
    }
    View part = leaf.view.block(tile.origin.row, tile.origin.col, tile.rows, tile.cols);
    if (isGathered(leaf)) {
      const bool oneColumn = part.colStride == 0;
      const View packed{buffer(k), part.type, part.rows, oneColumn ? 1 : part.cols, 1, oneColumn ? 0 : part.rows};
      copyBlock(packed, part);
      part = packed;
    }
    first_[k] = part.data;
    strides_[k] = part.colStride;
  }
  return {first_.begin(), strides_.begin(), formula_.scalars, tile.rows, tile.cols};
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as maps are nested
void TileSource::mapPositions(int map, std::span<Position> positions) const {
  const auto& [indices, outer] = formula_.maps[asSize(map)];
  if (outer != Formula::noMap) mapPositions(outer, positions);
  switch (indices.kind) {
    case MapKind::Affine: return applyMap<MapKind::Affine>(indices, positions);
    case MapKind::Repeat: return applyMap<MapKind::Repeat>(indices, positions);
    case MapKind::Stretch: return applyMap<MapKind::Stretch>(indices, positions);
    case MapKind::Reshape: return applyMap<MapKind::Reshape>(indices, positions);
  }
}

void TileSource::gatherMapped(const Formula::Leaf& leaf, const Window& tile, void* to) const {
  std::array<Position, tileElements> room;
  const std::span positions(room.data(), asSize(tile.rows * tile.cols));
  Position* next = room.data();
  for (Index j = 0; j < tile.cols; ++j) {
    for (Index i = 0; i < tile.rows; ++i) *next++ = {tile.origin.row + i, tile.origin.col + j};
  }
  mapPositions(leaf.map, positions);
  if (leaf.view.data == nullptr) {
    std::ranges::transform(positions, static_cast<Index*>(to), [](Position p) { return p.row - p.col; });
    return;
  }
  withScalarType(leaf.view.type, [&]<class T>() {
    std::ranges::transform(positions, static_cast<T*>(to),
                           [view = leaf.view](Position p) { return view.at<T>(p.row, p.col); });
  });
}

}  // namespace lazuli::detail::host
