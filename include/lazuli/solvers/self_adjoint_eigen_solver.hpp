#pragma once

#include "lazuli/core/operators.hpp"
#include "lazuli/solvers/decomposition.hpp"

namespace lazuli {

/// A = V * D * adjoint(V) for a self-adjoint matrix, of which only the lower triangle is read. After a failure the
/// results are NaN.
template <class M>
class SelfAdjointEigenSolver {
 public:
  using MatrixType = M;
  using Scalar = typename M::Scalar;
  using RealScalar = typename M::RealScalar;
  using RealVectorType = detail::DiagonalFor<M, RealScalar>;
  using EigenvectorsType = detail::FactorFor<M>;

  SelfAdjointEigenSolver() = default;
  explicit SelfAdjointEigenSolver(Index /*size*/) {}
  template <detail::Expression E>
  explicit SelfAdjointEigenSolver(E&& matrix, int options = ComputeEigenvectors) {
    compute(std::forward<E>(matrix), options);
  }

  /// `options` is ComputeEigenvectors or EigenvaluesOnly.
  template <detail::Expression E>
  SelfAdjointEigenSolver& compute(E&& matrix, int options = ComputeEigenvectors) {
    prepare(std::forward<E>(matrix), options);
    failure_ = detail::solveSelfAdjointEigen(detail::operandOf(vectors_), detail::operandOf(values_), hasVectors_);
    return *this;
  }

  /// The same as `compute`.
  template <detail::Expression E>
  SelfAdjointEigenSolver& computeDirect(E&& matrix, int options = ComputeEigenvectors) {
    return compute(std::forward<E>(matrix), options);
  }

  /// NumericalIssue if the matrix is not finite.
  ComputationInfo info() const { return detail::infoOf(name, failure_); }

  /// In ascending order.
  const RealVectorType& eigenvalues() const {
    info();
    return values_;
  }

  /// A column for each value.
  const EigenvectorsType& eigenvectors() const {
    info();
    if (!hasVectors_) throw Error("SelfAdjointEigenSolver: the eigenvectors were not asked for");
    return vectors_;
  }

  /// V * sqrt(D) * adjoint(V). As in Eigen, a negative eigenvalue gives NaN.
  EigenvectorsType operatorSqrt() const { return withValues("operatorSqrt", values_.cwiseSqrt()); }
  EigenvectorsType operatorInverseSqrt() const {
    return withValues("operatorInverseSqrt", values_.cwiseSqrt().cwiseInverse());
  }

 protected:
  template <detail::Expression E>
  void prepare(E&& matrix, int options) {
    detail::requireSquare(name, matrix);
    failure_ = detail::Failure::NotComputed;
    hasVectors_ = (options & EigenvaluesOnly) == 0;
    detail::takeMatrix(vectors_, std::forward<E>(matrix));
    values_.resize(vectors_.rows());
  }

  static constexpr const char* name = "SelfAdjointEigenSolver";

  EigenvectorsType vectors_;
  RealVectorType values_;
  detail::Failure failure_ = detail::Failure::NotComputed;

 private:
  EigenvectorsType withValues(const char* operation, const RealVectorType& values) const {
    detail::requireSuccess(operation, failure_, vectors_.rows(), vectors_.cols());
    const EigenvectorsType scaled = eigenvectors() * values.asDiagonal();
    return scaled * vectors_.adjoint();
  }

  bool hasVectors_ = false;
};

/// A * x = lambda * B * x, for a self-adjoint A and a positive definite B, of which only the lower triangles are read.
/// Any other B is a NumericalIssue. The vectors have adjoint(x) * B * x = 1.
template <class M>
class GeneralizedSelfAdjointEigenSolver : public SelfAdjointEigenSolver<M> {
 public:
  GeneralizedSelfAdjointEigenSolver() = default;
  explicit GeneralizedSelfAdjointEigenSolver(Index /*size*/) {}
  template <detail::Expression A, detail::Expression B>
  GeneralizedSelfAdjointEigenSolver(A&& a, B&& b, int options = ComputeEigenvectors | Ax_lBx) {
    compute(std::forward<A>(a), std::forward<B>(b), options);
  }

  /// `options` may name ABx_lx or BAx_lx in place of Ax_lBx, and EigenvaluesOnly.
  template <detail::Expression A, detail::Expression B>
  GeneralizedSelfAdjointEigenSolver& compute(A&& a, B&& b, int options = ComputeEigenvectors | Ax_lBx) {
    detail::requireSameShape("GeneralizedSelfAdjointEigenSolver", a, b);
    detail::FactorFor<M> factor = std::forward<B>(b);
    this->prepare(std::forward<A>(a), options);
    this->failure_ = detail::solveGeneralizedEigen(detail::operandOf(this->vectors_), detail::operandOf(factor),
                                                   detail::operandOf(this->values_), options);
    return *this;
  }
};

}  // namespace lazuli
