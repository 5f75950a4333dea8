#include <cmath>

#include "algorithms/magnitudes.hpp"
#include "algorithms/qr.hpp"
#include "dispatch/decomposition_steps.hpp"

namespace lazuli::detail {
namespace {

/// Whether the factors multiply to the matrix, and are orthogonal.
bool isAccurate(const Operand& matrix, const Operand& values, const Operand& u, const Operand& vAdjoint) {
  const double tolerance = toleranceFor(matrix);
  const Local error = Local::copyOf(matrix);
  const Local scaled = Local::copyOf(vAdjoint);
  multiplyRows(scaled, readNumbers(values));
  multiplyInto(error, u, scaled, -1, 1);
  if (!(oneNormOf(error) <= tolerance * oneNormOf(matrix))) return false;
  const auto isOrthogonal = [&](const Operand& factor) {
    fillIdentity(error);
    multiplyInto(error, adjointOf(factor), factor, -1, 1);
    return oneNormOf(error) <= tolerance;
  };
  return isOrthogonal(u) && isOrthogonal(vAdjoint);
}

bool factorSquare(const Operand& matrix, const Operand& values, const Operand& u, const Operand& vAdjoint) {
  const auto succeeds = [&](SvdMethod method, steps::Where where) {
    return isAccepted(steps::singularValues(matrix, values, u, vAdjoint, method, where),
                      [&] { return isAccurate(matrix, values, u, vAdjoint); });
  };
  return succeeds(SvdMethod::Fast, steps::Where::Anywhere) || succeeds(SvdMethod::Safe, steps::Where::Anywhere) ||
         succeeds(SvdMethod::Safe, steps::Where::OnHost);
}

/// A matrix with more rows than columns has the singular values of its R.
bool factorTall(const Operand& matrix, const Operand& values, const Operand& u, const Operand& v) {
  const Index n = matrix.cols;
  const Index vectorOrder = u.size() + v.size() > 0 ? n : 0;
  const Local vAdjoint(matrix.type, vectorOrder, vectorOrder);
  if (matrix.rows == n) {
    const Local spare(matrix.type, u.size() > 0 ? 0 : vectorOrder, vectorOrder);
    if (!factorSquare(matrix, values, u.size() > 0 ? u : spare, vAdjoint)) return false;
  } else {
    const LocalQr qr(matrix);
    const Local r(matrix.type, n, n);
    const Local uOfR = Local::like(vAdjoint);
    copyUpperTriangle(r, topRowsOf(matrix, n));
    if (!factorSquare(r, values, uOfR, vAdjoint)) return false;
    if (u.size() > 0) {
      fillIdentity(u);
      copyOperand(cornerOf(u, n, n), uOfR);
      applyQ(qr.q, n, u);
    }
  }
  if (v.size() > 0) copyOperand(v, adjointOf(vAdjoint));
  return true;
}

Failure factorAnyShape(const Operand& matrix, const Operand& values, const Operand& u, const Operand& v) {
  if (matrix.size() == 0) {
    fillIdentity(u);
    fillIdentity(v);
    return Failure::None;
  }
  const auto scale = bringIntoRange(matrix);
  if (!scale) return Failure::NotFinite;
  const bool converged = matrix.rows >= matrix.cols ? factorTall(matrix, values, u, v)
                                                    : factorTall(Local::copyOf(adjointOf(matrix)), values, v, u);
  if (!converged) return Failure::NoConvergence;
  scaleBy(values, *scale);
  return Failure::None;
}

}  // namespace

Pivots factorSvd(const Operand& matrix, const Operand& values, const Operand& u, const Operand& v) {
  const Failure failure = factorAnyShape(matrix, values, u, v);
  if (failure != Failure::None) {
    for (const Operand& result : {values, u, v}) fillWith(result, std::numeric_limits<double>::quiet_NaN());
  }
  Pivots pivots{failure, readNumbers(values), {}, {}};
  if (std::isinf(pivots.largest())) pivots.failure = Failure::Overflow;
  return pivots;
}

void solveSvd(const Operand& x, const Operand& u, const Pivots& values, const Operand& v, Index rank,
              const Operand& b) {
  std::vector<Number> reciprocals;
  reciprocals.reserve(asSize(rank));
  for (Index k = 0; k < rank; ++k) reciprocals.emplace_back(1 / values.values[asSize(k)].real());
  const Local y(x.type, rank, x.cols);
  multiplyInto(y, adjointOf(cornerOf(u, u.rows, rank)), b);
  multiplyRows(y, reciprocals);
  multiplyInto(x, cornerOf(v, v.rows, rank), y);
}

}  // namespace lazuli::detail
