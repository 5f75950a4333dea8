#pragma once

#include <cstddef>
#include <span>

#include "lazuli/expr/statements.hpp"
#include "support/small_array.hpp"

namespace lazuli::detail {

/// The cheapest way to bracket a product, by the usual dynamic programme over its ranges. Ties go left to right.
class ChainOrder {
 public:
  explicit ChainOrder(std::span<const Factor> factors);

  /// Where the last multiplication of factors [first, end) divides them.
  std::size_t split(std::size_t first, std::size_t end) const { return best(first, end).split; }

 private:
  struct Best {
    double cost = 0;
    std::size_t split = 0;
  };

  const Best& best(std::size_t first, std::size_t end) const { return table_[first * count_ + end - 1]; }

  std::size_t count_;
  SmallArray<Best, 16> table_;
};

}  // namespace lazuli::detail
