#pragma once

#include "lazuli/expr/assign.hpp"

// Nodes whose indices need a division: replicate, reshaped and the Kronecker product.

namespace lazuli::detail {

template <MapKind kind, class S, class N>
struct Remapped;

template <MapKind kind, class S, class N>
LAZULI_INLINE auto remapped(const N& node, Index rows, Index cols, Position extent) {
  return Remapped<kind, S, N>{node, {rows, cols}, {node.rows(), node.cols()}, extent};
}

template <int Rows, int Cols, class N>
LAZULI_INLINE auto reshaped(const N& node, Index rows, Index cols) {
  using From = typename N::Shape;
  using S = Shape<ScalarOf<N>, Rows, Cols>;
  requireNonNegative("reshaped", rows, cols);
  Index size = 0;
  if (__builtin_mul_overflow(rows, cols, &size) || size != node.rows() * node.cols()) {
    throwMismatch("reshaped", node.rows(), node.cols(), rows, cols);
  }
  constexpr bool evenlySpaced = From::isVector || (N::facts.flat && !From::rowMajor);
  if constexpr (evenlySpaced && requires { node.template holding<S, false>(Operand{}); }) {
    Operand whole = node.operand();
    whole.rowStride = From::isRow ? whole.colStride : whole.rowStride;
    whole.colStride = whole.rowStride * rows;
    whole.rows = rows;
    whole.cols = cols;
    return node.template holding<S, N::facts.flat>(whole);
  } else {
    return remapped<MapKind::Reshape, S>(node, rows, cols, {node.rows(), rows});
  }
}

template <MapKind kind, class S, class N>
struct Remapped {
  using Shape = S;
  static constexpr Facts facts{.backing = N::facts.backing, .pending = N::facts.pending, .inputs = N::facts.inputs + 3};

  N inner;
  Position shape;
  Position innerShape;
  Position extent;

  LAZULI_INLINE Index rows() const { return sizeOr<S::rows>(shape.row); }
  LAZULI_INLINE Index cols() const { return sizeOr<S::cols>(shape.col); }

  LAZULI_INLINE void collect(Cursor& cursor, const Window& window) const {
    requireUnchanged(inner, innerShape);
    *cursor.map++ = {window, extent, kind};
    inner.collect(cursor, Window::whole(innerShape.row, innerShape.col));
  }

  auto prepared() const {
    requireUnchanged(inner, innerShape);
    return remapped<kind, S>(fusable(inner), rows(), cols(), extent);
  }

  Position sourceOf(Position p) const
    requires(kind == MapKind::Reshape && N::facts.direct)
  {
    return lazuli_portable::divided<kind>(p, extent);
  }

  template <class From>
    requires(kind == MapKind::Reshape)
  void assignFrom(const From& from) const {
    assign(inner, reshaped<N::Shape::rows, N::Shape::cols>(from, innerShape.row, innerShape.col));
  }
};

template <MapKind kind, class S, class N>
struct FormFor<Remapped<kind, S, N>> {
  using Type = MappedForm<kind, FormOf<N>>;
};

/// `down` x `across` copies of all of a node (Repeat), or of each of its elements (Stretch).
template <MapKind kind, int Down, int Across, class N>
auto multiplied(const N& node, Index down, Index across) {
  using S =
      Shape<ScalarOf<N>, sizeProduct(N::Shape::rows, Down), sizeProduct(N::Shape::cols, Across), N::Shape::rowMajor>;
  requireNonNegative("replicate", down, across);
  Position shape{};
  Index size = 0;
  if (__builtin_mul_overflow(node.rows(), down, &shape.row) ||
      __builtin_mul_overflow(node.cols(), across, &shape.col) || __builtin_mul_overflow(shape.row, shape.col, &size)) {
    throwBadShape("replicate", "a result whose size fits in an Index", down, across);
  }
  const Position extent = kind == MapKind::Repeat ? Position{node.rows(), node.cols()} : Position{down, across};
  if constexpr (requires { requires N::cost() >= costWorthATemporary; }) {
    return remapped<kind, S>(Apart<N>{node}, shape.row, shape.col, extent);
  } else {
    return remapped<kind, S>(node, shape.row, shape.col, extent);
  }
}

template <class A, class B>
auto kronecker(const A& a, const B& b) {
  return cwise<ops::Multiply>(multiplied<MapKind::Stretch, B::Shape::rows, B::Shape::cols>(a, b.rows(), b.cols()),
                              multiplied<MapKind::Repeat, A::Shape::rows, A::Shape::cols>(b, a.rows(), a.cols()));
}

}  // namespace lazuli::detail
