#pragma once

#include "dispatch/step.hpp"
#include "support/small_array.hpp"

namespace lazuli::detail {

/// How long a step would take on each side, from its sizes, the state of its storages and the table of rates.
class Estimate {
 public:
  explicit Estimate(const Step& step);

  /// The side that finishes sooner. It starts the GPU once the process has lost as much time as that takes.
  Side choose() const;

  /// Books the time gained or lost by running on `side` to the step's storages.
  void settle(Side side) const;

 private:
  struct Account {
    Storage* storage;
    PerSide<double> delay;
  };

  SmallArray<Account> accounts_;
  PerSide<double> running_;  ///< With the transfers that no migration could remove.
  PerSide<double> moving_;
};

}  // namespace lazuli::detail
