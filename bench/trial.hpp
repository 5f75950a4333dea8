#pragma once

#include <functional>
#include <optional>

#include "lazuli/core/scalar.hpp"

namespace lazuli::bench {

using detail::ScalarType;

/// One contender's way to do a row's work.
struct Trial {
  /// Does it this many times, and waits for the device.
  std::function<void(Index times)> run;
  /// Untimed, before each run of one: restores what a run destroys.
  std::function<void()> prepare{};
  /// After a run: a number that sums up the result, to compare with other contenders'.
  std::function<double()> digest{};
};

/// The median seconds of one repetition, after a warm-up. With `batched`, quick work is timed in runs of many.
double medianSeconds(const Trial& trial, bool batched);

}  // namespace lazuli::bench
