#pragma once

namespace lazuli_portable {

using Index = long;

struct Position {
  Index row;
  Index col;
};

/// A rows x cols view of another matrix, whose (i, j) is that one's `origin + i * down + j * across`.
/// Blocks, transposes, diagonals, reversals and broadcasts are all windows.
struct Window {
  Index rows;
  Index cols;
  Position origin;
  Position down;
  Position across;

  static constexpr Window block(Index row, Index col, Index rows, Index cols) {
    return {rows, cols, {row, col}, {1, 0}, {0, 1}};
  }
  static constexpr Window whole(Index rows, Index cols) { return block(0, 0, rows, cols); }

  constexpr Window transposed() const { return {cols, rows, origin, across, down}; }

  constexpr Position step(Position p) const {
    return {p.row * down.row + p.col * across.row, p.row * down.col + p.col * across.col};
  }

  constexpr Position operator()(Position p) const {
    const Position moved = step(p);
    return {origin.row + moved.row, origin.col + moved.col};
  }

  /// The window that `outer`, taken of this one, is of the source.
  constexpr Window then(const Window& outer) const {
    return {outer.rows, outer.cols, (*this)(outer.origin), step(outer.down), step(outer.across)};
  }
};

enum class MapKind : unsigned char {
  Affine,   ///< The window alone.
  Repeat,   ///< Tiles of the source, whose shape is `extent`.
  Stretch,  ///< Each element of the source covers `extent` elements.
  Reshape,  ///< Column after column, from a source of `extent.row` rows into `extent.col` rows.
};

/// A change of indices that strides cannot express: a window, and then a division.
struct IndexMap {
  Window window;
  Position extent;
  MapKind kind;
};

/// Skips the division where it can, which is always for a vector that is repeated sideways.
constexpr Index wrapped(Index index, Index period) {
  if (period == 1) return 0;
  return index < period ? index : index % period;
}

template <MapKind kind>
constexpr Position divided(Position p, Position extent) {
  if constexpr (kind == MapKind::Repeat) {
    return {wrapped(p.row, extent.row), wrapped(p.col, extent.col)};
  } else if constexpr (kind == MapKind::Stretch) {
    return {p.row / extent.row, p.col / extent.col};
  } else if constexpr (kind == MapKind::Reshape) {
    const Index linear = p.row + p.col * extent.col;
    return {linear % extent.row, linear / extent.row};
  } else {
    return p;
  }
}

}  // namespace lazuli_portable
