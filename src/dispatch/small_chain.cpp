#include "dispatch/small_chain.hpp"

#include <algorithm>
#include <array>

#include "backend/host/small_product.hpp"
#include "memory/residency.hpp"

namespace lazuli::detail {
namespace {

/// Up to this size, the order of a chain matters less than finding the best one costs.
constexpr Index mostUnorderedSize = 12;

/// Multiplies from the narrower end, with the partial products on the stack.
void multiplyInTurn(const Operand& to, Number alpha, std::span<const Factor> factors, Number beta) {
  const bool fromRight = to.cols < to.rows;
  const std::size_t count = factors.size();
  const auto factor = [&](std::size_t k) { return hostViewOf(factors[fromRight ? count - 1 - k : k].operand); };
  std::array<std::array<ScalarSlot, mostUnorderedSize * mostUnorderedSize>, 2> room;
  View partial = factor(0);
  for (std::size_t k = 1; k < count; ++k) {
    const View left = fromRight ? factor(k) : partial;
    const View right = fromRight ? partial : factor(k);
    const bool last = k + 1 == count;
    partial = last ? hostViewOf(to) : View::columnMajor(room[k % 2].data(), to.type, left.rows, right.cols);
    host::multiplyDirectly({last ? alpha : 1, left, right, last ? beta : 0, partial});
  }
}

}  // namespace

bool trySmallChain(const Operand& to, Number alpha, std::span<const Factor> factors, Number beta) {
  const bool pair = factors.size() == 2;
  const Operand& first = factors.front().operand;
  if (pair && !host::suitsDirectProduct(to.type, to.rows, to.cols, first.cols)) return false;
  // A multiply-add takes an eighth of the time of an element of the cheapest statement, or half if it needs a load.
  if (!withinInlineLimit(pair ? to.size() * first.cols / (to.rows == 1 || to.cols == 1 ? 2 : 8) + 1 : 1)) return false;
  for (const auto& [operand, structure, triangle] : factors) {
    const bool small = pair || std::max(operand.rows, operand.cols) <= mostUnorderedSize;
    if (structure != Factor::Structure::General || !small || operand.size() == 0 || !operand.readable() ||
        overlap(to, operand)) {
      return false;
    }
  }
  if (!to.writable()) return false;
  if (pair) {
    host::multiplyDirectly({alpha, hostViewOf(first), hostViewOf(factors.back().operand), beta, hostViewOf(to)});
  } else {
    multiplyInTurn(to, alpha, factors, beta);
  }
  return true;
}

}  // namespace lazuli::detail
