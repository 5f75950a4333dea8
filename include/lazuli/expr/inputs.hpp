#pragma once

#include "lazuli/core/operand.hpp"
#include "lazuli/expr/form.hpp"
#include "lazuli/expr/statements.hpp"

// The inputs of a form, on the stack. They are plain arrays that are indexed by constants once everything is inlined,
// so that the compiler keeps them in registers.
// NOLINTBEGIN(modernize-avoid-c-arrays)

namespace lazuli::detail {

constexpr int atLeastOne(int count) { return count > 0 ? count : 1; }

/// Where a tree writes its next inputs.
struct Cursor {
  Operand* leaf;
  ScalarSlot* scalar;
  IndexMap* map;
};

/// A tree's inputs, wherever they lie.
template <int Leaves, int Scalars, int Maps>
struct Arguments {
  Operand leaves[atLeastOne(Leaves)];
  ScalarSlot scalars[atLeastOne(Scalars)];
  IndexMap maps[atLeastOne(Maps)];
  Index rows;
  Index cols;

  template <class... Nodes>
  LAZULI_INLINE explicit Arguments(const Window& window, const Nodes&... nodes) : rows(window.rows), cols(window.cols) {
    Cursor cursor{leaves, scalars, maps};
    (nodes.collect(cursor, window), ...);
  }

  /// Tells the optimiser that every leaf has a storage, as the leaves of dynamic matrices do unless they are empty.
  LAZULI_INLINE void assumeStorage() const {
    LAZULI_UNROLL
    for (int k = 0; k < Leaves; ++k) {
      if (leaves[k].storage == nullptr) __builtin_unreachable();
    }
  }

  LAZULI_INLINE bool readable() const {
    bool all = true;
    LAZULI_UNROLL
    for (int k = 0; k < Leaves; ++k) all = all && leaves[k].readable();
    return all;
  }

  /// Whether writing `to`, element after element, could change a leaf before it is read.
  LAZULI_INLINE bool disturbedBy(const Operand& to, bool readsEachOnce = Maps == 0) const {
    bool any = false;
    LAZULI_UNROLL
    for (int k = 0; k < Leaves; ++k)
      any = any || (!(readsEachOnce && leaves[k].coincides(to)) && overlap(leaves[k], to));
    return any;
  }

  LAZULI_INLINE bool allFlat() const {
    bool all = Maps == 0;
    LAZULI_UNROLL
    for (int k = 0; k < Leaves; ++k) all = all && leaves[k].isFlat();
    return all;
  }

  LAZULI_INLINE bool allUnitStride() const {
    bool all = Maps == 0;
    LAZULI_UNROLL
    for (int k = 0; k < Leaves; ++k) all = all && leaves[k].rowStride == 1;
    return all;
  }

  Tree tree(const Program& program) const { return {program, leaves, scalars, maps, rows, cols}; }
};

template <class Form>
using ArgumentsFor = Arguments<Form::counts.leaves, Form::counts.scalars, Form::counts.maps>;

/// Inputs on the host, with any strides.
template <int Leaves, int Scalars, int Maps>
struct StridedInputs {
  static constexpr bool gathered = false;

  const void* first[atLeastOne(Leaves)];
  Index rowStrides[atLeastOne(Leaves)];
  Index colStrides[atLeastOne(Leaves)];
  ScalarSlot scalars[atLeastOne(Scalars)];
  IndexMap maps[atLeastOne(Maps)];

  LAZULI_INLINE explicit StridedInputs(const Arguments<Leaves, Scalars, Maps>& arguments) {
    LAZULI_UNROLL
    for (int k = 0; k < Leaves; ++k) {
      first[k] = arguments.leaves[k].host();
      rowStrides[k] = arguments.leaves[k].rowStride;
      colStrides[k] = arguments.leaves[k].colStride;
    }
    LAZULI_UNROLL
    for (int k = 0; k < Scalars; ++k) scalars[k] = arguments.scalars[k];
    LAZULI_UNROLL
    for (int k = 0; k < Maps; ++k) maps[k] = arguments.maps[k];
  }

  template <class T>
  LAZULI_INLINE const T* element(int leaf, Position p) const {
    return static_cast<const T*>(first[leaf]) + (p.row * rowStrides[leaf] + p.col * colStrides[leaf]);
  }

  /// For leaves that all have a row stride of 1.
  LAZULI_INLINE Tile tile(Index rows, Index cols) const { return {first, colStrides, scalars, rows, cols}; }
};

/// A tile's inputs, whose index maps have been applied already.
template <int Leaves>
struct TileInputs {
  static constexpr bool gathered = true;

  const void* first[atLeastOne(Leaves)];
  Index strides[atLeastOne(Leaves)];
  const ScalarSlot* scalars;

  LAZULI_INLINE explicit TileInputs(const Tile& tile) : scalars(tile.scalars) {
    LAZULI_UNROLL
    for (int k = 0; k < Leaves; ++k) {
      first[k] = tile.leaves[k];
      strides[k] = tile.strides[k];
    }
  }

  template <class T>
  LAZULI_INLINE const T* element(int leaf, Position p) const {
    return static_cast<const T*>(first[leaf]) + (p.row + p.col * strides[leaf]);
  }
};

template <class Form>
using TileInputsFor = TileInputs<Form::counts.leaves>;

/// Columns shorter than this are not worth starting a vector loop for.
inline constexpr Index shortestVectorRun = 8;

}  // namespace lazuli::detail

// NOLINTEND(modernize-avoid-c-arrays)
