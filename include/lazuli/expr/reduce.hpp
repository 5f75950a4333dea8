#pragma once

#include <type_traits>

#include "lazuli/expr/assign.hpp"
#include "lazuli/expr/fold.hpp"

// Reducing a node: at once if it is small and on the host, and otherwise through the compiled library.

namespace lazuli::detail {

template <class Reducer, class N>
LAZULI_INLINE void requireElements(const N& node, bool empty) {
  if (HostReducer<Reducer>::needsElements && empty) {
    throwBadShape("mean, minCoeff or maxCoeff", "at least one element", node.rows(), node.cols());
  }
}

/// A reduction writes nothing, and on the device it would have to be waited for, so more of it runs inline.
template <class Form>
constexpr Index reductionWeight(Index elements) {
  return (elements * Form::counts.weight() + 1) / 2;
}

template <class Reducer, class N>
LAZULI_NOINLINE auto reduceThroughLibrary(const N& node) {
  using Result = typename Reducer::Result;
  using Form = FormOf<N>;
  // A located value travels as two words.
  using Word = std::conditional_t<SupportedScalar<Result>, Result, Index>;
  constexpr Index words = SupportedScalar<Result> ? 1 : 2;
  static constexpr Reduction reduction = reductionOf<Form, Reducer, false>();
  Result result = Reducer::finish(Reducer::start(), 1);
  const ArgumentsFor<Form> arguments(Window::whole(node.rows(), node.cols()), node);
  reduceTree(Operand::columnMajor(reinterpret_cast<Word*>(&result), words, 1), arguments.tree(programOf<Form>()),
             Reduce::Everything, reduction);
  return result;
}

/// Elements are numbered column after column.
template <class Reducer, class N>
LAZULI_INLINE typename Reducer::Result reduceFused(const N& node) {
  using S = typename N::Shape;
  using Form = FormOf<N>;
  constexpr bool alwaysInline = S::isTiny && N::facts.backing == Backing::Unmanaged;
  const ArgumentsFor<Form> arguments(traversal<S>(node), node);
  const Index size = arguments.rows * arguments.cols;
  requireElements<Reducer>(node, size == 0);

  if constexpr (!alwaysInline) {
    if (!withinInlineLimit(reductionWeight<Form>(size)) || !arguments.readable()) [[unlikely]] {
      return reduceThroughLibrary<Reducer>(N(node));
    }
  }
  const StridedInputs inputs(arguments);
  const Numbering numbering = S::rowMajor ? Numbering{0, node.rows(), 1} : Numbering{0, 1, node.rows()};
  auto state = Reducer::start();
  if constexpr (S::isTiny) {
    state = stateAt<Form, Reducer>(inputs, {0, 0}, numbering);
    LAZULI_UNROLL
    for (int k = 1; k < S::size; ++k) {
      state =
          Reducer::merge(state, stateAt<Form, Reducer>(inputs, {k % arguments.rows, k / arguments.rows}, numbering));
    }
  } else if (N::facts.flat || arguments.allUnitStride()) {
    const bool flat = (N::facts.flat || arguments.allFlat()) && !(isNumbered<Reducer> && S::rowMajor);
    TileFold<Form, Reducer>::everything(inputs.tile(flat ? size : arguments.rows, flat ? 1 : arguments.cols),
                                        Reduce::Everything, numbering, {&state});
  } else if constexpr (!N::facts.flat) {
    for (Index j = 0; j < arguments.cols; ++j) {
      state = Reducer::merge(state, foldLine<Form, Reducer>(inputs, {0, j}, {1, 0}, arguments.rows, numbering));
    }
  }
  return Reducer::finish(state, size);
}

/// One result for each column, as a row, or for each row, as a column.
template <class Reducer, Reduce each, class N>
struct Reduced {
  static constexpr bool ofColumns = each == Reduce::EachColumn;
  using Shape = detail::Shape<typename Reducer::Result, ofColumns ? 1 : N::Shape::rows, ofColumns ? N::Shape::cols : 1>;
  static constexpr Facts facts = Facts::ofComputed();

  N inner;

  Index rows() const { return ofColumns ? 1 : inner.rows(); }
  Index cols() const { return ofColumns ? inner.cols() : 1; }

  template <class P>
    requires(P::kind == PartKind::Block)
  auto through(const P& part) const {
    using Wanted = typename P::template ShapeOf<Shape>;
    const Window& w = part.window;
    const auto narrowed = [&] {
      if constexpr (ofColumns) {
        return colRange<Wanted::cols>(inner, w.origin.col, w.cols);
      } else {
        return rowRange<Wanted::rows>(inner, w.origin.row, w.rows);
      }
    }();
    const Reduced<Reducer, each, std::remove_const_t<decltype(narrowed)>> fewer{narrowed};
    if constexpr ((ofColumns ? Wanted::rows : Wanted::cols) == 1) {
      return fewer;
    } else {
      return windowed(fewer, P{Window::whole(w.rows, w.cols)});
    }
  }

  LAZULI_INLINE void evalTo(const Operand& to) const {
    requireElements<Reducer>(inner, (ofColumns ? inner.rows() : inner.cols()) == 0 && to.size() > 0);
    run(to, fusable(inner));
  }

 private:
  template <class Fused>
  LAZULI_INLINE static void run(const Operand& destination, const Fused& node) {
    using Form = FormOf<Fused>;
    using S = typename Fused::Shape;
    // A tiny result is always a temporary, which nothing overlaps.
    constexpr bool alwaysInline = S::isTiny && Fused::facts.backing == Backing::Unmanaged && Shape::isTiny;
    constexpr bool down = ofColumns != S::rowMajor;  // whether a result's elements are neighbours in memory
    constexpr Numbering numbering{0, down ? 1 : 0, down ? 0 : 1};
    const Operand to = ofColumns ? destination.transposed() : destination;
    const ArgumentsFor<Form> arguments(traversal<S>(node), node);
    const Index length = down ? arguments.rows : arguments.cols;

    if constexpr (!alwaysInline) {
      const bool ready = length > 0 && (down || length <= FoldTarget::mostFinishedColumns) &&
                         withinInlineLimit(reductionWeight<Form>(length * to.rows)) && arguments.readable() &&
                         to.writable() && !arguments.disturbedBy(to, false);
      if (!ready) return throughLibrary(Operand(destination), Fused(node));
    }
    const StridedInputs inputs(arguments);
    if (!S::isTiny && (Fused::facts.flat || arguments.allUnitStride())) {
      TileFold<Form, Reducer>::vectorwise(inputs.tile(arguments.rows, arguments.cols),
                                          down ? Reduce::EachColumn : Reduce::EachRow, numbering,
                                          {nullptr, to.host(), to.rowStride});
    } else {
      storeEach<typename Reducer::Result>(to, [&](Position p) {
        const Position first = down ? Position{0, p.row} : Position{p.row, 0};
        return Reducer::finish(
            foldLine<Form, Reducer>(inputs, first, {numbering.down, numbering.across}, length, numbering), length);
      });
    }
  }

  template <class Fused>
  LAZULI_NOINLINE static void throughLibrary(const Operand& to, const Fused& node) {
    using Form = FormOf<Fused>;
    static constexpr Reduction reduction = reductionOf<Form, Reducer, true>();
    const ArgumentsFor<Form> arguments(Window::whole(node.rows(), node.cols()), node);
    reduceTree(to, arguments.tree(programOf<Form>()), each, reduction);
  }
};

template <template <class> class Reducer, Reduce each, class N>
LAZULI_INLINE auto reduced(const N& node) {
  return Reduced<Reducer<ScalarOf<N>>, each, N>{node};
}

template <template <class> class Reducer, class N>
LAZULI_INLINE auto reduce(const N& node) {
  return reduceFused<Reducer<ScalarOf<N>>>(fusable(node));
}

/// A sum of sums is one sum: so the trace of a product is one pass.
template <template <class> class Reducer, class T, Reduce each, class N>
  requires std::is_same_v<Reducer<T>, Sum<T>>
LAZULI_INLINE auto reduce(const Reduced<Sum<T>, each, N>& sums) {
  return reduce<Sum>(sums.inner);
}

template <class T>
using Smallest = Extreme<T, false>;
template <class T>
using Largest = Extreme<T, true>;
template <class T>
using LocatedSmallest = LocatedExtreme<T, false>;
template <class T>
using LocatedLargest = LocatedExtreme<T, true>;
template <class T>
using IndexOfSmallest = IndexOfExtreme<T, false>;
template <class T>
using IndexOfLargest = IndexOfExtreme<T, true>;

}  // namespace lazuli::detail
