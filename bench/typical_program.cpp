// An ordinary user's file, for comparing compile times: build it with and without -DUSE_EIGEN.

#include <iostream>

#ifdef USE_EIGEN
#include <Eigen/Dense>
namespace la = Eigen;
#else
#include <lazuli/lazuli.hpp>
namespace la = lazuli;
#endif

namespace {

using la::ArrayXd, la::Index, la::Matrix3d, la::MatrixXd, la::RowVectorXd, la::Vector3d, la::VectorXd;

VectorXd conjugateGradients(const MatrixXd& a, const VectorXd& b) {
  VectorXd x = VectorXd::Zero(b.size());
  VectorXd r = b - a * x;
  VectorXd p = r;
  double previous = r.squaredNorm();
  while (previous > 1e-20) {
    const VectorXd q = a * p;
    const double step = previous / p.dot(q);
    x += step * p;
    r -= step * q;
    const double current = r.squaredNorm();
    p = r + (current / previous) * p;
    previous = current;
  }
  return x;
}

MatrixXd standardised(const MatrixXd& data) {
  const RowVectorXd mean = data.colwise().mean();
  MatrixXd centred = data.rowwise() - mean;
  const RowVectorXd spread = (centred.colwise().squaredNorm() / static_cast<double>(data.rows() - 1)).cwiseSqrt();
  centred.array().rowwise() /= spread.array();
  return centred;
}

VectorXd logisticRegression(const MatrixXd& data, const VectorXd& labels) {
  VectorXd weights = VectorXd::Zero(data.cols());
  for (int round = 0; round < 10; ++round) {
    const ArrayXd p = 1 / (1 + (-(data * weights).array()).exp());
    const VectorXd gradient = data.transpose() * (p.matrix() - labels) + 0.1 * weights;
    weights -= 0.01 * gradient;
    std::cout << -(labels.array() * p.log() + (1 - labels.array()) * (1 - p).log()).sum() << '\n';
  }
  return weights;
}

Vector3d turned(const VectorXd& point) {
  Matrix3d rotation;
  rotation << 1, 0, 0, 0, 0, -1, 0, 1, 0;
  return rotation * Vector3d(1, 2, 3) + point.head<3>();
}

}  // namespace

int main() try {
  const Index features = 10;
  const MatrixXd data = standardised(MatrixXd::Random(100, features));
  const VectorXd labels = (data.col(0).array() > 0).cast<double>();
  const VectorXd weights = logisticRegression(data, labels);

  MatrixXd normal = data.transpose() * data + MatrixXd::Identity(features, features);
  VectorXd x = conjugateGradients(normal, weights);
  normal.block(0, 0, 3, 3) *= 2;
  normal.row(1) = normal.col(2).transpose().eval();
  for (Index i = 0; i < features; ++i) normal(i, i) += 1;
#ifndef WITHOUT_SOLVER
  x = normal.lu().solve(weights);
#endif

  Index largest = 0;
  x.cwiseAbs().maxCoeff(&largest);
  std::cout << x.transpose() << '\n'
            << largest << ' ' << turned(x).norm() << ' ' << (normal * x - weights).norm() << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
