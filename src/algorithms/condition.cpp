#include <algorithm>
#include <array>
#include <cmath>

#include "algorithms/operands.hpp"

namespace lazuli::detail {
namespace {

using Numbers = std::vector<Number>;

/// A product of triangular and diagonal factors, or its inverse, as it acts on vectors.
struct Operator {
  std::span<const Factor> factors;
  bool inverted;
  double scale;

  Numbers apply(Numbers numbers, bool adjoint) const {
    const Local x(factors[0].operand.type, std::ssize(numbers), 1);
    for (Number& number : numbers) number *= scale;
    writeNumbers(x, numbers);
    for (std::size_t k = 0; k < factors.size(); ++k)
      applyFactor(x, factors[inverted == adjoint ? factors.size() - 1 - k : k], adjoint);
    return readNumbers(x);
  }

  void applyFactor(const Operand& x, Factor factor, bool adjoint) const {
    if (factor.structure == Factor::Structure::Diagonal) {
      Numbers diagonal = readNumbers(factor.operand);
      for (Number& number : diagonal) number = inverted ? 1 / number.real() : number.real();
      return multiplyRows(x, diagonal);
    }
    if (adjoint) factor = {adjointOf(factor.operand), factor.structure, flipped(factor.triangle)};
    if (inverted) return divideByTriangle(x, factor.operand, factor.triangle);
    multiplyByTriangle(x, factor.operand, factor.triangle);
  }
};

/// Infinite if a number is NaN.
double oneNormOf(const Numbers& numbers) {
  double sum = 0;
  for (const Number number : numbers) sum += std::abs(number);
  return std::isnan(sum) ? std::numeric_limits<double>::infinity() : sum;
}

/// A lower bound on the 1-norm that is seldom out by a factor of 3 (Hager, 1984; Higham, 1988).
double estimateNorm(const Operator& a, Index n) {
  constexpr int mostSteps = 4;
  const auto order = static_cast<double>(n);
  Numbers y = a.apply(Numbers(asSize(n), 1 / order), false);
  double estimate = oneNormOf(y);
  for (int step = 0; step < mostSteps && n > 1 && std::isfinite(estimate); ++step) {
    for (Number& number : y) number = (number == 0.0 ? 1 : number / std::abs(number)) / order;
    const Numbers slopes = a.apply(y, true);
    Numbers unit(asSize(n));
    unit[asSize(std::ranges::max_element(slopes, {}, [](Number slope) { return std::abs(slope); }) - slopes.begin())] =
        1;
    y = a.apply(unit, false);
    if (oneNormOf(y) <= estimate) break;
    estimate = oneNormOf(y);
  }
  // A vector that catches the matrices on which the search stalls.
  for (Index i = 0; i < n; ++i) y[asSize(i)] = (i % 2 == 0 ? 1 : -1) * (1 + static_cast<double>(i) / order) / order;
  return std::max(estimate, oneNormOf(a.apply(y, false)) / oneNormOf(y));
}

Factor triangular(const Operand& matrix, Triangle triangle) {
  return {matrix, Factor::Structure::Triangular, triangle};
}

}  // namespace

double reciprocalCondition(std::span<const Factor> factors) {
  const Index n = factors[0].rows();
  if (n == 0) return 1;
  const double norm = estimateNorm({factors, false, 1}, n);
  // The inverse of a tiny matrix is given tiny vectors, so that it overflows only if the condition does.
  const double scale = std::min(std::sqrt(norm), 1.0);
  const double condition = norm / scale * estimateNorm({factors, true, scale}, n);
  return condition > 0 ? std::min(1 / condition, 1.0) : 0;
}

double reciprocalConditionOfLu(const Operand& lu) {
  return reciprocalCondition(std::array{triangular(lu, Triangle::UnitLower), triangular(lu, Triangle::Upper)});
}

double reciprocalConditionOfLlt(const Operand& lower) {
  return reciprocalCondition(
      std::array{triangular(lower, Triangle::Lower), triangular(adjointOf(lower), Triangle::Upper)});
}

double reciprocalConditionOfLdlt(const Operand& ldlt) {
  return reciprocalCondition(std::array{triangular(ldlt, Triangle::UnitLower),
                                        Factor{diagonalOf(ldlt), Factor::Structure::Diagonal, {}},
                                        triangular(adjointOf(ldlt), Triangle::UnitUpper)});
}

}  // namespace lazuli::detail
