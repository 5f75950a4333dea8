#include "solvers/accuracy.hpp"

#include <algorithm>

#include "support/test_data.hpp"

namespace lazuli::test {
namespace {

constexpr double threshold = 30;

double oneNorm(const Dense& a) {
  const Placement host(Side::Host);
  return a.size() == 0 ? 0 : a.cwiseAbs().colwise().sum().maxCoeff();
}

/// Scaled to a norm near 1, so that it can be multiplied by a residual.
Dense unitAdjoint(const Dense& a) {
  const double norm = oneNorm(a);
  return a.adjoint() * (norm > 0 ? 1 / norm : 0);
}

}  // namespace

Judge::Judge(const Sample& judged, Precision type) : sample(judged), precision(type), norm_(oneNorm(judged.a)) {
  const Placement host(Side::Host);
  x_ = randomDense(sample.a.cols(), 2, 4, precision);
  b = precision.rounded(sample.a * x_);
  anyB = precision.rounded(randomDense(sample.a.rows(), 2, 5, precision) * norm_);
}

void Judge::expectSmall(const char* what, const Dense& residual, double scale) const {
  const double error = oneNorm(residual);
  const auto size = static_cast<double>(std::max(sample.a.rows(), sample.a.cols()));
  // LAPACK's epsilon is half of C++'s.
  if (error != 0) EXPECT_LT(error / scale / (size * precision.epsilon() / 2), threshold) << what;
}

void Judge::expectFactors(const std::vector<Dense>& factors) const {
  const Placement host(Side::Host);
  Dense product = factors.front();
  for (std::size_t k = 1; k < factors.size(); ++k) product = product * factors[k];
  expectSmall("factors", product - sample.a, norm_);
}

void Judge::expectFactorsWithAdjoint(std::vector<Dense> factors, const Dense& last) const {
  const Placement host(Side::Host);
  factors.emplace_back(last.adjoint());
  expectFactors(factors);
}

void Judge::expectOrthonormal(const Dense& columns) const {
  const Placement host(Side::Host);
  expectSmall("orthogonality", columns.adjoint() * columns - Dense::Identity(columns.cols(), columns.cols()), 1);
}

void Judge::expectSolution(const Dense& x) const {
  const Placement host(Side::Host);
  expectSmall("solution", sample.a * x - b, norm_ * std::max(oneNorm(x), oneNorm(x_)));
}

void Judge::expectLeastSquares(const Dense& x) const {
  const Placement host(Side::Host);
  expectSmall("least squares", unitAdjoint(sample.a) * Dense(sample.a * x - anyB), norm_ * oneNorm(x) + oneNorm(anyB));
}

void Judge::expectLeastNorm(const Dense& x) const {
  const Placement host(Side::Host);
  expectSolution(x);
  EXPECT_LE(x.norm(), x_.norm() * (1 + threshold * std::sqrt(precision.epsilon())));
}

void Judge::expectEigenpairs(const Dense& values, const Dense& vectors, const Dense& weight) const {
  const Placement host(Side::Host);
  const Dense scaled = vectors * VectorXcd(values).asDiagonal();
  expectSmall("eigenpairs", sample.a * vectors - Dense(weight * scaled), norm_ * oneNorm(vectors));
}

void Judge::expectSameValues(const Dense& actual, const Dense& expected) const {
  const Placement host(Side::Host);
  expectSmall("values", Dense(actual - expected).transpose(), norm_);
}

void Judge::expectCondition(double reciprocal, const Dense& inverse) const {
  if (sample.a.size() == 0) return;
  const double ratio = reciprocal * (norm_ * oneNorm(inverse));
  EXPECT_LT(std::max(ratio, 1 / ratio), threshold) << "condition";
}

void forEachSample(Kind kind, Precision precision, const std::function<void(const Judge&)>& body) {
  std::vector<Sample> samples = generatedSamples(kind, precision);
  if (std::filesystem::exists(dataFolder())) {
    for (Sample& sample : publicSamples(kind, precision, backend() == Backend::Gpu ? 1300 : 500))
      samples.push_back(std::move(sample));
  }
  for (const Sample& sample : samples) {
    SCOPED_TRACE(sample.name);
    EXPECT_NO_THROW(body(Judge(sample, precision)));
  }
}

}  // namespace lazuli::test
