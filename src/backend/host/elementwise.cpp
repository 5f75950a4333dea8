#include "backend/host/elementwise.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <cstddef>

#include "backend/host/movement.hpp"
#include "backend/host/tile_source.hpp"

namespace lazuli::detail::host {
namespace {

/// Results are found in blocks of at most this many, so that their states stay in the cache.
constexpr Index blockResults = 1024;

/// A reduction cut into blocks of results, each of whose elements are cut into segments. A task is one segment of one
/// block, and a block's segments are merged in order.
class BlockedReduction {
 public:
  BlockedReduction(const View& to, Formula& formula, Reduce each, const Reduction& reduction)
      : to_(to),
        formula_(formula),
        reduction_(reduction),
        oriented_(formula, each, reduction.numbered),
        tasks_(TileSource::tasks(formula)) {
    if (oriented_.each == Reduce::EachColumn) tasks_.width = std::min(tasks_.width, blockResults);
    if (oriented_.each == Reduce::EachRow) {
      tasks_.width = std::max<Index>(tasks_.width * tasks_.height / std::min(tasks_.height, blockResults), 128);
      tasks_.height = std::min(tasks_.height, blockResults);
    }
    tasks_ = tasks_.evened();
  }

  void run() {
    const bool everything = oriented_.each == Reduce::Everything;
    const Index results = everything ? 1 : to_.rows;
    const Index down = tasks_.down();
    const Index segments = everything ? tasks_.count() : (ofRows() ? tasks_.across() : down);
    if (segments == 1) return tasks_.forEachInParallel([&](const Window& task) { finishAlone(task); });

    const Scratch partials(hostBackend(), segments * results * reduction_.stateBytes);
    parallelFor(tasks_.count(), [&](Index index, int /*worker*/) {
      const Window task = tasks_.block(index % down, index / down);
      const Index segment = everything ? index : (ofRows() ? index / down : index % down);
      TileSource source(formula_, false);
      fold(source, task, stateAt(partials.get(), segment * results + firstResult(task)));
    });
    for (Index segment = 1; segment < segments; ++segment) {
      reduction_.merge(partials.get(), stateAt(partials.get(), segment * results), results);
    }
    reduction_.finish(partials.get(), results, oriented_.length, to_.data, to_.rowStride);
  }

 private:
  bool ofRows() const { return oriented_.each == Reduce::EachRow; }
  bool ofColumns() const { return oriented_.each == Reduce::EachColumn; }
  Index firstResult(const Window& w) const { return (ofRows() ? w.origin.row : 0) + (ofColumns() ? w.origin.col : 0); }
  Index resultCount(const Window& w) const { return (ofRows() ? w.rows : 1) * (ofColumns() ? w.cols : 1); }
  void* stateAt(void* states, Index index) const {
    return static_cast<std::byte*>(states) + index * reduction_.stateBytes;
  }

  void* resultAt(const Window& w) const { return to_.block(firstResult(w), 0, 1, 1).data; }

  void foldTile(TileSource& source, const Window& tile, const FoldTarget& target) {
    Numbering numbering = oriented_.numbering;
    numbering.first = tile.origin.row * numbering.down + tile.origin.col * numbering.across;
    if (reduction_.fold(source.load(tile), oriented_.each, numbering, target)) settled_ = true;
  }

  void fold(TileSource& source, const Window& task, void* states) {
    reduction_.start(states, resultCount(task));
    source.tiles(task).forEach([&](const Window& tile) {
      if (settled_.load(std::memory_order_relaxed)) return;
      foldTile(source, tile, {stateAt(states, firstResult(tile) - firstResult(task))});
    });
  }

  /// For a task that has all the elements of its results. Where each of its tiles has too, no state is stored.
  void finishAlone(const Window& task) {
    TileSource source(formula_, false);
    const Grid tiles = source.tiles(task);
    if ((ofColumns() && tiles.down() == 1) || (ofRows() && tiles.across() == 1 && task.cols <= 16)) {
      tiles.forEach([&](const Window& tile) { foldTile(source, tile, {nullptr, resultAt(tile), to_.rowStride}); });
      return;
    }
    alignas(ScalarSlot) std::array<std::byte, blockResults * Reduction::maxStateBytes> states;
    fold(source, task, states.data());
    reduction_.finish(states.data(), resultCount(task), oriented_.length, resultAt(task), to_.rowStride);
  }

  const View& to_;
  const Formula& formula_;
  const Reduction& reduction_;
  OrientedReduction oriented_;
  Grid tasks_;
  std::atomic<bool> settled_{false};
};

}  // namespace

void assign(View to, Formula& formula, StoreTile store) {
  formula.orientForAssignment(to);
  const bool buffered = to.rowStride != 1 && to.rows > 1;
  TileSource::tasks(formula).evened().forEachInParallel([&](const Window& task) {
    TileSource source(formula, buffered);
    source.tiles(task).forEach([&](const Window& tile) {
      const View part = to.block(tile.origin.row, tile.origin.col, tile.rows, tile.cols);
      if (!buffered) return store(source.load(tile), part.data, part.colStride);
      store(source.load(tile), source.resultBuffer(), tile.rows);
      copyBlock(part, View::columnMajor(source.resultBuffer(), to.type, tile.rows, tile.cols));
    });
  });
}

void reduce(const View& to, Formula& formula, Reduce each, const Reduction& reduction) {
  BlockedReduction(to, formula, each, reduction).run();
}

}  // namespace lazuli::detail::host
