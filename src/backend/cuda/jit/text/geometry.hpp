#pragma once

#include "lazuli/portable/index_map.hpp"

// The arguments of generated kernels that the host fills in, beside the scalars and the maps.

namespace lazuli_portable {

inline constexpr int blockThreads = 256;

struct KernelOperand {
  void* data;
  Index rowStride;
  Index colStride;
};

/// How threads cover the elements of an assignment.
enum class Walk : unsigned char {
  Flat,     ///< Every operand is one gapless run.
  Columns,  ///< Down one column after another.
  Strips,   ///< The same for long columns, with each block inside one.
  Tiles,    ///< In tiles, for operands that run in different directions.
};

/// In a tile, a warp covers this many rows, and so uses whole memory sectors in both directions.
inline constexpr int tileLanes = 8;

/// Threads down a column, for Strips and Tiles.
constexpr int lanesOf(Walk walk) { return walk == Walk::Tiles ? tileLanes : blockThreads; }

struct AssignGeometry {
  Index rows;
  Index cols;
  unsigned long reciprocal;  ///< Of `rows` for Columns, and otherwise of `tilesDown`: (2^64 - 1) / it.
  Index tilesDown;
};

/// Each column is reduced. A block works on a group of columns, or on one segment of their length, with `lanes`
/// threads to a column.
struct ReduceGeometry {
  Index rows;
  Index cols;
  Index groups;
  Index segments;
  Index segmentRows;
  Index numberDown;  ///< Element (i, j) has the number i * numberDown + j * numberAcross.
  Index numberAcross;
  Index length;        ///< Elements for each result.
  void* partials;      ///< A state for each segment of each column, or for each block.
  unsigned* arrivals;  ///< For each group, the blocks that have finished. It returns to 0.
  int lanes;
  int width;          ///< Columns in a group. Threads beyond lanes * width are idle.
  int lanesAdjacent;  ///< Neighbouring threads share a column, rather than a row.
};

}  // namespace lazuli_portable
