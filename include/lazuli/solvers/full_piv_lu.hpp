#pragma once

#include "lazuli/solvers/decomposition.hpp"

namespace lazuli {

/// P * A * Q = L * U for any shape, pivoting on the largest element. The elimination runs on the host.
template <class M>
class FullPivLU : public detail::RankRevealing<FullPivLU<M>, M> {
  friend detail::Decomposition<FullPivLU, M>;
  static constexpr const char* name = "FullPivLU";

 public:
  using Scalar = typename M::Scalar;
  using RealScalar = typename M::RealScalar;

  FullPivLU() = default;
  FullPivLU(Index /*rows*/, Index /*cols*/) {}
  template <detail::Expression E>
  explicit FullPivLU(E&& matrix) {
    compute(std::forward<E>(matrix));
  }

  template <detail::Expression E>
  FullPivLU& compute(E&& matrix) {
    this->pivots_ = {};
    detail::takeMatrix(lu_, std::forward<E>(matrix));
    this->pivots_ = detail::factorFullPivLu(detail::operandOf(lu_));
    p_ = detail::permutationOf<M::RowsAtCompileTime>(detail::inverseOf(this->pivots_.rows));
    q_ = detail::permutationOf<M::ColsAtCompileTime>(this->pivots_.cols);
    return *this;
  }

  Index rows() const { return lu_.rows(); }
  Index cols() const { return lu_.cols(); }

  /// L below the diagonal, with its unit diagonal left out, and U on and above it.
  const detail::FactorFor<M>& matrixLU() const { return lu_; }
  const PermutationMatrix<M::RowsAtCompileTime>& permutationP() const { return p_; }
  const PermutationMatrix<M::ColsAtCompileTime>& permutationQ() const { return q_; }
  Index nonzeroPivots() const { return this->pivots().countAbove(0); }

  /// A basis of the null space, or one column of zeros if that is trivial.
  Matrix<Scalar, M::ColsAtCompileTime, Dynamic> kernel() const {
    using Basis = Matrix<Scalar, M::ColsAtCompileTime, Dynamic>;
    if (this->isInjective()) return Basis::Zero(cols(), 1);
    Basis basis = Basis::uninitialized(cols(), this->dimensionOfKernel());
    detail::kernelOfFullPivLu(detail::operandOf(basis), detail::operandOf(lu_), this->pivots_);
    return basis;
  }

  /// The columns of the original matrix that span its range, or one column of zeros if that is trivial.
  template <detail::MatrixExpression E>
  Matrix<Scalar, M::RowsAtCompileTime, Dynamic> image(const E& original) const {
    detail::requireSameShape("FullPivLU::image", *this, original);
    if (this->rank() == 0) return Matrix<Scalar, M::RowsAtCompileTime, Dynamic>::Zero(rows(), 1);
    return original(all, detail::Order(this->pivots_.cols.begin(), this->pivots_.cols.begin() + this->rank()));
  }

  /// Throws NumericalError unless `isInvertible()`.
  auto inverse() const { return this->checkedInverse(); }

  Scalar determinant() const { return detail::scalarFrom<Scalar>(scaledDeterminant().value()); }
  LogDeterminant<Scalar> logDeterminant() const { return scaledDeterminant().template logarithmAs<Scalar>(); }

  /// An estimate of the reciprocal of the condition number, in the 1-norm.
  RealScalar rcond() const {
    detail::requireSquare("rcond", *this);
    if (this->info() != Success) return 0;
    return static_cast<RealScalar>(detail::reciprocalConditionOfLu(detail::operandOf(lu_)));
  }

  typename M::PlainObject reconstructedMatrix() const {
    const Index length = std::min(rows(), cols());
    const MatrixX<Scalar> lower = lu_.leftCols(length).template triangularView<UnitLower>();
    const MatrixX<Scalar> upper = lu_.topRows(length).template triangularView<Upper>();
    return p_.inverse() * (lower * upper) * q_.inverse();
  }

 private:
  detail::Determinant scaledDeterminant() const {
    detail::requireSquare("determinant", *this);
    return this->pivots().determinant();
  }

  /// Some solution, if there is one.
  void solveInto(const detail::Operand& x, const detail::Operand& b) const {
    detail::solveFullPivLu(x, detail::operandOf(lu_), this->pivots_, this->rank(), b);
  }

  detail::FactorFor<M> lu_;
  PermutationMatrix<M::RowsAtCompileTime> p_;
  PermutationMatrix<M::ColsAtCompileTime> q_;
};

}  // namespace lazuli
