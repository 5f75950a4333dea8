#pragma once

#include <algorithm>

#include "lazuli/core/scalar.hpp"

// The fixed figures that placement goes by. They are round, since only their ratios matter and only roughly, and they
// are never measured at run time, so that a program makes the same choices every time.

namespace lazuli::detail {

/// Per second, or in seconds.
struct Rates {
  double bytes;
  double cachedBytes;  ///< For work that fits in `cacheBytes`.
  double cacheBytes;
  double elementAdditions;  ///< In element-wise work.
  double singleFlops;       ///< In matrix products.
  double doubleFlops;
  double start;        ///< Of any operation.
  double vendorStart;  ///< More, for a call to BLAS or LAPACK.
  double column;       ///< Of each column of a factorisation, which cannot overlap the next.
};

/// What sharing host work between cores costs.
inline constexpr double forkSeconds = 10e-6;

constexpr Rates hostRates(int cores) {
  return {std::min(10e9 * cores, 100e9), 50e9, 1e6, 10e9 * cores, 60e9 * cores, 30e9 * cores, 0.1e-6, 0.1e-6, 0.3e-6};
}

/// Cards with fast FP64, such as the A100 and H100.
inline constexpr Rates computeCardRates{2.5e12, 2.5e12, 0, 10e12, 45e12, 45e12, 4e-6, 7e-6, 1e-6};
inline constexpr Rates graphicsCardRates{0.6e12, 0.6e12, 0, 1e12, 20e12, 0.5e12, 5e-6, 7e-6, 3e-6};
/// Assumed until the GPU has been started.
inline constexpr Rates unknownCardRates{1e12, 1e12, 0, 3e12, 20e12, 5e12, 5e-6, 7e-6, 2e-6};

/// Loading the CUDA libraries and making a context.
inline constexpr double deviceStartSeconds = 0.5;

/// One transfer, either way. The first megabyte is copied by one thread.
constexpr double transferSeconds(Index bytes) {
  const auto total = static_cast<double>(bytes);
  const double first = std::min(total, 1e6);
  return 8e-6 + first / 10e9 + (total - first) / 30e9;
}

}  // namespace lazuli::detail
