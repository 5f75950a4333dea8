#pragma once

#include <string>
#include <utility>

#include "lazuli/core/operators.hpp"
#include "lazuli/core/structured_views.hpp"
#include "lazuli/core/vectorwise_op.hpp"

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
  explicit LLT(const E& matrix) {
    compute(matrix);
  }

  /// Queues the factorisation and does not wait for it.
  template <detail::Expression E>
  LLT& compute(const E& matrix) {
    detail::requireInvertibleType("LLT", detail::nodeOf(matrix));
    if constexpr (UpLo == Lower) {
      lower_ = matrix;
    } else {
      lower_ = matrix.derived().matrix().adjoint();
    }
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

  MatrixType reconstructedMatrix() const { return matrixL() * matrixU(); }

 private:
  using Factor = Matrix<Scalar, MatrixType::RowsAtCompileTime, MatrixType::ColsAtCompileTime, ColMajor>;

  void requireSuccess(const char* operation) const {
    if (info() == Success) return;
    const std::string order = std::to_string(rows());
    throw NumericalError(operation + (": the " + order + " x " + order) +
                         " matrix is not positive definite, or not finite");
  }

  Factor lower_;
  ArrayX<bool> succeeded_;  ///< One element, which stays where it was computed until it is asked for.
};

}  // namespace lazuli
