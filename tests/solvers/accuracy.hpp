#pragma once

#include <functional>

#include "solvers/families.hpp"

// LAPACK's standard of accuracy: a residual, scaled by size, norms and epsilon, is below 30. Any routine is held to it
// by `forEachSample`, with a body that hands its results to the Judge.

namespace lazuli::test {

class Judge {
 public:
  Judge(const Sample& judged, Precision type);

  /// The product of the factors is the matrix.
  void expectFactors(const std::vector<Dense>& factors) const;
  /// The same, for the first factors and the adjoint of the last.
  void expectFactorsWithAdjoint(std::vector<Dense> factors, const Dense& last) const;
  void expectOrthonormal(const Dense& columns) const;
  /// A * x = b.
  void expectSolution(const Dense& x) const;
  /// The residual for `anyB` is orthogonal to the range of A.
  void expectLeastSquares(const Dense& x) const;
  /// A solution for `b` that is no longer than the one from which `b` was made.
  void expectLeastNorm(const Dense& x) const;
  /// A * V = B * V * diagonal(values).
  void expectEigenpairs(const Dense& values, const Dense& vectors, const Dense& weight) const;
  /// Two sets of eigenvalues or singular values agree.
  void expectSameValues(const Dense& actual, const Dense& expected) const;
  /// An estimate of the reciprocal condition is within LAPACK's factor of 30 of that from the inverse.
  void expectCondition(double reciprocal, const Dense& inverse) const;

  /// A threshold that separates the sample's singular values from rounding error.
  double rankThreshold() const { return precision.epsilon() * 30; }

  const Sample& sample;
  Precision precision;
  Dense b;     ///< In the range of A.
  Dense anyB;  ///< Not so.

 private:
  void expectSmall(const char* what, const Dense& residual, double scale) const;

  Dense x_;
  double norm_;
};

/// Calls `body` for each generated and public sample of a kind.
void forEachSample(Kind kind, Precision precision, const std::function<void(const Judge&)>& body);

template <class T>
MatrixX<T> narrowed(const Dense& a) {
  const Placement host(Side::Host);
  if constexpr (detail::isComplex<T>) {
    return a.cast<T>();
  } else {
    return a.real().cast<T>();
  }
}

template <class T>
Dense widened(const MatrixX<T>& a) {
  const Placement host(Side::Host);
  return a.template cast<Cd>();
}

}  // namespace lazuli::test
