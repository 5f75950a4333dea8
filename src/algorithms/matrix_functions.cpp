#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "algorithms/magnitudes.hpp"
#include "algorithms/operands.hpp"

namespace lazuli::detail {
namespace {

/// The largest 1-norm at which a Pade approximant of exp is exact to rounding (Higham, 2005).
struct Approximant {
  int degree;
  double reach;
};
constexpr std::array<Approximant, 3> singleApproximants{{{3, 0.425}, {5, 1.88}, {7, 3.92}}};
constexpr std::array<Approximant, 5> doubleApproximants{{{3, 0.0149}, {5, 0.253}, {7, 0.950}, {9, 2.09}, {13, 5.37}}};

/// The least that reaches `norm`, or else the greatest.
Approximant approximantFor(double norm, ScalarType type) {
  using Table = std::span<const Approximant>;
  const Table table = isDoublePrecision(type) ? Table(doubleApproximants) : Table(singleApproximants);
  return *std::find_if(table.begin(), table.end() - 1, [&](const Approximant& entry) { return norm <= entry.reach; });
}

Local productOf(const Operand& a, const Operand& b) {
  Local product = Local::like(a);
  multiplyInto(product, a, b);
  return product;
}

/// inverse(even - odd) * (even + odd), where those are the even and odd terms of the numerator.
Local padeOf(const Operand& a, int degree) {
  double coefficient = 1;
  int index = 0;
  const auto nextCoefficient = [&] {
    coefficient *= static_cast<double>(degree - index) / ((2 * degree - index) * (index + 1));
    ++index;
    return coefficient;
  };
  Local even = Local::like(a);
  const Local oddOverA = Local::like(a);
  fillIdentity(even);
  addScaled(oddOverA, nextCoefficient(), even, 0);
  const Local square = productOf(a, a);
  for (Local power = square;; power = productOf(power, square)) {
    addScaled(even, nextCoefficient(), power, 1);
    addScaled(oddOverA, nextCoefficient(), power, 1);
    if (index == degree) break;
  }
  const Local odd = productOf(a, oddOverA);
  const Local& denominator = oddOverA;
  copyOperand(denominator, even);
  addScaled(denominator, -1, odd, 1);
  addScaled(odd, 1, even, 1);
  LuFactors(denominator).solve(even, odd, "exp");
  return even;
}

}  // namespace

void exponentiate(const Operand& to, const Operand& matrix) {
  if (to.size() == 0) return;
  const Local a = Local::copyOf(matrix);
  const double norm = oneNormOf(a);
  if (!std::isfinite(norm)) requireSuccess("exp", Failure::NotFinite, a.rows, a.cols);
  const auto [degree, reach] = approximantFor(norm, a.type);
  const int squarings = norm > reach ? std::ilogb(norm / reach) + 1 : 0;
  scaleBy(a, std::ldexp(1.0, -squarings));
  Local result = padeOf(a, degree);
  for (int k = 0; k < squarings; ++k) result = productOf(result, result);
  copyOperand(to, result);
}

void raiseToPower(const Operand& to, const Operand& matrix, std::int64_t exponent) {
  if (exponent == 0) return fillIdentity(to);
  Local square = Local::copyOf(matrix);
  if (exponent < 0) LuFactors(matrix).invert(square);
  std::optional<Local> result;
  for (; exponent != 0; exponent /= 2) {
    if (exponent % 2 != 0) result = result ? productOf(*result, square) : square;
    if (exponent / 2 != 0) square = productOf(square, square);
  }
  copyOperand(to, result.value_or(square));
}

}  // namespace lazuli::detail
