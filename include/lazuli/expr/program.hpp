#pragma once

#include <cstdint>

#include "lazuli/core/scalar.hpp"
#include "lazuli/expr/op_table.hpp"

// An element-wise tree as the compiled library sees it: a constant description, and thunks that run it on the host.

namespace lazuli::detail {

#define LAZULI_OP_NAME(Name, ...) Name,
enum class Op : std::uint8_t {
  Leaf,      ///< The next operand's element.
  Offset,    ///< row - col. It takes the next operand's place, though it reads no memory.
  Constant,  ///< The next scalar.
  Enter,     ///< Until the matching Leave, indices pass through the next index map.
  Leave,
  LAZULI_ARRAY_FUNCTIONS(LAZULI_OP_NAME) LAZULI_OPERATORS(LAZULI_OP_NAME)
};
#undef LAZULI_OP_NAME

struct Node {
  Op op;
  ScalarType type;
};

struct Counts {
  int nodes = 0;
  int leaves = 0;
  int scalars = 0;
  int maps = 0;
  int cost = 0;  ///< Of one element, in additions.

  /// How many elements of the cheapest statement take as long as one of this.
  constexpr Index weight() const { return 1 + cost / 4; }

  constexpr Counts operator+(const Counts& other) const {
    return {nodes + other.nodes, leaves + other.leaves, scalars + other.scalars, maps + other.maps, cost + other.cost};
  }
};

/// Nodes in postfix order.
struct Program {
  const Node* nodes;
  Counts counts;

  ScalarType type() const { return nodes[counts.nodes - 1].type; }
};

/// Larger trees are split, so that a kernel's arguments fit in the 4 KiB that every GPU allows.
inline constexpr int maxProgramInputs = 48;

/// A rectangle of host elements: for each leaf, columns of adjacent elements, `strides[leaf]` elements apart.
struct Tile {
  const void* const* leaves;
  const Index* strides;
  const ScalarSlot* scalars;
  Index rows;
  Index cols;
};

/// Evaluates a tile into columns of adjacent elements, `stride` elements apart.
using StoreTile = void (*)(const Tile& tile, void* to, Index stride);

/// What a reduction gives one result for.
enum class Reduce : std::uint8_t { Everything, EachColumn, EachRow };

/// Numbers elements for the reducers that locate one: (i, j) is `first + i * down + j * across`.
struct Numbering {
  Index first;
  Index down;
  Index across;
};

/// Where a tile's reduction goes: into states, or if there are none, as finished results. The tile must then hold
/// all the elements of each result.
struct FoldTarget {
  static constexpr Index mostFinishedColumns = 128;  ///< Of a tile whose rows are finished.

  void* states;
  void* results = nullptr;
  Index stride = 0;
};

/// A reducer of portable/reducers.hpp applied to a program.
struct Reduction {
  static constexpr Index maxStateBytes = 24;

  const char* reducer;  ///< The reducer's type as source text, with T for the scalar type.
  bool numbered;        ///< It uses the numbers of the elements.
  Index stateBytes;
  void (*start)(void* states, Index count);
  void (*merge)(void* into, const void* from, Index count);
  void (*finish)(const void* states, Index count, Index elements, void* to, Index stride);
  /// Merges a tile into one state, a state a column, or a state a row. Returns whether the one state is now settled.
  bool (*fold)(const Tile& tile, Reduce each, const Numbering& numbering, const FoldTarget& target);
};

}  // namespace lazuli::detail
