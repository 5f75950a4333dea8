#pragma once

#include <complex>

#include "lazuli/core/operators.hpp"
#include "lazuli/solvers/decomposition.hpp"

namespace lazuli {
namespace detail {

/// The members of EigenSolver and ComplexEigenSolver, which work in scalars T. After a failure the results are NaN.
template <class Derived, class M, class T>
class EigenMembers {
 public:
  using MatrixType = M;
  using Scalar = typename M::Scalar;
  using RealScalar = typename M::RealScalar;
  using ComplexScalar = std::complex<RealScalar>;
  using EigenvalueType = DiagonalFor<M, ComplexScalar>;

  template <Expression E>
  Derived& compute(E&& matrix, bool computeEigenvectors = true) {
    requireSquare(Derived::name, matrix);
    FactorFor<M, T> work;
    takeMatrix(work, std::forward<E>(matrix));
    failure_ = Failure::NotComputed;
    hasVectors_ = computeEigenvectors;
    values_.resize(work.rows());
    if (hasVectors_) vectors_.resize(work.rows(), work.cols());
    const Operand vectors = operandOf(vectors_);
    failure_ =
        solveEigen(operandOf(work), operandOf(values_), hasVectors_ ? vectors : vectors.through(Window::whole(0, 0)));
    return static_cast<Derived&>(*this);
  }

  /// NumericalIssue if the matrix is not finite.
  ComputationInfo info() const { return infoOf(Derived::name, failure_); }

  const EigenvalueType& eigenvalues() const {
    info();
    return values_;
  }

 protected:
  const FactorFor<M, T>& vectors() const {
    info();
    if (!hasVectors_) throw Error(std::string(Derived::name) + ": the eigenvectors were not asked for");
    return vectors_;
  }

 private:
  EigenvalueType values_;
  FactorFor<M, T> vectors_;
  Failure failure_ = Failure::NotComputed;
  bool hasVectors_ = false;
};

}  // namespace detail

/// A * V = V * D for a real matrix. The values come in no order, but a conjugate pair is adjacent, with its positive
/// imaginary part first.
template <class M>
class EigenSolver : public detail::EigenMembers<EigenSolver<M>, M, typename M::Scalar> {
  static_assert(!detail::isComplex<typename M::Scalar>, "lazuli: a complex matrix needs ComplexEigenSolver");
  friend detail::EigenMembers<EigenSolver, M, typename M::Scalar>;
  static constexpr const char* name = "EigenSolver";

 public:
  using EigenvectorsType = detail::FactorFor<M, std::complex<typename M::Scalar>>;

  EigenSolver() = default;
  explicit EigenSolver(Index /*size*/) {}
  template <detail::Expression E>
  explicit EigenSolver(E&& matrix, bool computeEigenvectors = true) {
    this->compute(std::forward<E>(matrix), computeEigenvectors);
  }

  /// A column of norm 1 for each value.
  EigenvectorsType eigenvectors() const {
    const auto& packed = this->vectors();
    auto result = EigenvectorsType::uninitialized(packed.rows(), packed.cols());
    detail::unpackEigenvectors(detail::operandOf(result), detail::operandOf(packed),
                               detail::operandOf(this->eigenvalues()));
    return result;
  }

  /// The real V and block-diagonal D of A * V = V * D.
  const detail::FactorFor<M>& pseudoEigenvectors() const { return this->vectors(); }
  detail::FactorFor<M> pseudoEigenvalueMatrix() const {
    const auto& values = this->eigenvalues();
    detail::FactorFor<M> d = values.real().asDiagonal();
    if (const Index pairs = values.size() - 1; pairs > 0) {
      d.diagonal(1) = values.imag().head(pairs).cwiseMax(0);
      d.diagonal(-1) = values.imag().tail(pairs).cwiseMin(0);
    }
    return d;
  }
};

/// A * V = V * D for a complex matrix. The values come in ascending order of modulus.
template <class M>
class ComplexEigenSolver : public detail::EigenMembers<ComplexEigenSolver<M>, M, std::complex<typename M::RealScalar>> {
  friend detail::EigenMembers<ComplexEigenSolver, M, std::complex<typename M::RealScalar>>;
  static constexpr const char* name = "ComplexEigenSolver";

 public:
  using EigenvectorType = detail::FactorFor<M, std::complex<typename M::RealScalar>>;

  ComplexEigenSolver() = default;
  explicit ComplexEigenSolver(Index /*size*/) {}
  template <detail::Expression E>
  explicit ComplexEigenSolver(E&& matrix, bool computeEigenvectors = true) {
    this->compute(std::forward<E>(matrix), computeEigenvectors);
  }

  /// A column of norm 1 for each value.
  const EigenvectorType& eigenvectors() const { return this->vectors(); }
};

}  // namespace lazuli
