// Gaussian-process regression on n points: the log predictive density of n others.

#include "either_library.hpp"

namespace {

using linalg::Index, linalg::MatrixXd, linalg::VectorXd;

/// The squared-exponential covariance of the rows of `x` with those of `y`.
MatrixXd covariance(const MatrixXd& x, const MatrixXd& y) {
  const VectorXd xSquares = x.rowwise().squaredNorm();
  const VectorXd ySquares = y.rowwise().squaredNorm();
  const MatrixXd products = -2 * x * y.transpose();
  return (-0.5 * ((products.colwise() + xSquares).rowwise() + ySquares.transpose()).array()).exp();
}

double logPredictiveDensity(Index n) {
  constexpr double noise = 0.01;
  const MatrixXd points = scattered(2 * n, 4);
  const VectorXd values = points.rowwise().sum().array().sin();
  const MatrixXd known = points.topRows(n);

  MatrixXd k = covariance(known, known);
  k.diagonal().array() += noise;
  const linalg::LLT<MatrixXd> llt(k);

  const MatrixXd cross = covariance(known, points.bottomRows(n));
  const VectorXd errors = cross.transpose() * llt.solve(values.head(n)) - values.tail(n);
  const MatrixXd whitened = llt.matrixL().solve(cross);
  const VectorXd variances = 1 + noise - whitened.colwise().squaredNorm().transpose().array();
  return -0.5 * (errors.array().square() / variances.array() + variances.array().log()).mean();
}

}  // namespace

int main(int argc, char** argv) { return runExample(argc, argv, logPredictiveDensity); }
