#include <algorithm>
#include <cmath>

#include "algorithms/magnitudes.hpp"
#include "algorithms/operands.hpp"
#include "dispatch/decomposition_steps.hpp"

namespace lazuli::detail {
namespace {

/// A definite matrix is stable in any order, so it takes Eigen's, that of its diagonal, and Cholesky's routine.
bool factorIfDefinite(const Operand& matrix, const Operand& source, Pivots& pivots) {
  const std::vector<Number> diagonal = readNumbers(diagonalOf(source));
  std::ranges::stable_sort(pivots.rows, std::greater{}, [&](Index i) { return std::abs(diagonal[asSize(i)].real()); });
  const double sign = diagonal[0].real() < 0 ? -1 : 1;
  gatherInto(matrix, source, pivots.rows, pivots.rows);
  scaleBy(matrix, sign);
  if (!steps::factorCholesky(matrix)) return false;

  std::vector<Number> reciprocals;
  for (const Number root : readNumbers(diagonalOf(matrix))) {
    if (!std::isfinite(root.real())) return false;
    reciprocals.emplace_back(1 / root.real());
    pivots.values.emplace_back(sign * root.real() * root.real());
  }
  multiplyRows(matrix.transposed(), reciprocals);
  return true;
}

void factorWithPivoting(const Operand& matrix, const Operand& source, Pivots& pivots) {
  const Local order(ScalarType::Int64, matrix.rows, 1);
  copyOperand(matrix, source);
  if (!steps::factorPivotedLdlt(matrix, order)) pivots.failure = Failure::NeedsBlockPivot;
  pivots.rows = readOrder(order);
  pivots.values = readNumbers(diagonalOf(matrix));
}

}  // namespace

Pivots factorLdlt(const Operand& matrix) {
  Pivots pivots{Failure::None, {}, identityOrder(matrix.rows), {}};
  if (matrix.size() == 0) return pivots;
  if (const auto scale = bringSelfAdjointIntoRange(matrix)) {
    const Local source = Local::copyOf(matrix);
    if (!factorIfDefinite(matrix, source, pivots)) factorWithPivoting(matrix, source, pivots);
    for (Number& value : pivots.values) {
      value *= *scale;
      if (!(std::abs(value) < 4 / leastNormalOf(matrix.type))) pivots.failure = Failure::Overflow;
    }
    writeNumbers(diagonalOf(matrix), pivots.values);
  } else {
    fillWith(matrix, std::numeric_limits<double>::quiet_NaN());
    pivots.failure = Failure::NotFinite;
  }
  pivots.cols = pivots.rows;
  return pivots;
}

void solveLdlt(const Operand& x, const Operand& ldlt, const Pivots& pivots, const Operand& b) {
  std::vector<Number> pseudoInverse;
  pseudoInverse.reserve(pivots.values.size());
  for (const Number value : pivots.values) {
    pseudoInverse.emplace_back(std::abs(value.real()) > leastNormalOf(x.type) ? 1 / value.real() : 0);
  }
  const Local y = Local::like(x);
  gatherInto(y, b, pivots.rows);
  divideByTriangle(y, ldlt, Triangle::UnitLower);
  multiplyRows(y, pseudoInverse);
  divideByTriangle(y, adjointOf(ldlt), Triangle::UnitUpper);
  gatherInto(x, y, inverseOf(pivots.rows));
}

}  // namespace lazuli::detail
