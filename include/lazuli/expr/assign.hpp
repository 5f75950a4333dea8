#pragma once

#include <type_traits>

#include "lazuli/expr/cwise.hpp"

// Assigning a node: at once if it is small and on the host, and otherwise through the compiled library.

namespace lazuli::detail {

/// The host thunk of an element-wise statement.
template <class Form>
void storeTile(const Tile& tile, void* to, Index stride) {
  using T = typename Form::Scalar;
  const TileInputsFor<Form> inputs(tile);
  const Index rows = tile.rows;
  const Index cols = tile.cols;
  for (Index j = 0; j < cols; ++j) {
    T* column = static_cast<T*>(to) + j * stride;
    if constexpr (Form::vectorised) {
      Eigen::Map<EigenRun<T>>(column, rows) = Form::template array<Counts{}, Dynamic>(inputs, {0, j}, rows);
    } else {
      for (Index i = 0; i < rows; ++i) column[i] = Form::template value<Counts{}>(inputs, {i, j});
    }
  }
}

/// Writes `element(position)` to each element of an operand that is on the host, column after column.
template <class T, class Element>
LAZULI_INLINE void storeEach(const Operand& to, const Element& element) {
  T* first = reinterpret_cast<T*>(to.host());
  const Index rows = to.rows;
  const Index cols = to.cols;
  const Index down = to.rowStride;
  const Index across = to.colStride;
  for (Index j = 0; j < cols; ++j) {
    for (Index i = 0; i < rows; ++i) first[i * down + j * across] = element(Position{i, j});
  }
}

/// Reads all of the source before writing, so that overlap needs no check.
template <class Form, int Rows, int Cols, class Inputs>
LAZULI_INLINE void storeTiny(const Operand& to, const Inputs& inputs) {
  using T = typename Form::Scalar;
  T values[Rows * Cols];  // NOLINT(modernize-avoid-c-arrays)
  LAZULI_UNROLL
  for (int k = 0; k < Rows * Cols; ++k) values[k] = Form::template value<Counts{}>(inputs, {k % Rows, k / Rows});
  T* first = reinterpret_cast<T*>(to.host());
  LAZULI_UNROLL
  for (int k = 0; k < Rows * Cols; ++k) first[k % Rows * to.rowStride + k / Rows * to.colStride] = values[k];
}

template <class N>
LAZULI_NOINLINE void assignThroughLibrary(const Operand& to, const N& node) {
  if constexpr (requires { node.pattern(); }) {
    fillOperand(to, node.pattern());
  } else {
    const ArgumentsFor<FormOf<N>> arguments(Window::whole(node.rows(), node.cols()), node);
    assignTree(to, arguments.tree(programOf<FormOf<N>>()), storeTile<FormOf<N>>);
  }
}

/// Stores a small statement by the quickest loop that its strides allow. `flat` says that none has a gap.
template <class Form, bool flat, class Arguments>
LAZULI_INLINE void storeSmall(const Operand& to, const Arguments& arguments) {
  const StridedInputs inputs(arguments);
  if constexpr (flat) {
    storeTile<Form>(inputs.tile(to.size(), 1), to.host(), 0);
  } else {
    const bool gapless = to.isFlat() && arguments.allFlat();
    if (gapless || (to.rowStride == 1 && arguments.allUnitStride() && to.rows >= shortestVectorRun)) {
      storeTile<Form>(inputs.tile(gapless ? to.size() : to.rows, gapless ? 1 : to.cols), to.host(), to.colStride);
    } else {
      storeEach<typename Form::Scalar>(to, [&](Position p) { return Form::template value<Counts{}>(inputs, p); });
    }
  }
}

/// Whether a statement is small, and its operands are ready on the host.
template <class Form, Backing target, Backing source, class Arguments>
LAZULI_INLINE bool passesGates(const Operand& to, const Arguments& arguments) {
  if constexpr (source == Backing::Storage) arguments.assumeStorage();
  if (target == Backing::Storage && to.storage == nullptr) __builtin_unreachable();
  return withinInlineLimit(to.size() * Form::counts.weight()) && arguments.readable() && to.writable();
}

/// S and `target` are what is known of the destination.
template <class S, Facts target, class N>
LAZULI_INLINE void assignFused(const Operand& destination, const N& node) {
  using Form = FormOf<N>;
  using Known = Shape<typename S::Scalar, knownSize(S::rows, N::Shape::rows), knownSize(S::cols, N::Shape::cols)>;
  constexpr Backing source = N::facts.backing;
  constexpr bool alwaysInline = Known::isTiny && target.backing == Backing::Unmanaged && source == Backing::Unmanaged;
  constexpr bool flat = target.flat && N::facts.flat && (isFilled<N> || S::rowMajor == N::Shape::rowMajor);
  // Whole matrices in one order either are the destination or lie apart from it.
  constexpr bool undisturbed =
      Known::isTiny || (flat && target.backing == Backing::Storage && source == Backing::Storage);

  const Operand to = S::rowMajor ? destination.transposed() : destination;
  const ArgumentsFor<Form> arguments(traversal<S>(node), node);
  if constexpr (!alwaysInline) {
    if (to.size() == 0) return;
    if (!passesGates<Form, target.backing, source>(to, arguments) || (!undisturbed && arguments.disturbedBy(to)))
        [[unlikely]] {
      return assignThroughLibrary(Operand(destination), N(node));  // copies, so that the originals stay in registers
    }
  }
  if constexpr (Known::isTiny) {
    constexpr int rows = S::rowMajor ? Known::cols : Known::rows;
    storeTiny<Form, rows, Known::size / rows>(to, StridedInputs(arguments));
  } else {
    storeSmall<Form, flat>(to, arguments);
  }
}

/// Specialised by products, which can add themselves to the destination: `static bool apply(to, node)`.
template <class N>
struct Accumulation {
  static constexpr bool possible = false;
};

/// The shapes are equal.
template <class S, Facts target, class N>
LAZULI_INLINE void assignOperand(const Operand& to, const N& node) {
  using T = typename S::Scalar;
  static_assert(sizesFit(S::rows, N::Shape::rows) && sizesFit(S::cols, N::Shape::cols),
                "lazuli: assignment between different fixed sizes");
  static_assert(std::is_same_v<T, ScalarOf<N>> || std::is_same_v<RealOf<T>, ScalarOf<N>>,
                "lazuli: assignment between different scalar types needs a cast<T>()");
  if constexpr (!std::is_same_v<T, ScalarOf<N>>) {
    assignOperand<S, target>(to, cwiseAs<ops::Cast, T>(node));
  } else if constexpr (N::facts.computed && !N::Shape::isTiny) {
    node.evalTo(to);
  } else {
    if constexpr (Accumulation<N>::possible) {
      if (Accumulation<N>::apply(to, node)) return;
    }
    assignFused<S, target>(to, fusable(node));
  }
}

/// Assigns to the elements that a node stands for, which cannot be resized.
template <class To, class From>
LAZULI_INLINE void assign(const To& to, const From& source) {
  const auto& from = orientedLike<typename To::Shape>(source);
  requireSameShape("assignment", to, from);
  if constexpr (To::facts.direct) {
    assignOperand<typename To::Shape, To::facts>(to.operand(), from);
  } else {
    static_assert(requires { to.assignFrom(from); }, "lazuli: this expression cannot be assigned to");
    to.assignFrom(from);
  }
}

}  // namespace lazuli::detail
