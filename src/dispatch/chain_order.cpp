#include "dispatch/chain_order.hpp"

namespace lazuli::detail {
namespace {

using Structure = Factor::Structure;

/// Multiply-adds for each element of the other matrix, when a factor of order n meets it.
double costAnElement(Structure structure, double n) {
  if (structure == Structure::Diagonal) return 1;
  return structure == Structure::Triangular ? n / 2 : n;
}

/// Of (rows x depth) * (depth x cols). Factoring an inverse costs the same in any order, and so is left out.
double pairCost(Structure left, Structure right, double rows, double depth, double cols) {
  if (right == Structure::General)
    return left == Structure::General ? rows * depth * cols : depth * cols * costAnElement(left, depth);
  const double applyRight = rows * depth * costAnElement(right, depth);
  return left == Structure::General ? applyRight : applyRight + depth * depth * costAnElement(left, depth);
}

}  // namespace

ChainOrder::ChainOrder(std::span<const Factor> factors) : count_(factors.size()), table_(count_ * count_) {
  for (std::size_t k = 0; k < count_ * count_; ++k) table_.add();
  const auto structure = [&](std::size_t first, std::size_t end) {
    return end - first == 1 ? factors[first].structure : Structure::General;
  };
  for (std::size_t length = 2; length <= count_; ++length) {
    for (std::size_t first = 0, end = length; end <= count_; ++first, ++end) {
      Best& found = table_[first * count_ + end - 1];
      for (std::size_t split = first + 1; split < end; ++split) {
        const double cost =
            best(first, split).cost + best(split, end).cost +
            pairCost(structure(first, split), structure(split, end), static_cast<double>(factors[first].rows()),
                     static_cast<double>(factors[split].rows()), static_cast<double>(factors[end - 1].cols()));
        if (found.split == 0 || cost <= found.cost) found = {cost, split};
      }
    }
  }
}

}  // namespace lazuli::detail
