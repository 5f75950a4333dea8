#pragma once

#include <memory>
#include <mutex>
#include <utility>

#include "lazuli/core/permutation_matrix.hpp"
#include "lazuli/core/structured_views.hpp"
#include "lazuli/solvers/routines.hpp"

namespace lazuli {

/// P * A = L * U for a square matrix, with partial pivoting. The factors stay where they were computed and can be used
/// on either side. Computing never throws on bad numbers: `info()` tells, and solving then throws NumericalError.
template <class MatrixType>
class PartialPivLU {
 public:
  using Scalar = typename MatrixType::Scalar;
  using RealScalar = typename MatrixType::RealScalar;
  using PermutationType = PermutationMatrix<MatrixType::RowsAtCompileTime>;

  PartialPivLU() = default;
  explicit PartialPivLU(Index /*size*/) {}
  template <detail::Expression E>
  explicit PartialPivLU(const E& matrix) {
    compute(matrix);
  }

  /// Queues the factorisation and does not wait for it.
  template <detail::Expression E>
  PartialPivLU& compute(const E& matrix) {
    const auto& a = detail::nodeOf(matrix);
    detail::requireInvertibleType("PartialPivLU", a);
    result_ = std::make_shared<Result>(detail::direct(detail::cast<Scalar>(a)).operand());
    return *this;
  }

  Index rows() const { return result_ ? result_->lu.order() : 0; }
  Index cols() const { return rows(); }

  /// NumericalIssue if the matrix is singular or not finite, or the elimination overflowed.
  ComputationInfo info() const { return result()->lu.succeeded() ? Success : NumericalIssue; }

  /// inverse(A) * b. An ill-conditioned A is accepted, as in LAPACK.
  template <detail::MatrixExpression E>
  auto solve(E&& rightHandSide) const {
    const auto& b = detail::nodeOf(std::forward<E>(rightHandSide));
    using From = typename detail::NodeOf<E>::Shape;
    static_assert(std::is_same_v<typename From::Scalar, Scalar> || std::is_same_v<typename From::Scalar, RealScalar>,
                  "lazuli: the right-hand side needs the scalar type of the decomposition");
    auto held = result();
    detail::requireSolvable("PartialPivLU::solve", *this, b);
    return detail::wrap<false>(detail::computed<detail::WithScalar<From, Scalar>>(
        b.rows(), b.cols(), [held = std::move(held), b](const detail::Operand& x) {
          detail::requireUnchanged(b, {x.rows, x.cols});
          held->lu.solve(x, detail::direct(detail::cast<Scalar>(b)).operand(), "PartialPivLU::solve");
        }));
  }

  auto inverse() const {
    return detail::wrap<false>(detail::computed<typename detail::Traits<MatrixType>::Shape>(
        rows(), cols(), [held = result()](const detail::Operand& to) { held->lu.invert(to); }));
  }

  Scalar determinant() const { return detail::scalarFrom<Scalar>(result()->lu.determinant().value()); }
  LogDeterminant<Scalar> logDeterminant() const { return result()->lu.determinant().template logarithmAs<Scalar>(); }

  /// An estimate of the reciprocal of the condition number, in the 1-norm; 0 after a failure.
  RealScalar rcond() const {
    return info() == Success ? static_cast<RealScalar>(detail::reciprocalConditionOfLu(result_->lu.factors())) : 0;
  }

  /// L below the diagonal, with its unit diagonal left out, and U on and above it.
  const MatrixType& matrixLU() const {
    Result& held = *result();
    std::call_once(held.matrixMade, [&] {
      held.matrix.resize(rows(), cols());
      detail::copyOperand(held.matrix.node().operand(), held.lu.factors());
    });
    return held.matrix;
  }

  const PermutationType& permutationP() const {
    Result& held = *result();
    std::call_once(held.permutationMade, [&] {
      Eigen::Matrix<Index, Dynamic, 1> order(rows());
      detail::readElements(held.lu.rowOrder(), order.data());
      held.permutation = PermutationType(fromEigen(order.cast<int>())).inverse();
    });
    return held.permutation;
  }

  MatrixType reconstructedMatrix() const {
    const MatrixType upper = matrixLU().template triangularView<Upper>();
    return permutationP().inverse() * (matrixLU().template triangularView<UnitLower>() * upper);
  }

 private:
  /// The factors have a layout of their own, so Eigen's forms of them are made when first asked for.
  struct Result {
    explicit Result(const detail::Operand& a) : lu(a) {}

    detail::LuFactors lu;
    std::once_flag matrixMade;
    MatrixType matrix;
    std::once_flag permutationMade;
    PermutationType permutation;
  };

  const std::shared_ptr<Result>& result() const {
    if (!result_) throw Error("PartialPivLU: compute() has not been called");
    return result_;
  }

  std::shared_ptr<Result> result_;
};

}  // namespace lazuli
