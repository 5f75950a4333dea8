#pragma once

#include "lazuli/solvers/decomposition.hpp"

namespace lazuli {

/// P * A * transpose(P) = L * D * adjoint(L), with a diagonal D, reading only the UpLo triangle. It is stable for
/// semidefinite matrices of either sign; an indefinite one may lose accuracy, or fail.
template <class M, int UpLo>
class LDLT : public detail::Decomposition<LDLT<M, UpLo>, M> {
  friend detail::Decomposition<LDLT, M>;
  static constexpr const char* name = "LDLT";

 public:
  using Scalar = typename M::Scalar;
  using RealScalar = typename M::RealScalar;

  LDLT() = default;
  explicit LDLT(Index /*size*/) {}
  template <detail::Expression E>
  explicit LDLT(E&& matrix) {
    compute(std::forward<E>(matrix));
  }

  template <detail::Expression E>
  LDLT& compute(E&& matrix) {
    detail::requireSquare(name, matrix);
    this->pivots_ = {};
    detail::takeLower<UpLo>(ldlt_, std::forward<E>(matrix));
    this->pivots_ = detail::factorLdlt(detail::operandOf(ldlt_));
    return *this;
  }

  Index rows() const { return ldlt_.rows(); }
  Index cols() const { return ldlt_.cols(); }

  /// L below the diagonal and D on it, whichever triangle was read.
  const detail::FactorFor<M>& matrixLDLT() const { return ldlt_; }
  auto matrixL() const { return detail::wrap<false>(detail::sharedNodeOf(ldlt_)).template triangularView<UnitLower>(); }
  auto matrixU() const { return matrixL().adjoint(); }
  detail::DiagonalFor<M> vectorD() const { return ldlt_.diagonal(); }
  /// P, as a permutation.
  auto transpositionsP() const {
    return detail::permutationOf<M::RowsAtCompileTime>(detail::inverseOf(this->pivots().rows));
  }

  /// Whether the matrix is positive, or negative, semidefinite.
  bool isPositive() const { return hasOnlySign(1); }
  bool isNegative() const { return hasOnlySign(-1); }

  template <detail::MatrixExpression E>
  bool solveInPlace(E&& b) const {
    b.const_cast_derived() = this->solve(b);
    return true;
  }

  /// An estimate of the reciprocal of the condition number, in the 1-norm.
  RealScalar rcond() const {
    if (this->info() != Success) return 0;
    return static_cast<RealScalar>(detail::reciprocalConditionOfLdlt(detail::operandOf(ldlt_)));
  }

  LogDeterminant<Scalar> logDeterminant() const { return this->pivots().determinant().template logarithmAs<Scalar>(); }

  const LDLT& adjoint() const { return *this; }

  typename M::PlainObject reconstructedMatrix() const {
    const auto p = transpositionsP();
    const detail::FactorFor<M> scaled = vectorD().asDiagonal() * matrixU().toDenseMatrix();
    return p.transpose() * (matrixL() * scaled) * p;
  }

 private:
  bool hasOnlySign(double sign) const {
    const auto agrees = [&](detail::Number pivot) { return sign * pivot.real() >= 0; };
    return this->info() == Success && std::all_of(this->pivots_.values.begin(), this->pivots_.values.end(), agrees);
  }

  /// A zero in D gives a zero in the solution, as in Eigen.
  void solveInto(const detail::Operand& x, const detail::Operand& b) const {
    detail::solveLdlt(x, detail::operandOf(ldlt_), this->pivots_, b);
  }

  detail::FactorFor<M> ldlt_;
};

}  // namespace lazuli
