#pragma once

#include <algorithm>
#include <span>
#include <utility>

#include "backend/view.hpp"
#include "lazuli/expr/program.hpp"
#include "lazuli/portable/index_map.hpp"

namespace lazuli::detail {

using lazuli_portable::IndexMap;
using lazuli_portable::MapKind;
using lazuli_portable::Position;

/// An element-wise program over one backend's memory. The backend may turn or flatten it in place.
struct Formula {
  static constexpr int noMap = -1;

  struct Leaf {
    View view;  ///< With no data for an Offset.
    int map;    ///< The innermost map that its indices pass through.
  };
  struct Map {
    IndexMap indices;
    int outer;
  };

  Program program;
  std::span<Leaf> leaves;
  std::span<Map> maps;
  const ScalarSlot* scalars;
  Index rows;
  Index cols;

  void transpose() {
    std::swap(rows, cols);
    for (Leaf& leaf : leaves) {
      if (leaf.map == noMap) leaf.view = leaf.view.transposed();
    }
    for (Map& map : maps) {
      if (map.outer == noMap) map.indices.window = map.indices.window.transposed();
    }
  }

  /// Makes it one column, if every leaf is gapless.
  bool flatten() {
    if (!maps.empty() || !std::ranges::all_of(leaves, [](const Leaf& leaf) { return leaf.view.isFlat(); }))
      return false;
    rows *= std::exchange(cols, 1);
    for (Leaf& leaf : leaves) leaf.view = View::columnMajor(leaf.view.data, leaf.view.type, rows, 1);
    return true;
  }

  /// How many of the full-sized leaves run across, or down.
  Index countRunning(bool across) const {
    return std::ranges::count_if(leaves, [&](const Leaf& leaf) {
      return leaf.map == noMap && leaf.view.rowStride != 0 && leaf.view.colStride != 0 &&
             leaf.view.runsAcross() == across;
    });
  }

  /// Turns it, and its destination, so that the destination runs down; and flattens both if it can.
  bool orientForAssignment(View& to) {
    if (to.runsAcross()) {
      transpose();
      to = to.transposed();
    }
    if (!to.isFlat() || !flatten()) return false;
    to = View::columnMajor(to.data, to.type, rows, 1);
    return true;
  }
};

/// A reduction of a formula, turned so that most of its leaves run down.
struct OrientedReduction {
  Reduce each;
  Numbering numbering;
  Index length;  ///< Elements for each result.
  bool flat = false;

  /// `wanted` is Everything or EachColumn.
  OrientedReduction(Formula& formula, Reduce wanted, bool numbered)
      : each(wanted),
        numbering{0, 1, wanted == Reduce::Everything ? formula.rows : 0},
        length(wanted == Reduce::Everything ? formula.rows * formula.cols : formula.rows) {
    const bool turn =
        formula.rows == 1 || (formula.cols > 1 && formula.countRunning(true) > formula.countRunning(false));
    if (turn) {
      formula.transpose();
      std::swap(numbering.down, numbering.across);
      if (each == Reduce::EachColumn) each = Reduce::EachRow;
    }
    if (each == Reduce::Everything && !(turn && numbered)) flat = formula.flatten();
  }
};

}  // namespace lazuli::detail
