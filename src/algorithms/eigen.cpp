#include <algorithm>
#include <cmath>

#include "algorithms/magnitudes.hpp"
#include "algorithms/operands.hpp"
#include "dispatch/decomposition_steps.hpp"

namespace lazuli::detail {
namespace {

Failure failed(Failure failure, const Operand& values, const Operand& vectors) {
  fillWith(values, std::numeric_limits<double>::quiet_NaN());
  fillWith(vectors, std::numeric_limits<double>::quiet_NaN());
  return failure;
}

/// Numbers with no pattern that an error could be blind to. They let a check cost a few passes over the matrix.
std::vector<Number> probeOf(Index n) {
  std::vector<Number> probe;
  for (Index i = 1; i <= n; ++i) {
    const double wave = std::sin(static_cast<double>(i * i));
    probe.emplace_back((wave + std::copysign(1.0, wave)) / 2);
  }
  return probe;
}

Local productOf(const Operand& matrix, std::span<const Number> numbers) {
  const Local column(matrix.type, matrix.cols, 1);
  writeNumbers(column, numbers);
  Local product = Local::like(column);
  multiplyInto(product, matrix, column);
  return product;
}

/// cuSOLVER's vectors lose this where the squares of a column underflow during the reduction, as for a matrix of ones.
bool isUnitary(const Operand& vectors) {
  const std::vector<Number> probe = probeOf(vectors.cols);
  const Local back(vectors.type, vectors.cols, 1);
  multiplyInto(back, adjointOf(vectors), productOf(vectors, probe));
  return std::ranges::equal(readNumbers(back), probe,
                            [&](Number x, Number y) { return std::abs(x - y) <= toleranceFor(vectors); });
}

/// Whether A * V = V * D, which balancing can spoil. For a real matrix, D has a 2 x 2 block for each conjugate pair.
bool areEigenpairs(const Operand& matrix, const Operand& values, const Operand& vectors) {
  const std::vector<Number> probe = probeOf(matrix.cols);
  std::vector<Number> scaled = readNumbers(values);
  for (std::size_t k = 0; k < probe.size(); ++k) {
    const Number value = scaled[k];
    const bool paired = !isComplexType(matrix.type) && value.imag() != 0;
    const std::size_t partner = std::min(value.imag() > 0 ? k + 1 : k - 1, probe.size() - 1);
    scaled[k] = paired ? value.real() * probe[k] + value.imag() * probe[partner] : value * probe[k];
  }
  const Local error = productOf(vectors, scaled);
  multiplyInto(error, matrix, productOf(vectors, probe), 1, -1);
  return oneNormOf(error) <= toleranceFor(matrix) * oneNormOf(matrix) * oneNormOf(vectors);
}

void sortByModulus(const Operand& values, const Operand& vectors) {
  const std::vector<Number> numbers = readNumbers(values);
  Order order = identityOrder(values.rows);
  std::ranges::stable_sort(order, {}, [&](Index i) { return std::abs(numbers[asSize(i)]); });
  gatherInto(values, values, order);
  if (vectors.size() > 0) gatherInto(vectors, vectors, {}, order);
}

}  // namespace

Failure solveSelfAdjointEigen(const Operand& matrix, const Operand& values, bool withVectors) {
  if (matrix.size() == 0) return Failure::None;
  const auto scale = bringSelfAdjointIntoRange(matrix);
  if (!scale) return failed(Failure::NotFinite, values, matrix);
  const Local source = Local::copyOf(matrix);
  const auto succeeds = [&](steps::Where where) {
    if (where == steps::Where::OnHost) copyOperand(matrix, source);
    return isAccepted(steps::selfAdjointEigen(matrix, values, withVectors, where), [&] { return isUnitary(matrix); });
  };
  if (!succeeds(steps::Where::Anywhere) && !succeeds(steps::Where::OnHost))
    return failed(Failure::NoConvergence, values, matrix);
  scaleBy(values, *scale);
  return Failure::None;
}

// With B = L * adjoint(L), each problem is an ordinary one for inverse(L) * A * inverse(adjoint(L)), or for
// adjoint(L) * A * L.
Failure solveGeneralizedEigen(const Operand& a, const Operand& b, const Operand& values, int options) {
  if (a.size() == 0) return Failure::None;
  const auto aScale = bringSelfAdjointIntoRange(a);
  const auto bScale = bringSelfAdjointIntoRange(b);
  if (!aScale || !bScale) return failed(Failure::NotFinite, values, a);
  if (!steps::factorCholesky(b)) return failed(Failure::NotPositiveDefinite, values, a);

  const bool product = (options & (Eigen::ABx_lx | Eigen::BAx_lx)) != 0;
  if (product) {
    multiplyByTriangle(a, adjointOf(b), Triangle::Upper);
    multiplyByTriangle(a.transposed(), b.transposed(), Triangle::Upper);
  } else {
    divideByTriangle(a, b, Triangle::Lower);
    divideByTriangle(a.transposed(), conjugateOf(b), Triangle::Lower);
  }
  const bool withVectors = (options & Eigen::EigenvaluesOnly) == 0;
  if (const Failure failure = solveSelfAdjointEigen(a, values, withVectors); failure != Failure::None) return failure;
  scaleBy(values, product ? *aScale * *bScale : *aScale / *bScale);
  if (!withVectors) return Failure::None;

  if ((options & Eigen::BAx_lx) != 0) {
    multiplyByTriangle(a, b, Triangle::Lower);
    scaleBy(a, std::sqrt(*bScale));
  } else {
    divideByTriangle(a, adjointOf(b), Triangle::Upper);
    scaleBy(a, 1 / std::sqrt(*bScale));
  }
  return Failure::None;
}

Failure solveEigen(const Operand& matrix, const Operand& values, const Operand& vectors) {
  if (matrix.size() == 0) return Failure::None;
  const auto scale = bringIntoRange(matrix);
  if (!scale) return failed(Failure::NotFinite, values, vectors);
  const auto succeeds = [&](steps::Where where) {
    return isAccepted(steps::generalEigen(matrix, values, vectors, where),
                      [&] { return areEigenpairs(matrix, values, vectors); });
  };
  if (!succeeds(steps::Where::Anywhere) && !succeeds(steps::Where::OnHost))
    return failed(Failure::NoConvergence, values, vectors);
  scaleBy(values, *scale);
  if (isComplexType(matrix.type)) sortByModulus(values, vectors);
  return Failure::None;
}

void unpackEigenvectors(const Operand& to, const Operand& packed, const Operand& values) {
  const std::vector<Number> numbers = readNumbers(values);
  Order real = identityOrder(values.rows);
  Order imaginary = real;
  std::vector<Number> signs(numbers.size());
  for (std::size_t j = 0; j + 1 < numbers.size(); ++j) {
    if (numbers[j].imag() == 0) continue;
    real[j + 1] = real[j];
    imaginary[j] = imaginary[j + 1];
    signs[j] = 1;
    signs[++j] = -1;
  }
  gatherInto(complexPartOf(to, 0), packed, {}, real);
  gatherInto(complexPartOf(to, 1), packed, {}, imaginary);
  multiplyRows(complexPartOf(to, 1).transposed(), signs);
}

}  // namespace lazuli::detail
