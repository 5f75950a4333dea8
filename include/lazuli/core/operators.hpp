#pragma once

#include <type_traits>
#include <utility>

#include "lazuli/core/expr.hpp"

// The operators and free functions of matrices and arrays.

namespace lazuli {
namespace detail {

/// Where a matrix cannot be meant, a 1 x 1 one stands for its element.
template <class E, class Other, class Operation>
concept ActsAsScalar =
    Numeric<E> || (OneByOneMatrix<E> && (ArrayExpression<Other> || std::is_same_v<Operation, ops::Divide>));

template <class Operation, class L, class R>
LAZULI_INLINE auto binary(L&& left, R&& right) {
  if constexpr (Expression<L> && ActsAsScalar<R, L, Operation>) {
    const auto& node = nodeOf(std::forward<L>(left));
    return wrap<ArrayExpression<L>>(cwise<Operation>(node, filledLike(node, promoted<ScalarOf<NodeOf<L>>>(right))));
  } else if constexpr (ActsAsScalar<L, R, Operation>) {
    const auto& node = nodeOf(std::forward<R>(right));
    return wrap<ArrayExpression<R>>(cwise<Operation>(filledLike(node, promoted<ScalarOf<NodeOf<R>>>(left)), node));
  } else {
    static_assert(ArrayExpression<L> == ArrayExpression<R>,
                  "lazuli: use array() or matrix() to mix a matrix with an array");
    return wrap<ArrayExpression<L>>(cwise<Operation>(nodeOf(std::forward<L>(left)), nodeOf(std::forward<R>(right))));
  }
}

template <class L, class R>
concept Operands = (Expression<L> && (Expression<R> || Numeric<R>)) || (Numeric<L> && Expression<R>);

template <class L, class R>
concept ArrayOperands = Operands<L, R> && (ArrayExpression<L> || ArrayExpression<R>);

/// A scalar beside a 1 x 1 matrix is left to the built-in operators.
template <class L, class R>
concept SumOperands = Operands<L, R> && !(Numeric<L> && OneByOneMatrix<R>) && !(OneByOneMatrix<L> && Numeric<R>);

template <class L, class R>
concept Matrices = MatrixExpression<L> && MatrixExpression<R>;

}  // namespace detail

template <class L, class R>
  requires detail::SumOperands<L, R>
LAZULI_INLINE auto operator+(L&& left, R&& right) {
  static_assert(detail::ArrayOperands<L, R> || detail::Matrices<L, R>,
                "lazuli: use array() to add a scalar to each element");
  return detail::binary<detail::ops::Add>(std::forward<L>(left), std::forward<R>(right));
}

template <class L, class R>
  requires detail::SumOperands<L, R>
LAZULI_INLINE auto operator-(L&& left, R&& right) {
  static_assert(detail::ArrayOperands<L, R> || detail::Matrices<L, R>,
                "lazuli: use array() to subtract a scalar from each element");
  return detail::binary<detail::ops::Subtract>(std::forward<L>(left), std::forward<R>(right));
}

/// Of two matrices, the matrix product.
template <class L, class R>
  requires detail::Operands<L, R>
LAZULI_INLINE auto operator*(L&& left, R&& right) {
  if constexpr (detail::Matrices<L, R>) {
    return detail::wrap<false>(
        detail::product(detail::nodeOf(std::forward<L>(left)), detail::nodeOf(std::forward<R>(right))));
  } else {
    return detail::binary<detail::ops::Multiply>(std::forward<L>(left), std::forward<R>(right));
  }
}

template <class L, class R>
  requires detail::SumOperands<L, R>
LAZULI_INLINE auto operator/(L&& left, R&& right) {
  static_assert(detail::ArrayOperands<L, R> || detail::Numeric<R> || detail::OneByOneMatrix<R>,
                "lazuli: use cwiseQuotient() or array() to divide by elements");
  return detail::binary<detail::ops::Divide>(std::forward<L>(left), std::forward<R>(right));
}

/// Whether all the elements of two matrices are equal.
template <class L, class R>
bool operator==(const MatrixBase<L>& left, const MatrixBase<R>& right) {
  detail::requireSameShape("==", left, right);
  return left.cwiseEqual(right).all();
}

template <class L, class R>
bool operator!=(const MatrixBase<L>& left, const MatrixBase<R>& right) {
  return !(left == right);
}

#define LAZULI_ARRAY_OPERATOR(Op, name)                                                    \
  template <class L, class R>                                                              \
    requires detail::ArrayOperands<L, R>                                                   \
  LAZULI_INLINE auto name(L&& left, R&& right) {                                           \
    return detail::binary<detail::ops::Op>(std::forward<L>(left), std::forward<R>(right)); \
  }
#define LAZULI_FUNCTION(Op, name, ...)                                                                 \
  template <detail::ArrayExpression E>                                                                 \
  LAZULI_INLINE auto name(E&& array) {                                                                 \
    return detail::wrap<true>(detail::cwise<detail::ops::Op>(detail::nodeOf(std::forward<E>(array)))); \
  }

// clang-format off
LAZULI_ARRAY_OPERATOR(Less, operator<)
LAZULI_ARRAY_OPERATOR(AtMost, operator<=)
LAZULI_ARRAY_OPERATOR(Greater, operator>)
LAZULI_ARRAY_OPERATOR(AtLeast, operator>=)
LAZULI_ARRAY_OPERATOR(Equal, operator==)
LAZULI_ARRAY_OPERATOR(Unequal, operator!=)
LAZULI_ARRAY_OPERATOR(And, operator&&)
LAZULI_ARRAY_OPERATOR(Or, operator||)
LAZULI_ARRAY_OPERATOR(Pow, pow)

LAZULI_ARRAY_FUNCTIONS(LAZULI_FUNCTION)
LAZULI_FUNCTION(Conjugate, conj, )
LAZULI_FUNCTION(Real, real, )
LAZULI_FUNCTION(Imag, imag, )
LAZULI_FUNCTION(IsNaN, isnan, )
LAZULI_FUNCTION(IsInf, isinf, )
LAZULI_FUNCTION(IsFinite, isfinite, )
// clang-format on

#undef LAZULI_FUNCTION
#undef LAZULI_ARRAY_OPERATOR

/// The block matrix whose block (i, j) is a(i, j) * b. It fuses like any element-wise expression.
template <detail::Expression A, detail::Expression B>
auto kroneckerProduct(A&& a, B&& b) {
  return detail::wrap<false>(detail::kronecker(detail::nodeOf(std::forward<A>(a)), detail::nodeOf(std::forward<B>(b))));
}

}  // namespace lazuli
