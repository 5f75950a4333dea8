// The principal components of 2n samples of n features: the share of the data that the leading quarter leave out.

#include "either_library.hpp"

namespace {

using linalg::Index, linalg::MatrixXd;

double unexplainedShare(Index n) {
  const MatrixXd data = scattered(2 * n, n);
  const linalg::RowVectorXd means = data.colwise().mean();
  const MatrixXd centred = data.rowwise() - means;

  const MatrixXd covariance = centred.transpose() * centred / static_cast<double>(data.rows() - 1);
  const linalg::SelfAdjointEigenSolver<MatrixXd> eigen(covariance);
  const MatrixXd components = eigen.eigenvectors().rightCols(n / 4);

  const MatrixXd scores = centred * components;
  return (centred - scores * components.transpose()).squaredNorm() / centred.squaredNorm();
}

}  // namespace

int main(int argc, char** argv) { return runExample(argc, argv, unexplainedShare); }
