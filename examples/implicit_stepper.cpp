// Backward Euler for n cells that exchange matter at a distance and drift, from 64 starting states at once. One
// factorisation serves every step. The result is the size of the final states.

#include "either_library.hpp"

namespace {

using linalg::Index, linalg::MatrixXd, linalg::VectorXd;

double finalSize(Index n) {
  constexpr int steps = 100;
  constexpr double dt = 0.02;
  const VectorXd x = VectorXd::LinSpaced(n, 0, 1);
  const MatrixXd gaps = x.replicate(1, n) - x.transpose().replicate(n, 1);
  MatrixXd rates = (-10 * (gaps.array() - 0.05).abs()).exp() * (5.0 / static_cast<double>(n));
  const VectorXd losses = rates.colwise().sum().transpose();
  rates.diagonal() -= losses;

  const linalg::PartialPivLU<MatrixXd> lu(MatrixXd::Identity(n, n) - dt * rates);
  MatrixXd states = scattered(n, 64).array().square();
  for (int step = 0; step < steps; ++step) states = lu.solve(states);
  return states.norm();
}

}  // namespace

int main(int argc, char** argv) { return runExample(argc, argv, finalSize); }
