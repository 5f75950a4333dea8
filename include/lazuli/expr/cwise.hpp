#pragma once

#include <type_traits>
#include <utility>

#include "lazuli/expr/leaves.hpp"

namespace lazuli::detail {

template <std::size_t I, class N>
struct Kid {
  N node;
};

template <std::size_t I, class N>
LAZULI_INLINE const N& kid(const Kid<I, N>& holder) {
  return holder.node;
}

/// The operands of an element-wise node, which all have one shape.
template <class Indices, class... Nodes>
struct Kids;

template <std::size_t... I, class First, class... Rest>
struct Kids<std::index_sequence<0, I...>, First, Rest...> : Kid<0, First>, Kid<I, Rest>... {
  static constexpr int knownRows = std::max({First::Shape::rows, Rest::Shape::rows...});  // Dynamic is negative
  static constexpr int knownCols = std::max({First::Shape::cols, Rest::Shape::cols...});
  static_assert(sizesFit(First::Shape::rows, knownRows) && sizesFit(First::Shape::cols, knownCols) &&
                    ((sizesFit(Rest::Shape::rows, knownRows) && sizesFit(Rest::Shape::cols, knownCols)) && ...),
                "lazuli: the operands of an element-wise operation have different fixed sizes");

  template <class T>
  using ShapeOf = Shape<T, knownRows, knownCols, First::Shape::rowMajor>;

  LAZULI_INLINE Index rows() const { return sizeOr<knownRows>(kid<0>(*this).rows()); }
  LAZULI_INLINE Index cols() const { return sizeOr<knownCols>(kid<0>(*this).cols()); }

  LAZULI_INLINE void check([[maybe_unused]] const char* operation) const {
    (requireSameShape(operation, kid<0>(*this), kid<I>(*this)), ...);
  }
};

constexpr const char* operationName(Op op) {
  if (op == Op::Add) return "sum";
  if (op == Op::Subtract) return "difference";
  return op == Op::Select ? "select" : "element-wise operation";
}

template <class Operation, class T, class Indices, class... Nodes>
struct CwiseNode;

template <class Operation, class T, class... Nodes>
using Cwise = CwiseNode<Operation, T, std::index_sequence_for<Nodes...>, Nodes...>;

template <class Operation, class T, class... Nodes>
LAZULI_INLINE auto cwiseAs(const Nodes&... nodes) {
  Cwise<Operation, T, Nodes...> result{{{nodes}...}};
  result.check(operationName(Operation::op));
  return result;
}

/// A node that is evaluated once, and not fused into what reads it.
template <class N>
struct Apart {
  using Shape = typename N::Shape;
  static constexpr Facts facts = Facts::ofPending(1);

  N inner;

  Index rows() const { return inner.rows(); }
  Index cols() const { return inner.cols(); }
  auto prepared() const { return evaluated(inner); }
};

/// Work of this many additions an element is done once, rather than at every element that it is broadcast to.
inline constexpr int costWorthATemporary = 6;

template <class Operation, class T, std::size_t... I, class... Nodes>
struct CwiseNode<Operation, T, std::index_sequence<I...>, Nodes...> : Kids<std::index_sequence<I...>, Nodes...> {
  using Shape = typename CwiseNode::template ShapeOf<T>;
  static constexpr int inputs = (Nodes::facts.inputs + ...);
  static constexpr bool oversized = inputs > maxProgramInputs;
  template <class N>
  static constexpr bool splitOff = oversized && N::facts.inputs > maxProgramInputs / 3;

  template <Backing backing>
  static constexpr bool allAre = ((isFilled<Nodes> || Nodes::facts.backing == backing) && ...);

  static constexpr Facts facts{
      .backing = allAre<Backing::Unmanaged> ? Backing::Unmanaged
                                            : (allAre<Backing::Storage> ? Backing::Storage : Backing::Either),
      .flat = ((isFilled<Nodes> || (Nodes::facts.flat && Nodes::Shape::rowMajor == Shape::rowMajor)) && ...),
      .pending = oversized || (Nodes::facts.pending || ...),
      .inputs = ((splitOff<Nodes> ? 1 : Nodes::facts.inputs) + ...)};

  static constexpr int cost() {
    const auto costOf = []<class N>(const N* /*node*/) {
      if constexpr (requires { N::cost(); }) return N::cost();
      return 0;
    };
    return (Operation::cost + ... + costOf(static_cast<const Nodes*>(nullptr)));
  }

  LAZULI_INLINE void collect(Cursor& cursor, const Window& window) const {
    this->check(operationName(Operation::op));
    (kid<I>(*this).collect(cursor, window), ...);
  }

  LAZULI_INLINE auto prepared() const { return cwiseAs<Operation, T>(preparedKid(kid<I>(*this))...); }

  template <class P>
  LAZULI_INLINE auto through(const P& part) const {
    if constexpr (P::kind == PartKind::Broadcast && cost() >= costWorthATemporary) {
      return windowed(Apart<CwiseNode>{*this}, part);
    } else {
      this->check(operationName(Operation::op));
      return cwiseAs<Operation, T>(detail::through(kid<I>(*this), part)...);
    }
  }

 private:
  template <class N>
  LAZULI_INLINE static decltype(auto) preparedKid(const N& node) {
    if constexpr (splitOff<N>) {
      return evaluated(node);
    } else {
      return fusable(node);
    }
  }
};

template <class Operation, class T, class Indices, class... Nodes>
struct FormFor<CwiseNode<Operation, T, Indices, Nodes...>> {
  using Type = ApplyForm<Operation, T, Indices, FormOf<Nodes>...>;
};

template <class X, class... Rest>
inline constexpr bool scalarsMix = (std::is_same_v<RealOf<X>, RealOf<Rest>> && ...);

/// Applies an operation of the table, with the scalar type that its body gives.
template <class Operation, class... Nodes>
LAZULI_INLINE auto cwise(const Nodes&... nodes) {
  static_assert((Operation::template accepts<ScalarOf<Nodes>> && ...),
                "lazuli: this element-wise operation is not defined for this scalar type");
  static_assert(scalarsMix<ScalarOf<Nodes>...>, "lazuli: operands of different scalar types need a cast<T>()");
  if constexpr ((Operation::template accepts<ScalarOf<Nodes>> && ...) && scalarsMix<ScalarOf<Nodes>...>) {
    using Raw = decltype(Operation::apply(ScalarOf<Nodes>{}...));
    using T = std::conditional_t<(std::is_same_v<ScalarOf<Nodes>, bool> && ...), bool, Raw>;
    return cwiseAs<Operation, T>(nodes...);
  }
}

template <class T, class N>
LAZULI_INLINE auto cast(const N& node) {
  static_assert(SupportedScalar<T>, "lazuli: scalars are float, double, their complex forms, int, int64_t and bool");
  static_assert(isComplex<T> || !isComplex<ScalarOf<N>>, "lazuli: take real() of a complex matrix, in place of a cast");
  if constexpr (std::is_same_v<T, ScalarOf<N>>) {
    return node;
  } else {
    return cwiseAs<ops::Cast, T>(node);
  }
}

template <class N>
LAZULI_INLINE auto conjugated(const N& node) {
  if constexpr (isComplex<ScalarOf<N>>) {
    return cwise<ops::Conjugate>(node);
  } else {
    return node;
  }
}

template <class N>
LAZULI_INLINE auto adjoint(const N& node) {
  return conjugated(transposed(node));
}

template <class If, class Then, class Else>
LAZULI_INLINE auto select(const If& condition, const Then& then, const Else& otherwise) {
  static_assert(std::is_same_v<ScalarOf<Then>, ScalarOf<Else>>, "lazuli: the branches of select need one scalar type");
  return cwiseAs<ops::Select, ScalarOf<Then>>(condition, then, otherwise);
}

/// Part 0 or 1 of complex elements. Of a matrix or a view it is a view, and so writable.
template <int part, class N>
LAZULI_INLINE auto complexPart(const N& node) {
  using Parts = WithScalar<typename N::Shape, RealOf<ScalarOf<N>>>;
  if constexpr (!isComplex<ScalarOf<N>> && part == 0) {
    return node;
  } else if constexpr (isComplex<ScalarOf<N>> && requires { node.template holding<Parts, false>(Operand{}); }) {
    Operand parts = node.operand();
    parts.offset = 2 * parts.offset + part;
    parts.rowStride *= 2;
    parts.colStride *= 2;
    parts.type = scalarTypeOf<typename Parts::Scalar>();
    return node.template holding<Parts, false>(parts);
  } else {
    return cwise<std::conditional_t<part == 0, ops::Real, ops::Imag>>(node);
  }
}

}  // namespace lazuli::detail
