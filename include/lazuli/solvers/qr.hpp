#pragma once

#include <cmath>

#include "lazuli/core/operators.hpp"
#include "lazuli/solvers/householder_sequence.hpp"

namespace lazuli {
namespace detail {

/// The members of every QR. Base is a Decomposition.
template <class Base>
class QrMembers : public Base {
  using M = typename Base::MatrixType;

 public:
  using typename Base::RealScalar;
  using typename Base::Scalar;

  Index rows() const { return qr_.rows(); }
  Index cols() const { return qr_.cols(); }

  auto householderQ() const {
    this->info();
    return HouseholderSequence(sharedNodeOf(qr_), sharedNodeOf(tau_));
  }

  /// R on and above the diagonal, and the reflectors below it.
  const FactorFor<M>& matrixQR() const { return qr_; }
  DiagonalFor<M> hCoeffs() const { return tau_.conjugate(); }

  Scalar determinant() const { return scalarFrom<Scalar>(scaledDeterminant().value()); }
  RealScalar absDeterminant() const { return std::abs(determinant()); }
  LogDeterminant<Scalar> logDeterminant() const { return scaledDeterminant().template logarithmAs<Scalar>(); }
  RealScalar logAbsDeterminant() const { return logDeterminant().logAbs; }

  /// An estimate of the reciprocal of the condition number of R's leading square, in the 1-norm.
  RealScalar rcond() const {
    if (this->info() != Success) return 0;
    const Factor r{operandOf(qr_).through(Window::whole(tau_.size(), tau_.size())), Factor::Structure::Triangular,
                   Triangle::Upper};
    return static_cast<RealScalar>(reciprocalCondition({&r, 1}));
  }

 protected:
  template <Expression E>
  void factor(E&& matrix, Pivoting pivoting) {
    this->pivots_ = {};
    takeMatrix(qr_, std::forward<E>(matrix));
    tau_.resize(std::min(rows(), cols()));
    this->pivots_ = factorQr(reflectors(), pivoting);
  }

  Reflectors reflectors() const { return {operandOf(qr_), operandOf(tau_)}; }

 private:
  Determinant scaledDeterminant() const {
    requireSquare("determinant", *this);
    return determinantOfQr(reflectors(), this->pivots());
  }

  FactorFor<M> qr_;
  DiagonalFor<M> tau_;
};

/// Those of a QR with column pivoting.
template <class Derived, class M>
class PivotedQrMembers : public QrMembers<RankRevealing<Derived, M>> {
 public:
  using PermutationType = PermutationMatrix<M::ColsAtCompileTime>;

  const PermutationType& colsPermutation() const { return permutation_; }
  auto matrixQ() const { return this->householderQ(); }

  /// The pivots before the first that is no more than rounding error, whatever the threshold.
  Index nonzeroPivots() const {
    const Pivots& pivots = this->pivots();
    const double noise = pivots.largest() * static_cast<double>(NumTraits<typename M::RealScalar>::epsilon());
    const auto rows = static_cast<double>(this->rows());
    double left = rows;
    const auto isNoise = [&](Number pivot) { return std::abs(pivot) <= noise * std::sqrt(left-- / rows); };
    return std::find_if(pivots.values.begin(), pivots.values.end(), isNoise) - pivots.values.begin();
  }

 protected:
  template <Expression E>
  void factorWithPivoting(E&& matrix) {
    this->factor(std::forward<E>(matrix), Pivoting::Columns);
    permutation_ = permutationOf<M::ColsAtCompileTime>(this->pivots_.cols);
  }

 private:
  PermutationType permutation_;
};

}  // namespace detail

/// A = Q * R. `solve` gives least squares for a matrix of full rank. A zero on the diagonal of R is a NumericalIssue,
/// though Q and R are then still right.
template <class M>
class HouseholderQR : public detail::QrMembers<detail::Decomposition<HouseholderQR<M>, M>> {
  friend detail::Decomposition<HouseholderQR, M>;
  static constexpr const char* name = "HouseholderQR";

 public:
  HouseholderQR() = default;
  HouseholderQR(Index /*rows*/, Index /*cols*/) {}
  template <detail::Expression E>
  explicit HouseholderQR(E&& matrix) {
    compute(std::forward<E>(matrix));
  }

  template <detail::Expression E>
  HouseholderQR& compute(E&& matrix) {
    this->factor(std::forward<E>(matrix), detail::Pivoting::None);
    return *this;
  }

 private:
  void solveInto(const detail::Operand& x, const detail::Operand& b) const {
    detail::solveQr(x, this->reflectors(), this->pivots_, std::min(this->rows(), this->cols()), b);
  }
};

/// A * P = Q * R, with a diagonal of R that falls in magnitude. `solve` gives a least-squares solution that uses
/// `nonzeroPivots()` of the columns.
template <class M>
class ColPivHouseholderQR : public detail::PivotedQrMembers<ColPivHouseholderQR<M>, M> {
  friend detail::Decomposition<ColPivHouseholderQR, M>;
  static constexpr const char* name = "ColPivHouseholderQR";

 public:
  ColPivHouseholderQR() = default;
  ColPivHouseholderQR(Index /*rows*/, Index /*cols*/) {}
  template <detail::Expression E>
  explicit ColPivHouseholderQR(E&& matrix) {
    compute(std::forward<E>(matrix));
  }

  template <detail::Expression E>
  ColPivHouseholderQR& compute(E&& matrix) {
    this->factorWithPivoting(std::forward<E>(matrix));
    return *this;
  }

  /// Only its upper triangle is R.
  const detail::FactorFor<M>& matrixR() const { return this->matrixQR(); }

  /// Throws NumericalError unless `isInvertible()`.
  auto inverse() const { return this->checkedInverse(); }

 private:
  void solveInto(const detail::Operand& x, const detail::Operand& b) const {
    detail::solveQr(x, this->reflectors(), this->pivots_, this->nonzeroPivots(), b);
  }
};

/// A * P = Q * [T 0; 0 0] * Z, with T upper triangular and of the order of the rank. `solve` gives the least-squares
/// solution of least norm. A threshold must be set before `compute`.
template <class M>
class CompleteOrthogonalDecomposition : public detail::PivotedQrMembers<CompleteOrthogonalDecomposition<M>, M> {
  friend detail::Decomposition<CompleteOrthogonalDecomposition, M>;
  static constexpr const char* name = "CompleteOrthogonalDecomposition";

 public:
  using Scalar = typename M::Scalar;

  CompleteOrthogonalDecomposition() = default;
  CompleteOrthogonalDecomposition(Index /*rows*/, Index /*cols*/) {}
  template <detail::Expression E>
  explicit CompleteOrthogonalDecomposition(E&& matrix) {
    compute(std::forward<E>(matrix));
  }

  template <detail::Expression E>
  CompleteOrthogonalDecomposition& compute(E&& matrix) {
    this->factorWithPivoting(std::forward<E>(matrix));
    rank_ = this->info() == Success ? this->rank() : this->cols();
    zTau_.resize(isComplete() ? 0 : rank_);
    z_.resize(this->cols(), zTau_.size());
    detail::completeQr(zReflectors(), detail::operandOf(this->matrixQR()));
    return *this;
  }

  auto pseudoInverse() const { return this->solveForIdentity(); }

  /// Of the shape of A, with T in its top left corner and zeros elsewhere.
  detail::FactorFor<M> matrixT() const {
    if (isComplete()) return this->matrixQR().template triangularView<Upper>();
    detail::FactorFor<M> t = detail::FactorFor<M>::Zero(this->rows(), this->cols());
    t.topLeftCorner(rank_, rank_) = z_.topRows(rank_).reverse().adjoint().template triangularView<Upper>();
    return t;
  }

  Matrix<Scalar, M::ColsAtCompileTime, M::ColsAtCompileTime> matrixZ() const {
    MatrixX<Scalar> z = HouseholderSequence(z_.node(), zTau_.node()).adjoint();
    z.topRows(z_.cols()) = z.topRows(z_.cols()).colwise().reverse();
    return z;
  }

 private:
  /// Whether R is already T.
  bool isComplete() const { return rank_ == this->cols(); }

  detail::Reflectors zReflectors() const { return {detail::operandOf(z_), detail::operandOf(zTau_)}; }

  void solveInto(const detail::Operand& x, const detail::Operand& b) const {
    if (isComplete()) return detail::solveQr(x, this->reflectors(), this->pivots_, rank_, b);
    detail::solveCompleteQr(x, this->reflectors(), zReflectors(), this->pivots_, b);
  }

  Index rank_ = 0;
  MatrixX<Scalar> z_;
  VectorX<Scalar> zTau_;
};

}  // namespace lazuli
