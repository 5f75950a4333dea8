#include "algorithms/pivots.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "algorithms/magnitudes.hpp"
#include "algorithms/operands.hpp"
#include "backend/lu.hpp"

namespace lazuli::detail {
namespace {

const char* causeOf(Failure failure) {
  switch (failure) {
    case Failure::NotFinite: return "has a NaN or an infinity";
    case Failure::Overflow: return "has factors that overflow";
    case Failure::Singular: return "is singular";
    case Failure::NotPositiveDefinite: return "is not positive definite, or not finite";
    case Failure::NeedsBlockPivot: return "is indefinite, and has no factorisation with a diagonal D";
    case Failure::NoConvergence: return "did not converge";
    default: return "is singular or ill-conditioned: no digit of a solution could be trusted";
  }
}

double signOf(Order order) {
  double sign = 1;
  for (std::size_t i = 0; i < order.size(); ++i) {
    for (; asSize(order[i]) != i; sign = -sign) std::swap(order[i], order[asSize(order[i])]);
  }
  return sign;
}

}  // namespace

void requireSuccess(const char* operation, Failure failure, Index rows, Index cols) {
  if (failure == Failure::None) return;
  if (failure == Failure::NotComputed) throw Error(std::string(operation) + ": compute() has not been called");
  throw NumericalError(operation + (": the " + shapeText(rows, cols)) + " matrix " + causeOf(failure));
}

double Pivots::largest() const {
  double result = 0;
  for (const Number value : values) result = std::max(result, std::abs(value));
  return result;
}

Index Pivots::countAbove(double bound) const {
  return std::ranges::count_if(values, [&](Number value) { return std::abs(value) > bound; });
}

Determinant Pivots::determinant() const {
  if (failure == Failure::NotFinite) return {std::numeric_limits<double>::quiet_NaN(), 0};
  if (failure != Failure::Singular) requireSuccess("determinant", failure, std::ssize(rows), std::ssize(cols));
  auto product = ScaledProduct::of(signOf(rows) * signOf(cols), 0);
  for (const Number value : values) product = product * ScaledProduct::of(value.real(), value.imag());
  return {{product.real, product.imag}, product.exponent};
}

Pivots factorInRange(const Operand& matrix, FunctionRef<void(Pivots&)> factor) {
  Pivots pivots{Failure::None, {}, identityOrder(matrix.rows), identityOrder(matrix.cols)};
  if (matrix.size() == 0) return pivots;
  const auto scale = bringIntoRange(matrix);
  if (!scale) {
    fillWith(matrix, std::numeric_limits<double>::quiet_NaN());
    pivots.failure = Failure::NotFinite;
    return pivots;
  }
  factor(pivots);
  if (*scale != 1) {
    const Local upper = Local::like(matrix);
    copyUpperTriangle(upper, matrix);
    addScaled(matrix, -1, upper, 1);
    addScaled(matrix, *scale, upper, 1);
    if (!std::isfinite(largestPartOf(matrix))) pivots.failure = Failure::Overflow;
  }
  pivots.values = readNumbers(diagonalOf(matrix));
  return pivots;
}

}  // namespace lazuli::detail
