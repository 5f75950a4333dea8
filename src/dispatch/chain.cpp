#include <array>

#include "dispatch/blas_steps.hpp"
#include "dispatch/chain_order.hpp"
#include "dispatch/scaling.hpp"
#include "dispatch/small_chain.hpp"
#include "dispatch/temporary.hpp"
#include "lazuli/expr/statements.hpp"
#include "lazuli/solvers/lu_factors.hpp"

// Products of any number of factors: each multiplication goes to the routine for its structure.
// NOLINTBEGIN(misc-no-recursion): a chain is a tree, and a case that is reduced to a simpler one does not come back

namespace lazuli::detail {
namespace {

using Structure = Factor::Structure;

void multiplyPair(const Operand& to, Number alpha, const Factor& left, const Factor& right, Number beta);

Factor general(const Operand& operand) { return {operand, Structure::General, Triangle::Lower}; }

Factor transposed(const Factor& factor) {
  if (factor.structure == Structure::Diagonal) return factor;
  return {factor.operand.transposed(), factor.structure, flipped(factor.triangle)};
}

/// A structured factor as a general one: its product with the identity.
Factor densified(const Factor& factor, Temporary& holder) {
  const Temporary identity(factor.operand.type, factor.rows(), factor.rows());
  fillIdentity(identity.operand());
  holder = Temporary(identity.operand());
  multiplyPair(holder.operand(), 1, factor, general(identity.operand()), 0);
  return general(holder.operand());
}

/// to = left * b, where `to` overlaps neither.
void applyUnscaled(const Operand& to, const Factor& left, const Operand& b) {
  std::array<Temporary, 2> holders;
  const Operand a = copiedIf(left.operand.conjugate, left.operand, holders[0]);
  const Operand x = copiedIf(b.conjugate, b, holders[1]);
  if (left.structure == Structure::Diagonal) return scaleRows(to, a, x);
  LuFactors(a).solve(to, x, "inverse");
}

/// Whether the routine for a factor can apply the scales itself.
bool takesScales(Structure structure, Number alpha, Number beta) {
  if (alpha == 0.0) return false;  // BLAS would skip the product, and lose its NaNs
  if (structure == Structure::General || structure == Structure::SelfAdjoint) return true;
  return beta == 0.0 && (structure == Structure::Triangular || alpha == 1.0);
}

void multiplyPair(const Operand& to, Number alpha, const Factor& left, const Factor& right, Number beta) {
  if (to.size() == 0) return;
  if (right.structure != Structure::General) {
    if (left.structure == Structure::General)
      return multiplyPair(to.transposed(), alpha, transposed(right), transposed(left), beta);
    Temporary holder;  // an inverse is better solved with than formed
    if (right.structure == Structure::Inverse) return multiplyPair(to, alpha, densified(left, holder), right, beta);
    return multiplyPair(to, alpha, left, densified(right, holder), beta);
  }
  const Operand& a = left.operand;
  const Operand& b = right.operand;
  const bool empty = b.rows == 0;
  if (empty && beta == 0.0) return fillOperand(to, {Pattern::Kind::Constant, {}, {}});
  if (empty) return addScaled(to, beta, to, 0);
  if (!takesScales(left.structure, alpha, beta) || overlap(to, a) || overlap(to, b)) {
    const Temporary plain(to);
    multiplyPair(plain.operand(), 1, left, right, 0);
    return addScaled(to, alpha, plain.operand(), beta);
  }
  switch (left.structure) {
    case Structure::General: return multiplyGeneral(to, alpha, a, b, beta);
    case Structure::SelfAdjoint: return multiplySelfAdjoint(to, alpha, a, left.triangle, b, beta);
    case Structure::Triangular: return multiplyTriangular(to, alpha, a, left.triangle, b);
    default: return applyUnscaled(to, left, b);
  }
}

void multiplyRange(const Operand& to, Number alpha, std::span<const Factor> factors, const ChainOrder& order,
                   std::size_t first, std::size_t end, Number beta) {
  const auto value = [&](std::size_t from, std::size_t until, Temporary& holder) {
    if (until - from == 1) return factors[from];
    holder = Temporary(to.type, factors[from].rows(), factors[until - 1].cols());
    multiplyRange(holder.operand(), 1, factors, order, from, until, 0);
    return general(holder.operand());
  };
  std::array<Temporary, 2> holders;
  const std::size_t split = order.split(first, end);
  const Factor left = value(first, split, holders[0]);
  const Factor right = value(split, end, holders[1]);
  if (!trySmallChain(to, alpha, std::array{left, right}, beta)) multiplyPair(to, alpha, left, right, beta);
}

}  // namespace

void multiplyChain(const Operand& to, Number alpha, std::span<const Factor> factors, Number beta) {
  if (trySmallChain(to, alpha, factors, beta)) return;
  if (factors.size() > 2) return multiplyRange(to, alpha, factors, ChainOrder(factors), 0, factors.size(), beta);
  multiplyPair(to, alpha, factors[0], factors[1], beta);
}

}  // namespace lazuli::detail

// NOLINTEND(misc-no-recursion)
