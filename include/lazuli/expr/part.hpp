#pragma once

#include <algorithm>
#include <cstdint>

#include "lazuli/expr/node.hpp"

// Taking a window of a node. Windows are pushed towards the leaves, where they become strides.

namespace lazuli::detail {

enum class PartKind : std::uint8_t { Block, Transpose, Diagonal, Broadcast, Other };

/// A window, with what is known of it at compile time.
template <PartKind Kind, int Rows, int Cols>
struct Part {
  static constexpr PartKind kind = Kind;
  template <class S>
  using ShapeOf = Shape<typename S::Scalar, Rows, Cols, S::rowMajor != (Kind == PartKind::Transpose)>;

  Window window;

  LAZULI_INLINE Index rows() const { return sizeOr<Rows>(window.rows); }
  LAZULI_INLINE Index cols() const { return sizeOr<Cols>(window.cols); }
};

template <class N, class P>
struct Windowed;

template <class N, class P>
LAZULI_INLINE auto windowed(const N& node, const P& part) {
  return Windowed<N, P>{node, part, {node.rows(), node.cols()}};
}

template <class N, class P>
LAZULI_INLINE auto through(const N& node, const P& part) {
  if constexpr (requires { node.through(part); }) {
    return node.through(part);
  } else {
    return windowed(node, part);
  }
}

/// A window of a node that has no better way to take one.
template <class N, class P>
struct Windowed {
  using Shape = typename P::template ShapeOf<typename N::Shape>;
  static constexpr Facts facts{
      .backing = N::facts.backing, .direct = N::facts.direct, .pending = N::facts.pending, .inputs = N::facts.inputs};

  N inner;
  P part;
  Position innerShape;

  LAZULI_INLINE Index rows() const { return part.rows(); }
  LAZULI_INLINE Index cols() const { return part.cols(); }
  LAZULI_INLINE Operand operand() const { return inner.operand().through(part.window); }

  LAZULI_INLINE void collect(Cursor& cursor, const Window& window) const {
    requireUnchanged(inner, innerShape);
    inner.collect(cursor, part.window.then(window));
  }

  LAZULI_INLINE auto prepared() const {
    requireUnchanged(inner, innerShape);
    return through(fusable(inner), part);
  }
};

/// The form of a node that is not pending.
template <class N>
struct FormFor {
  using Type = typename N::Form;
};
template <class N>
using FormOf = typename FormFor<N>::Type;
template <class N, class P>
struct FormFor<Windowed<N, P>> : FormFor<N> {};

template <class N>
LAZULI_INLINE auto transposed(const N& node) {
  using S = typename N::Shape;
  return through(node,
                 Part<PartKind::Transpose, S::cols, S::rows>{Window::whole(node.rows(), node.cols()).transposed()});
}

template <bool condition, class N>
LAZULI_INLINE decltype(auto) transposedIf(N&& node) {
  if constexpr (condition) {
    return transposed(node);
  } else {
    return unchanged(std::forward<N>(node));
  }
}

template <class N>
LAZULI_INLINE auto asColumn(const N& node) {
  static_assert(N::Shape::isVector, "lazuli: this operation needs a vector type");
  return transposedIf<N::Shape::isRow>(node);
}

/// Vectors are turned to fit the shape that they are assigned to, as in Eigen.
template <class S, class N>
LAZULI_INLINE decltype(auto) orientedLike(N&& node) {
  using From = typename std::remove_cvref_t<N>::Shape;
  return transposedIf < S::isVector && From::isVector && S::size != 1 && From::size != 1 &&
         S::isRow != From::isRow > (std::forward<N>(node));
}

template <int Rows, int Cols, class N>
LAZULI_INLINE auto block(const N& node, Index row, Index col, Index rows, Index cols) {
  requireInside("block", row, col, rows, cols, node.rows(), node.cols());
  if (sizeOr<Rows>(rows) != rows || sizeOr<Cols>(cols) != cols) {
    throwMismatch("block of a fixed size", sizeOr<Rows>(rows), sizeOr<Cols>(cols), rows, cols);
  }
  return through(node, Part<PartKind::Block, Rows, Cols>{Window::block(row, col, rows, cols)});
}

template <int Rows, class N>
LAZULI_INLINE auto rowRange(const N& node, Index first, Index count) {
  return block<Rows, N::Shape::cols>(node, first, 0, count, node.cols());
}

template <int Cols, class N>
LAZULI_INLINE auto colRange(const N& node, Index first, Index count) {
  return block<N::Shape::rows, Cols>(node, 0, first, node.rows(), count);
}

template <int Size, class N>
LAZULI_INLINE auto segment(const N& node, Index first, Index count) {
  static_assert(N::Shape::isVector, "lazuli: head, tail and segment need a vector type");
  if constexpr (N::Shape::isRow) {
    return colRange<Size>(node, first, count);
  } else {
    return rowRange<Size>(node, first, count);
  }
}

/// Diagonal `index` counts upwards from the main one. It is Dynamic where only `offset` tells.
template <int index, class N>
LAZULI_INLINE auto diagonal(const N& node, Index offset) {
  using S = typename N::Shape;
  constexpr int size = S::isFixed && index != Eigen::DynamicIndex
                           ? std::min(S::rows - std::max(-index, 0), S::cols - std::max(index, 0))
                           : Dynamic;
  const Position first{std::max<Index>(-offset, 0), std::max<Index>(offset, 0)};
  requireInside("diagonal", first.row, first.col, 0, 0, node.rows(), node.cols());
  const Index length = std::min(node.rows() - first.row, node.cols() - first.col);
  return through(node, Part<PartKind::Diagonal, size, 1>{{length, 1, first, {1, 1}, {0, 0}}});
}

template <bool rows, bool cols, class N>
LAZULI_INLINE auto reversed(const N& node) {
  const Position first{rows ? node.rows() - 1 : 0, cols ? node.cols() - 1 : 0};
  return through(node, Part<PartKind::Other, N::Shape::rows, N::Shape::cols>{
                           {node.rows(), node.cols(), first, {rows ? -1 : 1, 0}, {0, cols ? -1 : 1}}});
}

/// A column, repeated as every column of a matrix.
template <int Cols, class N>
LAZULI_INLINE auto asEveryColumn(const N& column, Index cols) {
  return through(column,
                 Part<PartKind::Broadcast, N::Shape::rows, Cols>{{column.rows(), cols, {0, 0}, {1, 0}, {0, 0}}});
}

/// A column, repeated as every row of a matrix.
template <int Rows, class N>
LAZULI_INLINE auto asEveryRow(const N& column, Index rows) {
  return through(column,
                 Part<PartKind::Broadcast, Rows, N::Shape::rows>{{rows, column.rows(), {0, 0}, {0, 0}, {1, 0}}});
}

}  // namespace lazuli::detail
