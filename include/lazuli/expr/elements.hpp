#pragma once

#include <utility>

#include "lazuli/expr/assign.hpp"

// Single elements of a node. Positions have been checked.

namespace lazuli::detail {

template <class N>
LAZULI_INLINE Operand nonEmptyOperand(const N& node) {
  const Operand whole = node.operand();
  if (N::facts.backing == Backing::Storage && whole.storage == nullptr) __builtin_unreachable();
  return whole;
}

template <class T>
LAZULI_NOINLINE T fetchElement(const Operand& element) {
  T value;
  readElements(element, &value);
  return value;
}

template <class N>
LAZULI_INLINE ScalarOf<N> valueAt(const N& node, Position p) {
  using T = ScalarOf<N>;
  if constexpr (N::facts.direct) {
    const Operand element = nonEmptyOperand(node).through(Window::block(p.row, p.col, 1, 1));
    if (element.readable()) [[likely]] {
      return *reinterpret_cast<const T*>(element.host());
    }
    return fetchElement<T>(Operand(element));
  } else {
    T value;
    const Part<PartKind::Block, 1, 1> element{Window::block(p.row, p.col, 1, 1)};
    assignOperand<Shape<T, 1, 1>, Facts{}>(Operand::columnMajor(&value, 1, 1), through(node, element));
    return value;
  }
}

template <class N>
concept HasReferences = N::facts.direct || requires(const N& node) { node.sourceOf(Position{}); };

template <HasReferences N>
LAZULI_INLINE ScalarOf<N>& referenceAt(const N& node, Position p) {
  if constexpr (N::facts.direct) {
    const Operand whole = nonEmptyOperand(node);
    std::byte* memory = whole.storage != nullptr ? whole.storage->reference() : whole.unmanaged;
    return reinterpret_cast<ScalarOf<N>*>(memory)[whole.offsetOf(p)];
  } else {
    return referenceAt(node.inner, node.sourceOf(p));
  }
}

template <HasReferences N>
LAZULI_INLINE void setValueAt(const N& node, Position p, ScalarOf<N> value) {
  if constexpr (N::facts.direct) {
    const Operand element = nonEmptyOperand(node).through(Window::block(p.row, p.col, 1, 1));
    if (element.writable()) [[likely]] {
      *reinterpret_cast<ScalarOf<N>*>(element.host()) = value;
    } else {
      const ScalarOf<N> copy = value;
      writeElements(Operand(element), &copy);
    }
  } else {
    setValueAt(node.inner, node.sourceOf(p), value);
  }
}

/// Element `index` in storage order. In gapless memory the position may pass the end of its column, to save a division.
template <class N>
LAZULI_INLINE Position linearPosition(const N& node, Index index) {
  using S = typename N::Shape;
#ifndef NDEBUG
  requireInside("element access", index, 0, 1, 1, node.rows() * node.cols(), 1);
#endif
  if constexpr (S::isVector || (N::facts.direct && N::facts.flat)) {
    return S::rowMajor ? Position{0, index} : Position{index, 0};
  } else if constexpr (S::rowMajor) {
    return {index / node.cols(), index % node.cols()};
  } else {
    return {index % node.rows(), index / node.rows()};
  }
}

/// The host pointer to element (0, 0), which from now on is never stale.
template <class N>
ScalarOf<N>* exposedData(const N& node) {
  static_assert(N::facts.direct, "lazuli: data() needs a matrix or a view of one; call eval() first");
  const Operand whole = node.operand();
  return reinterpret_cast<ScalarOf<N>*>(whole.storage != nullptr ? whole.storage->expose() : whole.unmanaged) +
         whole.offset;
}

template <class A, class B>
void swapElements(const A& a, const B& other) {
  const auto& b = orientedLike<typename A::Shape>(other);
  requireSameShape("swap", a, b);
  if constexpr (A::facts.direct && B::facts.direct) {
    const Operand x = a.operand();
    const Operand y = b.operand();
    if (withinInlineLimit(x.size()) && x.writable() && y.writable() && !overlap(x, y)) {
      auto* second = reinterpret_cast<ScalarOf<B>*>(y.host());
      const auto* first = reinterpret_cast<const ScalarOf<A>*>(x.host());
      storeEach<ScalarOf<A>>(x, [&](Position p) {
        return std::exchange(second[y.offsetOf(p) - y.offset], first[x.offsetOf(p) - x.offset]);
      });
      return;
    }
  }
  const auto saved = evaluated(a);
  assign(a, b);
  assign(b, saved);
}

}  // namespace lazuli::detail
