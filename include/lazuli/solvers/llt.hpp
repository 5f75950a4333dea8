#pragma once

#include <utility>

#include "lazuli/core/operators.hpp"
#include "lazuli/core/vectorwise_op.hpp"
#include "lazuli/solvers/decomposition.hpp"

namespace lazuli {

/// A = L * adjoint(L) for a positive definite matrix, of which only the UpLo triangle is read. Computing never throws
/// on bad numbers: `info()` tells, and solving then throws NumericalError.
template <class MatrixType, int UpLo>
class LLT {
 public:
  using Scalar = typename MatrixType::Scalar;
  using RealScalar = typename MatrixType::RealScalar;

  LLT() = default;
  explicit LLT(Index /*size*/) {}
  template <detail::Expression E>
  explicit LLT(E&& matrix) {
    compute(std::forward<E>(matrix));
  }

  /// Queues the factorisation and does not wait for it.
  template <detail::Expression E>
  LLT& compute(E&& matrix) {
    detail::requireInvertibleType("LLT", detail::nodeOf(matrix));
    detail::takeLower<UpLo>(lower_, std::forward<E>(matrix));
    ArrayXi failedMinor(1);
    detail::factorCholesky(lower_.node().operand(), failedMinor.node().operand());
    // The vendors' routines can pass a NaN, which then reaches the diagonal.
    succeeded_ = failedMinor == 0 && lower_.diagonal().array().isFinite().colwise().all();
    return *this;
  }

  Index rows() const { return lower_.rows(); }
  Index cols() const { return lower_.cols(); }

  /// NumericalIssue if the matrix is not positive definite, or not finite.
  ComputationInfo info() const {
    if (succeeded_.size() == 0) throw Error("LLT: compute() has not been called");
    return succeeded_[0] ? Success : NumericalIssue;
  }

  /// Its lower triangle is L, whichever triangle was read.
  const detail::FactorFor<MatrixType>& matrixLLT() const { return lower_; }
  auto matrixL() const& { return lower_.template triangularView<Lower>(); }
  auto matrixL() const&& { return static_cast<const Factor&&>(lower_).template triangularView<Lower>(); }
  auto matrixU() const& { return matrixL().adjoint(); }
  auto matrixU() const&& { return static_cast<const LLT&&>(*this).matrixL().adjoint(); }

  /// inverse(A) * b, evaluated at once.
  template <detail::MatrixExpression E>
  auto solve(const E& b) const {
    detail::requireSolvable("LLT::solve", *this, b);
    requireSuccess("LLT::solve");
    auto x = matrixL().solve(b).eval();
    matrixU().solveInPlace(x);
    return detail::wrap<false>(std::move(x).node());
  }

  template <detail::MatrixExpression E>
  void solveInPlace(E&& b) const {
    b.const_cast_derived() = solve(b);
  }

  LogDeterminant<Scalar> logDeterminant() const {
    requireSuccess("LLT::logDeterminant");
    return {Scalar(1), 2 * lower_.diagonal().real().array().log().sum()};
  }

  /// An estimate of the reciprocal of the condition number, in the 1-norm; 0 after a failure.
  RealScalar rcond() const {
    return info() == Success ? static_cast<RealScalar>(detail::reciprocalConditionOfLlt(detail::operandOf(lower_))) : 0;
  }

  const LLT& adjoint() const { return *this; }

  MatrixType reconstructedMatrix() const { return matrixL() * matrixU(); }

 private:
  using Factor = detail::FactorFor<MatrixType>;

  void requireSuccess(const char* operation) const {
    if (info() != Success) detail::requireSuccess(operation, detail::Failure::NotPositiveDefinite, rows(), cols());
  }

  Factor lower_;
  ArrayX<bool> succeeded_;  ///< One element, which stays where it was computed until it is asked for.
};

}  // namespace lazuli
