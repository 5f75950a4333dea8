#include "algorithms/operands.hpp"
#include "algorithms/pivots.hpp"
#include "dispatch/decomposition_steps.hpp"

namespace lazuli::detail {

Pivots factorFullPivLu(const Operand& matrix) {
  return factorInRange(matrix, [&](Pivots& pivots) {
    const Local rows(ScalarType::Int64, matrix.rows, 1);
    const Local cols(ScalarType::Int64, matrix.cols, 1);
    steps::factorFullPivLu(matrix, rows, cols);
    pivots.rows = readOrder(rows);
    pivots.cols = readOrder(cols);
  });
}

void solveFullPivLu(const Operand& x, const Operand& lu, const Pivots& pivots, Index rank, const Operand& b) {
  if (rank == 0) return fillWith(x, 0);
  const Local y = Local::like(x);
  const Operand head = topRowsOf(y, rank);
  fillWith(y, 0);
  gatherInto(head, b, {pivots.rows.begin(), pivots.rows.begin() + rank});
  divideByTriangle(head, lu, Triangle::UnitLower);
  divideByTriangle(head, lu, Triangle::Upper);
  gatherInto(x, y, inverseOf(pivots.cols));
}

void kernelOfFullPivLu(const Operand& basis, const Operand& lu, const Pivots& pivots) {
  const Index rank = lu.cols - basis.cols;
  const Local y = Local::like(basis);
  addScaled(topRowsOf(y, rank), -1, blockOf(lu, 0, rank, rank, basis.cols), 0);
  divideByTriangle(topRowsOf(y, rank), lu, Triangle::Upper);
  fillIdentity(rowsFrom(y, rank));
  gatherInto(basis, y, inverseOf(pivots.cols));
}

}  // namespace lazuli::detail
