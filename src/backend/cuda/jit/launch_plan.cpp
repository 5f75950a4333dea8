#include "backend/cuda/jit/launch_plan.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <limits>
#include <utility>

#include "support/numbers.hpp"

namespace lazuli::detail::cuda {
namespace {

using lazuli_portable::blockThreads;
using lazuli_portable::tileLanes;

Index powerOfTwoAtMost(Index value) { return static_cast<Index>(std::bit_floor(asSize(std::max<Index>(value, 1)))); }
Index powerOfTwoAtLeast(Index value) { return static_cast<Index>(std::bit_ceil(asSize(value))); }

bool runsBothWays(const Formula& formula) {
  return formula.rows >= tileLanes && formula.cols >= tileLanes && formula.countRunning(true) > 0;
}

struct BlockShape {
  Index lanes;
  Index width;
};

/// For reducing columns. A thread should have a whole batch to load, and few threads be idle.
BlockShape blockShape(const Formula& formula, Index batch, bool columnsAreNeighbours) {
  if (!columnsAreNeighbours) {
    const bool veryLong = formula.rows >= 16 * batch * blockThreads;
    const Index busyLanes = veryLong ? blockThreads : std::min<Index>(divideUp(formula.rows, batch), 64);
    const Index lanes = std::max(busyLanes, blockThreads / powerOfTwoAtLeast(formula.cols));
    return {lanes, blockThreads / lanes};
  }
  const Index widest = blockThreads / std::min<Index>(powerOfTwoAtMost(formula.rows / batch), 4);
  const Index groups = divideUp(formula.cols, widest);
  const Index width = groups > 8 ? widest : divideUp(formula.cols, groups);
  return {blockThreads / width, width};
}

}  // namespace

void KernelArguments::append(const void* from, std::size_t count) {
  if (size_ + count > bytes_.size())
    throw Error("the expression has too many operands for one kernel; eval() a part of it");
  std::memcpy(bytes_.data() + size_, from, count);
  size_ += count;
}

void KernelArguments::appendOperands(const Formula& formula, const View& result) {
  const auto appendView = [&](const View& view) {
    const lazuli_portable::KernelOperand operand{view.data, view.rowStride, view.colStride};
    append(&operand, sizeof(operand));
  };
  appendView(result);
  for (const Formula::Leaf& leaf : formula.leaves) appendView(leaf.view);
  for (const Formula::Map& map : formula.maps) append(&map.indices, sizeof(map.indices));
}

AssignPlan::AssignPlan(View& to, Formula& formula) : spec{formula, Walk::Flat} {
  if (!formula.orientForAssignment(to)) {
    // A column's last strip is partly idle, which matters little once there are many.
    const bool longColumns = to.rows >= Index{4} * blockThreads * spec.batch();
    spec.walk = longColumns ? Walk::Strips : Walk::Columns;
    if (runsBothWays(formula)) spec.walk = Walk::Tiles;
  }
  const bool tiled = spec.walk == Walk::Tiles || spec.walk == Walk::Strips;
  const Index lanes = lanesOf(spec.walk);
  const Index tilesDown = divideUp(tiled ? to.rows : to.size(), lanes * spec.batch());
  geometry = {to.rows, to.cols, std::numeric_limits<unsigned long>::max() / asSize(tiled ? tilesDown : to.rows),
              tilesDown};
  blocks = tilesDown * (tiled ? divideUp(to.cols, blockThreads / lanes) : 1);
}

ReducePlan::ReducePlan(Formula& formula, Reduce each, const Reduction& reduction, Index mostBlocks)
    : spec{formula, Walk::Columns, reduction.reducer, each == Reduce::Everything} {
  OrientedReduction oriented(formula, each, reduction.numbered);
  if (oriented.flat) spec.walk = Walk::Flat;
  const bool mixed = runsBothWays(formula);
  // The kernel always reduces columns, and lays its threads along whichever way memory runs.
  const bool across = oriented.each == Reduce::EachRow;
  if (across) {
    formula.transpose();
    std::swap(oriented.numbering.down, oriented.numbering.across);
  }
  spec.shortRuns = formula.rows <= 4;
  const Index batch = spec.batch();
  const auto [lanes, width] =
      mixed ? BlockShape{tileLanes, blockThreads / tileLanes} : blockShape(formula, batch, across);
  const Index groups = std::max<Index>(divideUp(formula.cols, width), 1);
  const Index stride = lanes * batch;
  // One block merges a group's segments alone, so there are not many more of them than it has lanes to read them.
  const Index quickToMerge = spec.everything ? mostBlocks : 32 * lanes * groups;
  const Index wantedBlocks = std::clamp(quickToMerge, mostBlocks / 3, mostBlocks);
  const Index wantedSegments = std::max<Index>(wantedBlocks / groups, 1);
  const Index segmentRows = std::max(roundUp(divideUp(formula.rows, wantedSegments), stride), 4 * stride);
  const Index segments = divideUp(formula.rows, segmentRows);
  geometry = {formula.rows,
              formula.cols,
              groups,
              segments,
              segmentRows,
              oriented.numbering.down,
              oriented.numbering.across,
              oriented.length,
              nullptr,
              nullptr,
              static_cast<int>(lanes),
              static_cast<int>(width),
              !across || mixed ? 1 : 0};
  blocks = std::min(groups * segments, spec.everything ? mostBlocks : 4 * mostBlocks);
  const Index shares = spec.everything ? blocks : segments;
  partialBytes = shares > 1 ? shares * (spec.everything ? 1 : formula.cols) * reduction.stateBytes : 0;
}

}  // namespace lazuli::detail::cuda
