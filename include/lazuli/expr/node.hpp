#pragma once

#include <cstdint>
#include <type_traits>
#include <utility>

#include "lazuli/core/checks.hpp"
#include "lazuli/core/shape.hpp"
#include "lazuli/expr/inputs.hpp"

// Expressions are trees of nodes: small values that are cheap to copy and have no user-facing members. Every node has
//   Shape, facts, rows(), cols()
// and then one of these:
//   Form, collect(cursor, window)  it can be fused as it is; a direct one has operand() too
//   prepared()                     it is pending: gives an equal node that can be fused, computing what it must
//   evalTo(operand)                it is pending and computed: an operation of its own writes it
// A node may have through(part), where it knows better than Windowed how to take a part of itself, and
// assignFrom(node), where it is writable though not direct.

namespace lazuli::detail {

enum class Backing : std::uint8_t { Unmanaged, Storage, Either };

struct Facts {
  Backing backing = Backing::Unmanaged;  ///< Of its leaves.
  bool direct = false;                   ///< It is an Operand.
  bool flat = false;                     ///< Every leaf is gapless, in the order of the Shape.
  bool pending = false;
  bool computed = false;
  int inputs = 1;  ///< Its share of a kernel's arguments, once prepared.

  static constexpr Facts ofComputed() { return {.backing = Backing::Either, .pending = true, .computed = true}; }
  static constexpr Facts ofPending(int inputs) {
    return {.backing = Backing::Either, .pending = true, .inputs = inputs};
  }
};

template <class N>
using ScalarOf = typename N::Shape::Scalar;

/// The window of all of a node, in the order that suits shape S.
template <class S, class N>
LAZULI_INLINE Window traversal(const N& node) {
  const Window whole = Window::whole(node.rows(), node.cols());
  return S::rowMajor ? whole.transposed() : whole;
}

/// Nodes follow their matrices, so a part that was in range when it was taken need not be when it is used.
template <class N>
LAZULI_INLINE void requireUnchanged(const N& node, Position shape) {
  if (node.rows() != shape.row || node.cols() != shape.col) {
    throwMismatch("an operand was resized since its expression was made", shape.row, shape.col, node.rows(),
                  node.cols());
  }
}

/// A node that holds the value of `node`, and owns it.
template <class N>
LAZULI_INLINE auto evaluated(const N& node) {
  using Plain = PlainFor<typename N::Shape>;
  if constexpr (N::facts.computed) {
    Plain result = Plain::uninitialized(node.rows(), node.cols());
    node.evalTo(result.node().operand());
    return std::move(result).node();
  } else {
    return Plain::of(node).node();
  }
}

/// For functions that may hand back their argument: a reference to a named node, but a temporary itself, so that the
/// result never dangles.
template <class N>
LAZULI_INLINE N unchanged(N&& node) {
  return std::forward<N>(node);
}

template <class N>
LAZULI_INLINE decltype(auto) fusable(N&& node) {
  constexpr Facts facts = std::remove_cvref_t<N>::facts;
  if constexpr (facts.computed) {
    return evaluated(node);
  } else if constexpr (facts.pending) {
    return node.prepared();
  } else {
    return unchanged(std::forward<N>(node));
  }
}

template <class N>
LAZULI_INLINE decltype(auto) direct(N&& node) {
  if constexpr (std::remove_cvref_t<N>::facts.direct) {
    return unchanged(std::forward<N>(node));
  } else {
    return evaluated(node);
  }
}

/// The result of `write(operand)`.
template <class S, class Write>
struct Computed {
  using Shape = S;
  static constexpr Facts facts = Facts::ofComputed();

  Position shape;
  Write write;

  Index rows() const { return sizeOr<S::rows>(shape.row); }
  Index cols() const { return sizeOr<S::cols>(shape.col); }
  void evalTo(const Operand& to) const { write(to); }
};

template <class S, class Write>
Computed<S, Write> computed(Index rows, Index cols, Write write) {
  return {{rows, cols}, std::move(write)};
}

}  // namespace lazuli::detail
