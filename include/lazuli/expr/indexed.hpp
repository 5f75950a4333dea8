#pragma once

#include <utility>

#include "lazuli/expr/elements.hpp"

// Rows and columns picked by lists of their numbers.

namespace lazuli::detail {

/// A checked copy of a list of row or column numbers.
using IndexList = Strided<Shape<Index, Dynamic, 1>, Backing::Storage, true, StorageOwner>;

/// `fill(numbers)` writes the list on the host.
inline IndexList indexList(Index count, Index extent, FunctionRef<void(Index*)> fill) {
  StorageOwner owner = makeIndexList(count, extent, fill);
  return {{owner.get(), nullptr, 0, count, 1, 1, count, ScalarType::Int64}, std::move(owner)};
}

/// Stands for all the rows, or all the columns.
inline IndexList everyIndex() { return {{nullptr, nullptr, 0, 0, 1, 1, 0, ScalarType::Int64}, {}}; }

template <bool picksRows, bool picksCols, class N>
struct Indexed {
  using Shape = detail::Shape<ScalarOf<N>, picksRows ? Dynamic : N::Shape::rows, picksCols ? Dynamic : N::Shape::cols,
                              N::Shape::rowMajor>;
  static constexpr Facts facts = Facts::ofComputed();

  N inner;
  IndexList rowList;
  IndexList colList;
  Position innerShape{inner.rows(), inner.cols()};

  Index rows() const { return picksRows ? rowList.rows() : innerShape.row; }
  Index cols() const { return picksCols ? colList.rows() : innerShape.col; }

  void evalTo(const Operand& to) const {
    requireUnchanged(inner, innerShape);
    gatherOperand(to, direct(inner).operand(), {rowList.operand(), colList.operand()});
  }

  Position sourceOf(Position p) const {
    requireUnchanged(inner, innerShape);
    return {picksRows ? valueAt(rowList, {p.row, 0}) : p.row, picksCols ? valueAt(colList, {p.col, 0}) : p.col};
  }

  template <class From>
    requires(N::facts.direct)
  void assignFrom(const From& from) const {
    requireUnchanged(inner, innerShape);
    scatterOperand(inner.operand(), direct(cast<ScalarOf<N>>(from)).operand(), {rowList.operand(), colList.operand()});
  }
};

}  // namespace lazuli::detail
