#include <Eigen/Dense>
#include <memory>

#include "decompositions.hpp"

namespace lazuli::bench {

Trial eigenDecompositionTrial(const Operation& operation, const Eigen::MatrixXd& a) {
  const auto held = std::make_shared<Decompositions<Eigen::MatrixXd, Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd>>>();
  held->a = a;
  const auto loop = held->loopOf(operation);
  if (!loop) return {};
  return {[held, loop](Index times) { loop(times); }};
}

}  // namespace lazuli::bench
