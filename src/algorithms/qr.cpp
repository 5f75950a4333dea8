#include "algorithms/qr.hpp"

#include <algorithm>

#include "algorithms/magnitudes.hpp"
#include "algorithms/pivots.hpp"
#include "dispatch/decomposition_steps.hpp"

namespace lazuli::detail {
namespace {

void apply(const Reflectors& q, Index count, bool adjoint, const Operand& b) {
  if (count == 0 || b.size() == 0) return;
  steps::applyReflectors(cornerOf(q.qr, q.qr.rows, count), topRowsOf(q.tau, count), adjoint, b);
}

}  // namespace

void applyQ(const Reflectors& q, Index count, const Operand& b) { apply(q, count, false, b); }

void applyAdjointQ(const Reflectors& q, Index count, const Operand& b) { apply(q, count, true, b); }

LocalQr::LocalQr(const Operand& matrix) : tau(matrix.type, std::min(matrix.rows, matrix.cols), 1), q{matrix, tau} {
  if (matrix.size() > 0) steps::factorQr(matrix, tau);
}

Pivots factorQr(const Reflectors& inPlace, Pivoting pivoting) {
  const Operand& matrix = inPlace.qr;
  Pivots result = factorInRange(matrix, [&](Pivots& pivots) {
    if (pivoting == Pivoting::None) return steps::factorQr(matrix, inPlace.tau);
    const Local order(ScalarType::Int64, matrix.cols, 1);
    steps::factorPivotedQr(matrix, inPlace.tau, order);
    pivots.cols = readOrder(order);
  });
  if (result.failure == Failure::NotFinite) fillWith(inPlace.tau, std::numeric_limits<double>::quiet_NaN());
  if (result.failure == Failure::None && pivoting == Pivoting::None && result.countAbove(0) < inPlace.tau.rows) {
    result.failure = Failure::Singular;
  }
  return result;
}

void multiplyByReflectors(const Operand& x, const Reflectors& q, const Operand& b) {
  if (q.transposed == q.conjugated || !isComplexType(x.type)) {
    copyOperand(x, b);
    return apply(q, q.tau.rows, q.transposed, x);
  }
  const Local y = Local::copyOf(conjugateOf(b));
  apply(q, q.tau.rows, q.transposed, y);
  copyOperand(x, conjugateOf(y));
}

void solveQr(const Operand& x, const Reflectors& q, const Pivots& pivots, Index rank, const Operand& b) {
  const Local y = Local::copyOf(b);
  applyAdjointQ(q, rank, y);
  divideByTriangle(topRowsOf(y, rank), q.qr, Triangle::Upper);
  const Order order = std::ranges::is_sorted(pivots.cols) ? Order() : inverseOf(pivots.cols);
  if (rank == x.rows) return gatherInto(x, topRowsOf(y, rank), order);
  const Local padded = Local::like(x);
  fillWith(padded, 0);
  copyOperand(topRowsOf(padded, rank), topRowsOf(y, rank));
  gatherInto(x, padded, order);
}

Determinant determinantOfQr(const Reflectors& q, const Pivots& pivots) {
  Determinant result = pivots.determinant();
  Number sign = 1;
  for (const Number tau : readNumbers(q.tau)) sign *= tau == 0.0 ? 1 : -tau / std::conj(tau);
  result.mantissa *= sign / std::abs(sign);
  return result;
}

void solveAdjointQr(const Operand& x, const Reflectors& q, const Operand& b) {
  fillWith(x, 0);
  copyOperand(topRowsOf(x, b.rows), b);
  divideByTriangle(topRowsOf(x, b.rows), adjointOf(q.qr), Triangle::Lower);
  applyQ(q, b.rows, x);
}

// With the rows of R reversed by J, adjoint(J * R) = W * S gives R = (J * adjoint(S) * J) * (J * adjoint(W)), whose
// first factor is upper triangular.
void completeQr(const Reflectors& z, const Operand& qr) {
  if (z.qr.size() == 0) return;
  const Local upper(qr.type, z.qr.cols, qr.cols);
  copyUpperTriangle(upper, topRowsOf(qr, upper.rows));
  copyOperand(z.qr, adjointOf(upsideDown(upper)));
  factorQr(z, Pivoting::None);
}

void solveCompleteQr(const Operand& x, const Reflectors& q, const Reflectors& z, const Pivots& pivots,
                     const Operand& b) {
  const Index rank = z.qr.cols;
  const Local c = Local::copyOf(b);
  applyAdjointQ(q, rank, c);
  const Local y = Local::like(x);
  solveAdjointQr(y, z, upsideDown(topRowsOf(c, rank)));
  gatherInto(x, y, inverseOf(pivots.cols));
}

}  // namespace lazuli::detail
