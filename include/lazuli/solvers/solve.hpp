#pragma once

#include "lazuli/solvers/decomposition.hpp"

namespace lazuli {

/// The x of A * x = b, by the method that suits A: substitution, Cholesky or LU if it is square, least squares if it is
/// tall, and the least norm if it is wide. Evaluating it throws NumericalError if A is not finite, or if even after
/// equilibration it is so near to losing rank that no digit could be trusted.
template <detail::MatrixExpression A, detail::MatrixExpression B>
auto solve(A&& matrix, B&& rightHandSide) {
  const auto& a = detail::nodeOf(std::forward<A>(matrix));
  const auto& b = detail::nodeOf(std::forward<B>(rightHandSide));
  using Left = typename detail::NodeOf<A>::Shape;
  using Right = typename detail::NodeOf<B>::Shape;
  static_assert(detail::FieldScalar<typename Left::Scalar>, "lazuli: solving needs floating-point scalars");
  static_assert(detail::scalarsMix<typename Left::Scalar, typename Right::Scalar>,
                "lazuli: operands of different scalar types need a cast<T>()");
  using T = decltype(typename Left::Scalar() * typename Right::Scalar());
  if (a.rows() != b.rows()) detail::throwMismatch("solve", a.rows(), a.cols(), b.rows(), b.cols());
  return detail::wrap<false>(
      detail::computed<detail::Shape<T, Left::cols, Right::cols>>(a.cols(), b.cols(), [a, b](const detail::Operand& x) {
        detail::requireUnchanged(a, {b.rows(), x.rows});
        detail::requireUnchanged(b, {a.rows(), x.cols});
        detail::solveAnySystem(x, detail::direct(detail::cast<T>(a)).operand(),
                               detail::direct(detail::cast<T>(b)).operand());
      }));
}

}  // namespace lazuli
