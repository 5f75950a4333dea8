#include "algorithms/magnitudes.hpp"

#include <algorithm>
#include <cmath>

#include "algorithms/operands.hpp"
#include "dispatch/decomposition_steps.hpp"
#include "lazuli/expr/reduce.hpp"
#include "lazuli/expr/structured.hpp"

namespace lazuli::detail {
namespace {

template <class T>
Strided<Shape<T, Dynamic, Dynamic>, Backing::Either> nodeFor(const Operand& operand) {
  return {operand, {}};
}

/// A column-major matrix as a real one, with twice the rows if it is complex.
Operand partsOf(const Operand& a) {
  if (!isComplexType(a.type)) return a;
  return {a.storage, a.unmanaged, 2 * a.offset, 2 * a.rows, a.cols, 1, 2 * a.colStride, realTypeOf(a.type)};
}

template <template <class> class Reducer>
std::vector<double> reduceModuli(const Operand& matrix) {
  const Local results(realTypeOf(matrix.type), matrix.cols, 1);
  withFieldType(matrix.type, [&]<class T>() {
    reduced<Reducer, Reduce::EachColumn>(cwise<ops::Abs>(nodeFor<T>(matrix))).evalTo(results.transposed());
  });
  std::vector<double> reals;
  for (const Number number : readNumbers(results)) reals.push_back(number.real());
  return reals;
}

}  // namespace

double largestPartOf(const Operand& matrix) {
  if (matrix.size() == 0) return 0;
  const auto largest = [parts = partsOf(matrix)]<class Real>(Real least) -> double {
    return std::max(reduce<Largest>(cwise<ops::Abs>(nodeFor<Real>(parts))), least);  // a rehearsal gives -Inf
  };
  return isDoublePrecision(matrix.type) ? largest(0.0) : largest(0.0F);
}

std::vector<double> largestOfColumns(const Operand& matrix) { return reduceModuli<Largest>(matrix); }

std::vector<double> sumsOfColumns(const Operand& matrix) { return reduceModuli<Sum>(matrix); }

double oneNormOf(const Operand& matrix) {
  double norm = 0;
  for (const double sum : sumsOfColumns(matrix)) norm = sum > norm || std::isnan(sum) ? sum : norm;
  return norm;
}

// A third of the bound in LAPACK's tests, whose epsilon is half of ours.
double toleranceFor(const Operand& matrix) { return 5 * static_cast<double>(matrix.rows) * epsilonOf(matrix.type); }

double reciprocalPowerOfTwo(double magnitude, ScalarType type) {
  if (magnitude == 0) return 1;
  const int limit = -std::ilogb(leastNormalOf(type));
  return std::ldexp(1.0, -std::clamp(std::ilogb(magnitude), -limit, limit));
}

std::optional<double> bringIntoRange(const Operand& matrix) {
  const double largest = largestPartOf(matrix);
  if (!std::isfinite(largest)) return std::nullopt;
  const double safe = isDoublePrecision(matrix.type) ? 0x1p100 : 0x1p20;
  if (largest <= safe && largest >= 1 / safe) return 1;
  const double factor = reciprocalPowerOfTwo(largest, matrix.type);
  scaleBy(matrix, factor);
  return 1 / factor;
}

std::optional<double> bringSelfAdjointIntoRange(const Operand& matrix) {
  steps::mirrorLower(matrix);
  if (isComplexType(matrix.type)) fillWith(complexPartOf(diagonalOf(matrix), 1), 0);
  return bringIntoRange(matrix);
}

void scaleBy(const Operand& matrix, double factor) {
  if (factor != 1) addScaled(partsOf(matrix), factor, partsOf(matrix), 0);
}

void copyUpperTriangle(const Operand& to, const Operand& from) {
  withFieldType(to.type, [&]<class T>() {
    const auto whole = nodeFor<T>(from);
    assignThroughLibrary(to, Triangular<Upper, decltype(nodeFor<T>(from))>{whole}.prepared());
  });
}

}  // namespace lazuli::detail
