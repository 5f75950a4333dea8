#pragma once

#include <optional>
#include <string>

#include "lazuli/runtime/placement.hpp"
#include "operations.hpp"

namespace lazuli::bench {

/// One line of the table.
struct Row {
  const Operation* operation;
  ScalarType type;
  Index rows;
  Index cols;
  std::string file;  ///< Of the matrix `a`, if it is not random.
  Side vendorSide;
  std::optional<Side> placement;
  double peerLimit;  ///< A peer that is predicted to take more seconds is skipped.
};

struct Timings {
  double lazuli = 0;
  std::optional<double> vendor;
  std::optional<double> eigen;
  double error = 0;  ///< The worst of the row's checks, relative to its tolerance. Above 1 is a failure.
};

Timings measure(const Row& row);

}  // namespace lazuli::bench
