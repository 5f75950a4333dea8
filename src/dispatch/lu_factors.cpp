#include "lazuli/solvers/lu_factors.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numbers>
#include <string>

#include "dispatch/packed.hpp"
#include "dispatch/scaling.hpp"
#include "dispatch/step.hpp"
#include "dispatch/temporary.hpp"
#include "lazuli/core/checks.hpp"
#include "support/numbers.hpp"

namespace lazuli::detail {
namespace {

constexpr Index summaryWords = sizeof(LuSummary) / sizeof(std::int64_t);

bool overflowed(const LuSummary& summary) { return summary.nonFiniteSource == 0 && !summary.pivotsAreFinite(); }

/// One factorisation's results, on the side that made them.
struct Factorisation {
  Index n;
  Temporary elements;
  Temporary rowOrder;
  Temporary summaryColumn;
  Operand factors;

  Factorisation(const Operand& matrix, bool determinantOnly)
      : n(matrix.rows), factors{nullptr, nullptr, 0, n, n, 1, n, matrix.type} {
    if (n == 0) return;
    const auto order = static_cast<double>(n);
    // A factorisation runs at about half the speed of a product.
    const Work work{.flops = 2 * productFlops(matrix.type, order * order * order / 3), .columns = order};
    const Use source{matrix, Access::Read};
    bool fragile = false;
    onBestSide({"LU", {&source, 1}, work},
               [&](Side side) { fragile = factorOn(side, matrix, work, determinantOnly).fragile; });
    if (fragile && overflowed(summary())) factorOn(Side::Host, matrix, work, determinantOnly);
  }

  LuSummary summary() const {
    LuSummary result;
    readElements(summaryColumn.operand(), &result);
    return result;
  }

 private:
  LuLayout factorOn(Side side, const Operand& matrix, const Work& work, bool determinantOnly) {
    const LuLayout layout = backendOn(side).luLayout(matrix.type, n);
    elements = Temporary(matrix.type, layout.elements, 1);
    rowOrder = Temporary(ScalarType::Int64, determinantOnly ? 0 : n, 1);
    summaryColumn = Temporary(ScalarType::Int64, summaryWords, 1);
    factors = {elements.operand().storage, nullptr, 0, n, n, layout.rowStride, layout.colStride, matrix.type};
    const std::array uses{Use{matrix, Access::Read}, Use{elements.operand(), Access::Overwrite},
                          Use{rowOrder.operand(), Access::Overwrite}, Use{summaryColumn.operand(), Access::Overwrite}};
    runOn(side, {"LU", uses, work}, [&](Backend& backend, std::span<const View> views) {
      const Scratch swapRoom(backend, n * Index{sizeof(std::int32_t)});
      auto* swaps = static_cast<std::int32_t*>(swapRoom.get());
      const View target{views[1].data, matrix.type, n, n, layout.rowStride, layout.colStride};
      backend.factorLu({views[0], target, swaps, static_cast<LuSummary*>(views[3].data), determinantOnly});
      if (!determinantOnly) backend.orderRows(static_cast<Index*>(views[2].data), swaps, n);
    });
    return layout;
  }
};

/// Empty if the factorisation can be solved with.
std::string failureOf(const LuSummary& summary) {
  if (summary.nonFiniteSource != 0) return "has a NaN or an infinity";
  if (overflowed(summary)) return "overflowed during elimination";
  if (summary.firstZeroPivot == LuSummary::noZeroPivot) return "";
  return "is singular: pivot " + std::to_string(summary.firstZeroPivot) + " is 0";
}

[[noreturn]] void throwFailure(const char* operation, Index n, const LuSummary& summary) {
  throw NumericalError(operation + (": the " + shapeText(n, n)) + " matrix " + failureOf(summary));
}

Determinant determinantFrom(const LuSummary& summary, Index n) {
  if (summary.nonFiniteSource != 0) return {std::numeric_limits<double>::quiet_NaN(), 0};
  if (overflowed(summary)) throwFailure("determinant", n, summary);
  return {{summary.determinant.real, summary.determinant.imag}, summary.determinant.exponent};
}

}  // namespace

Number Determinant::value() const {
  const auto shift = static_cast<int>(std::clamp<std::int64_t>(exponent, -4096, 4096));
  return {std::ldexp(mantissa.real(), shift) + 0.0, std::ldexp(mantissa.imag(), shift) + 0.0};
}

LogDeterminant<Number> Determinant::logarithm() const {
  const double modulus = std::abs(mantissa);
  // The modulus is taken in [1, 2), so that a determinant of 1 has a logarithm of exactly 0.
  const double logAbs = std::log(2 * modulus) + static_cast<double>(exponent - 1) * std::numbers::ln2;
  return {modulus == 0 ? 0 : mantissa / modulus, logAbs};
}

Determinant determinantOf(const Operand& matrix) {
  const Index n = matrix.rows;
  const LuSummary summary = Factorisation(matrix, true).summary();
  if (!overflowed(summary)) return determinantFrom(summary, n);

  // Scaling makes room for ordinary growth, and a matrix built for extreme growth loses it when transposed.
  constexpr int headroomBits = 16;
  const Temporary smaller(matrix);
  addScaled(smaller.operand(), std::ldexp(1.0, -headroomBits), matrix, 0);
  Determinant result = determinantFrom(Factorisation(smaller.operand().transposed(), true).summary(), n);
  result.exponent += headroomBits * n;
  return result;
}

struct LuFactors::State : Factorisation {
  using Factorisation::Factorisation;
};

LuFactors::LuFactors(const Operand& matrix) : state_(std::make_unique<State>(matrix, false)) {}

LuFactors::~LuFactors() = default;

Index LuFactors::order() const { return state_->n; }

Operand LuFactors::factors() const { return state_->factors; }

Operand LuFactors::rowOrder() const { return state_->rowOrder.operand(); }

bool LuFactors::succeeded() const { return failureOf(state_->summary()).empty(); }

Determinant LuFactors::determinant() const { return determinantFrom(state_->summary(), order()); }

void LuFactors::solve(const Operand& x, const Operand& b, const char* operation) const {
  const Index n = order();
  if (b.rows != n) throwMismatch(operation, n, n, b.rows, b.cols);
  const LuSummary summary = state_->summary();
  if (!failureOf(summary).empty()) throwFailure(operation, n, summary);
  if (x.size() == 0) return;

  Temporary holder;
  const std::array uses{Use{factors(), Access::Read}, Use{rowOrder(), Access::Read},
                        Use{copiedIf(overlap(x, b), b, holder), Access::Read}, Use{x, Access::Overwrite}};
  // cuBLAS multiplies by the reciprocals of the pivots, which overflow for subnormal ones.
  const Work work{.flops = productFlops(x.type, static_cast<double>(x.size()) * static_cast<double>(n)),
                  .columns = static_cast<double>(n) / 4,
                  .hostOnly = summary.subnormalPivot != 0};
  run({"LU solve", uses, work}, [](Backend& backend, std::span<const View> views) {
    const Packed result(backend, views[3], suitsInPlace(views[3]), false);
    backend.gather(result.view(), views[2], {static_cast<const Index*>(views[1].data), nullptr});
    backend.solveTriangular(views[0], Triangle::UnitLower, result.view());
    backend.solveTriangular(views[0], Triangle::Upper, result.view());
    result.writeBack();
  });
}

void LuFactors::invert(const Operand& to) const {
  const Temporary identity(to);
  fillIdentity(identity.operand());
  solve(to, identity.operand(), "inverse");
}

}  // namespace lazuli::detail
