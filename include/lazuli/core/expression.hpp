#pragma once

#include <type_traits>
#include <utility>

#include "lazuli/expr/cwise.hpp"

// What joins the types that users hold to the nodes inside them.

namespace lazuli {

template <class Node, bool IsArray, bool Writable>
class Expr;

namespace detail {

/// What the base classes know of a type that is still being defined.
template <class Derived>
struct Traits;

template <class S, bool IsArray, bool Writable, bool Plain>
struct TraitsOf {
  using Shape = S;
  static constexpr bool isArray = IsArray;
  static constexpr bool writable = Writable;
  static constexpr bool plain = Plain;
};

template <class Node, bool IsArray, bool Writable>
struct Traits<Expr<Node, IsArray, Writable>> : TraitsOf<typename Node::Shape, IsArray, Writable, false> {};
template <class T, int Rows, int Cols, int Options>
struct Traits<Matrix<T, Rows, Cols, Options>>
    : TraitsOf<Shape<T, Rows, Cols, (Options & RowMajor) != 0>, false, true, true> {};
template <class T, int Rows, int Cols, int Options>
struct Traits<Array<T, Rows, Cols, Options>>
    : TraitsOf<Shape<T, Rows, Cols, (Options & RowMajor) != 0>, true, true, true> {};

template <class E>
concept Expression = requires { typename std::remove_cvref_t<E>::DerivedType; };

template <class E>
using TraitsFor = Traits<typename std::remove_cvref_t<E>::DerivedType>;

template <class E>
concept ArrayExpression = Expression<E> && TraitsFor<E>::isArray;
template <class E>
concept MatrixExpression = Expression<E> && !TraitsFor<E>::isArray;
template <class E>
concept OneByOneMatrix = MatrixExpression<E> && TraitsFor<E>::Shape::size == 1;

template <class S>
concept Numeric = std::is_arithmetic_v<std::remove_cvref_t<S>> || std::is_enum_v<std::remove_cvref_t<S>> ||
                  isComplex<std::remove_cvref_t<S>>;

/// Whether a view taken of `E&&` may be assigned to. A temporary view may be; a temporary matrix may not.
template <class E>
inline constexpr bool writableAs =
    TraitsFor<E>::writable &&
    (std::is_lvalue_reference_v<E> ? !std::is_const_v<std::remove_reference_t<E>> : !TraitsFor<E>::plain);

/// The node of a named matrix refers to it; that of a temporary keeps its elements alive.
template <Expression E>
LAZULI_INLINE decltype(auto) nodeOf(E&& expression) {
  const auto& derived = std::as_const(expression).derived();
  if constexpr (std::is_lvalue_reference_v<E>) {
    return derived.node();
  } else {
    return static_cast<std::remove_reference_t<decltype(derived)>&&>(derived).node();
  }
}

template <class E>
using NodeOf = std::remove_cvref_t<decltype(nodeOf(std::declval<E>()))>;

template <bool IsArray, bool Writable = false, class N>
LAZULI_INLINE auto wrap(const N& node) {
  return Expr<N, IsArray, Writable>(node);
}

/// A scalar operand in the precision of a matrix of T.
template <class T, class S>
LAZULI_INLINE auto promoted(const S& scalar) {
  if constexpr (Expression<S>) {
    return promoted<T>(scalar.value());
  } else if constexpr (isComplex<S>) {
    return std::complex<RealOf<T>>(scalar);
  } else {
    static_assert(FieldScalar<T> || !std::is_floating_point_v<S>,
                  "lazuli: an integer matrix needs a cast<T>() before it meets a floating-point scalar");
    return static_cast<RealOf<T>>(scalar);
  }
}

/// The other operand of an element-wise operation on `node`: an expression, or a scalar given the same shape.
template <class N, class Other>
LAZULI_INLINE decltype(auto) beside(const N& node, Other&& other) {
  if constexpr (Expression<Other>) {
    return nodeOf(std::forward<Other>(other));
  } else {
    return filledLike(node, promoted<ScalarOf<N>>(other));
  }
}

}  // namespace detail
}  // namespace lazuli

// A member that makes an expression needs a form for temporaries, which the result must own. Both macros take a
// template head in parentheses, a signature, and the result in terms of the node `self`; LAZULI_VIEW's result may name
// the constant `writable` too.

#define LAZULI_UNWRAP(...) __VA_ARGS__

#define LAZULI_MEMBER_FORM(head, signature, qualifiers, Self, ...)                   \
  LAZULI_UNWRAP head LAZULI_INLINE auto signature qualifiers {                       \
    [[maybe_unused]] constexpr bool writable = ::lazuli::detail::writableAs<Self>;   \
    const auto& self = ::lazuli::detail::nodeOf(static_cast<Self>(this->derived())); \
    return __VA_ARGS__;                                                              \
  }

#define LAZULI_READER(head, signature, ...)                                \
  LAZULI_MEMBER_FORM(head, signature, const&, const Derived&, __VA_ARGS__) \
  LAZULI_MEMBER_FORM(head, signature, const&&, const Derived&&, __VA_ARGS__)

#define LAZULI_VIEW(head, signature, ...)                       \
  LAZULI_MEMBER_FORM(head, signature, &, Derived&, __VA_ARGS__) \
  LAZULI_READER(head, signature, __VA_ARGS__)
