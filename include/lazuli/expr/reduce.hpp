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
    if (!withinInlineLimit(size) || !arguments.readable()) [[unlikely]] {
      return reduceThroughLibrary<Reducer>(N(node));
    }
  }
  const StridedInputs inputs(arguments);
  const Numbering numbering = S::rowMajor ? Numbering{0, node.rows(), 1} : Numbering{0, 1, node.rows()};
  auto state = Reducer::start();
  if constexpr (S::isTiny) {
    state = Reducer::of(Form::template value<Counts{}>(inputs, {0, 0}), 0);
    LAZULI_UNROLL
    for (int k = 1; k < S::size; ++k) {
      state = foldLine<Form, Reducer>(state, inputs, {k % arguments.rows, k / arguments.rows}, {0, 0}, 1, numbering);
    }
  } else if (N::facts.flat || arguments.allUnitStride()) {
    const bool flat = (N::facts.flat || arguments.allFlat()) && !(isNumbered<Reducer> && S::rowMajor);
    TileFold<Form, Reducer>::everything(inputs.tile(flat ? size : arguments.rows, flat ? 1 : arguments.cols),
                                        Reduce::Everything, numbering, &state);
  } else if constexpr (!N::facts.flat) {
    for (Index j = 0; j < arguments.cols; ++j) {
      state = foldLine<Form, Reducer>(state, inputs, {0, j}, {1, 0}, arguments.rows, numbering);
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

  LAZULI_INLINE void evalTo(const Operand& to) const { run(ofColumns ? to.transposed() : to, fusable(inner)); }

 private:
  /// Up to this many elements, a plain loop ends before the library's tiles have been set up.
  static constexpr Index mostForAPlainLoop = 100;

  template <class Fused>
  LAZULI_INLINE static void run(const Operand& to, const Fused& node) {
    using Form = FormOf<Fused>;
    constexpr bool alwaysInline = Fused::Shape::isTiny && Fused::facts.backing == Backing::Unmanaged && Shape::isTiny;
    const Window whole = Window::whole(node.rows(), node.cols());
    const ArgumentsFor<Form> arguments(ofColumns ? whole : whole.transposed(), node);
    const Index size = whole.rows * whole.cols;
    requireElements<Reducer>(node, arguments.rows == 0 && arguments.cols > 0);
    // A tiny result is always a temporary, which nothing overlaps.
    if (alwaysInline || (size <= mostForAPlainLoop && withinInlineLimit(size + to.rows) && arguments.readable() &&
                         to.writable() && !arguments.disturbedBy(to, false))) {
      const StridedInputs inputs(arguments);
      storeEach<typename Reducer::Result>(to, [&](Position p) {
        const auto state =
            foldLine<Form, Reducer>(Reducer::start(), inputs, {0, p.row}, {1, 0}, arguments.rows, {0, 1, 0});
        return Reducer::finish(state, arguments.rows);
      });
    } else {
      static constexpr Reduction reduction = reductionOf<Form, Reducer, true>();
      reduceTree(to, arguments.tree(programOf<Form>()), Reduce::EachColumn, reduction);
    }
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
