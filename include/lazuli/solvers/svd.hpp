#pragma once

#include "lazuli/solvers/decomposition.hpp"

namespace lazuli {
namespace detail {

/// A = U * S * adjoint(V), for any shape. `solve` gives the least-squares solution of least norm, and needs U and V.
/// After a failure the results are NaN.
template <class Derived, class M, int Options>
class SvdMembers : public RankRevealing<Derived, M> {
  friend Decomposition<Derived, M>;
  static constexpr int order = M::RowsAtCompileTime == M::ColsAtCompileTime ? M::RowsAtCompileTime : Dynamic;

 public:
  using Scalar = typename M::Scalar;
  using SingularValuesType = DiagonalFor<M, typename M::RealScalar>;
  using MatrixUType = Matrix<Scalar, M::RowsAtCompileTime, order>;
  using MatrixVType = Matrix<Scalar, M::ColsAtCompileTime, order>;

  /// `options` joins ComputeThinU or ComputeFullU with ComputeThinV or ComputeFullV; with none, only S is computed.
  template <Expression E>
  Derived& compute(E&& matrix, unsigned options) {
    FactorFor<M> work;
    takeMatrix(work, std::forward<E>(matrix));
    this->pivots_ = {};
    options_ = options;
    shape_ = {work.rows(), work.cols()};
    values_.resize(std::min(rows(), cols()));
    this->pivots_ = factorSvd(operandOf(work), operandOf(values_), prepare(u_, rows(), ComputeThinU, ComputeFullU),
                              prepare(v_, cols(), ComputeThinV, ComputeFullV));
    return static_cast<Derived&>(*this);
  }

  /// With the options that were last given.
  template <Expression E>
  Derived& compute(E&& matrix) {
    return compute(std::forward<E>(matrix), options_);
  }

  Index rows() const { return shape_.row; }
  Index cols() const { return shape_.col; }

  /// InvalidInput if the matrix is not finite.
  ComputationInfo info() const {
    return this->pivots_.failure == Failure::NotFinite ? InvalidInput : Decomposition<Derived, M>::info();
  }

  bool computeU() const { return (options_ & (ComputeThinU | ComputeFullU)) != 0; }
  bool computeV() const { return (options_ & (ComputeThinV | ComputeFullV)) != 0; }

  /// In descending order.
  const SingularValuesType& singularValues() const {
    info();
    return values_;
  }
  const MatrixUType& matrixU() const {
    requireVectors(computeU());
    return u_;
  }
  const MatrixVType& matrixV() const {
    requireVectors(computeV());
    return v_;
  }
  Index nonzeroSingularValues() const { return this->pivots().countAbove(0); }

 protected:
  explicit SvdMembers(unsigned options = Options) : options_(options) {}

 private:
  template <class Plain>
  Operand prepare(Plain& vectors, Index height, unsigned thin, unsigned full) {
    if ((options_ & (thin | full)) == 0) return operandOf(vectors).through(Window::whole(0, 0));
    vectors.resize(height, (options_ & full) != 0 ? height : values_.size());
    return operandOf(vectors);
  }

  void requireVectors(bool wanted) const {
    info();
    if (!wanted) throw Error(std::string(Derived::name) + ": the singular vectors were not asked for");
  }

  void solveInto(const Operand& x, const Operand& b) const {
    solveSvd(x, operandOf(matrixU()), this->pivots_, operandOf(matrixV()), this->rank(), b);
  }

  unsigned options_;
  Position shape_{0, 0};
  SingularValuesType values_;
  MatrixUType u_;
  MatrixVType v_;
};

}  // namespace detail

/// The singular value decomposition. Options are given at run time, or as in Eigen 5 in the type.
template <class M, int Options>
class BDCSVD : public detail::SvdMembers<BDCSVD<M, Options>, M, Options> {
  using Base = detail::SvdMembers<BDCSVD, M, Options>;
  friend Base;
  friend detail::Decomposition<BDCSVD, M>;
  static constexpr const char* name = "BDCSVD";

 public:
  BDCSVD() = default;
  BDCSVD(Index /*rows*/, Index /*cols*/, unsigned options = Options) : Base(options) {}
  template <detail::Expression E>
  explicit BDCSVD(E&& matrix, unsigned options = Options) {
    this->compute(std::forward<E>(matrix), options);
  }
};

/// The same routines under Eigen's other name. A choice of preconditioner is accepted and has no effect.
template <class M, int Options>
class JacobiSVD : public detail::SvdMembers<JacobiSVD<M, Options>, M, Options> {
  using Base = detail::SvdMembers<JacobiSVD, M, Options>;
  friend Base;
  friend detail::Decomposition<JacobiSVD, M>;
  static constexpr const char* name = "JacobiSVD";

 public:
  JacobiSVD() = default;
  JacobiSVD(Index /*rows*/, Index /*cols*/, unsigned options = Options) : Base(options) {}
  template <detail::Expression E>
  explicit JacobiSVD(E&& matrix, unsigned options = Options) {
    this->compute(std::forward<E>(matrix), options);
  }
};

}  // namespace lazuli
