#include "solvers/families.hpp"

#include <cmath>
#include <functional>

#include "support/test_data.hpp"

namespace lazuli::test {
namespace {

using Elements = std::function<double(Index, Index)>;

Dense tabulated(Index rows, Index cols, const Elements& element) {
  Values values{rows, cols, std::vector<Cd>(static_cast<std::size_t>(rows * cols))};
  for (Index k = 0; k < rows * cols; ++k) values(k % rows, k / rows) = element(k % rows, k / rows);
  return matrixOf<Dense>(values);
}

/// A product of reflections.
Dense randomUnitary(Index n, unsigned seed, Precision precision) {
  Dense q = Dense::Identity(n, n);
  for (unsigned k = 0; k < std::min<Index>(n, 6); ++k) {
    const Dense v = randomDense(n, 1, 100 * seed + k, precision).normalized();
    q -= Dense(2.0 * v) * Dense(v.adjoint() * q);
  }
  return q;
}

/// Triangular and nearly singular, though its diagonal does not show it.
Dense kahan(Index n) {
  return tabulated(
      n, n, [](Index i, Index j) { return i > j ? 0 : std::pow(std::sin(1.2), i) * (i == j ? 1 : -std::cos(1.2)); });
}

/// Partial pivoting doubles its last column at each step.
Dense wilkinson(Index n) {
  return tabulated(n, n, [&](Index i, Index j) { return i == j || j == n - 1 ? 1 : -static_cast<double>(i > j); });
}

void addSamples(std::vector<Sample>& samples, Kind kind, Index rows, Index cols, Precision precision) {
  const Index length = std::min(rows, cols);
  const bool selfAdjoint = kind == Kind::SelfAdjoint || kind == Kind::Semidefinite;
  const auto add = [&](const char* family, Dense a, Index rank) {
    if (selfAdjoint) a = Dense(a.selfadjointView<Lower>());
    samples.push_back(
        {family + (" " + std::to_string(rows)) + " x " + std::to_string(cols), precision.rounded(a), rank});
  };
  const Dense u = randomUnitary(rows, 1, precision);
  const Dense v = selfAdjoint ? u : randomUnitary(cols, 2, precision);
  const auto withValues = [&](const std::function<double(double)>& valueAt) -> Dense {
    const Dense values = tabulated(rows, cols, [&](Index i, Index j) {
      const double sign = kind == Kind::SelfAdjoint && i % 3 == 1 ? -1 : 1;
      return i == j ? sign * valueAt(static_cast<double>(i) / static_cast<double>(length)) : 0;
    });
    return u * values * v.adjoint();
  };

  const double epsilon = precision.epsilon();
  const Dense plain = withValues([](double t) { return 1 - 0.9 * t; });
  add("well-conditioned", plain, length);
  if (length == 0) return;
  // LAPACK's choice of scales.
  const double tiny =
      4 * (precision.single ? std::numeric_limits<float>::min() : std::numeric_limits<double>::min()) / epsilon;
  add("near underflow", plain * tiny, length);
  add("near overflow", plain * (1 / tiny), length);
  add("graded", withValues([&](double t) { return std::pow(epsilon, t / 2); }), length);
  add("graded to rounding error", withValues([&](double t) { return std::pow(epsilon, 1.5 * t); }),
      Sample::unclearRank);
  add("clustered", withValues([&](double t) { return t == 0 ? 4 : 1 + 8 * t * epsilon; }), length);
  add("rank-deficient", withValues([](double t) { return t < 0.5 ? 1 - t : 0; }), (length + 1) / 2);
  add("ones", Dense::Ones(rows, cols), 1);
  add("zero", Dense::Zero(rows, cols), 0);
  if (kind == Kind::Semidefinite) return;
  add("random", randomDense(rows, cols, 3, precision), Sample::unclearRank);
  if (selfAdjoint || rows != cols) return;
  add("Kahan's", kahan(rows), Sample::unclearRank);
  add("Wilkinson's", wilkinson(rows), length);
  samples.back().hasGrowth = true;
}

}  // namespace

Dense Precision::rounded(const Dense& a) const { return single ? Dense(a.cast<Cf>().eval().cast<Cd>()) : a; }

Dense randomDense(Index rows, Index cols, unsigned seed, Precision precision) {
  return precision.rounded(matrixOf<Dense>(randomValues(rows, cols, seed, precision.complex)));
}

std::vector<Sample> generatedSamples(Kind kind, Precision precision) {
  const Placement host(Side::Host);
  std::vector<Sample> samples;
  for (const Index n : {0, 1, 2, 5, 16, 17, 32, 33, 64, 65, 130}) addSamples(samples, kind, n, n, precision);
  if (kind != Kind::AnyShape) return samples;
  for (const auto [rows, cols] : {detail::Position{3, 0}, {4, 1}, {3, 2}, {70, 32}, {300, 35}}) {
    addSamples(samples, kind, rows, cols, precision);
    addSamples(samples, kind, cols, rows, precision);
  }
  return samples;
}

std::vector<Sample> publicSamples(Kind kind, Precision precision, Index mostRows) {
  const Placement host(Side::Host);
  std::vector<Sample> samples;
  for (const Expectation& file : expectations("matrices")) {
    const bool selfAdjoint = file.text("symmetry") == "symmetric" || file.text("symmetry") == "hermitian";
    const bool ofKind = kind == Kind::AnyShape || (kind == Kind::Square && file.text("rows") == file.text("cols")) ||
                        (kind == Kind::SelfAdjoint && selfAdjoint) || file.text("positive_definite") == "yes";
    if (!ofKind || precision.single || (file.text("field") == "complex") != precision.complex ||
        file.number("rows") > static_cast<double>(mostRows))
      continue;
    auto a = load<Dense>(file.path);
    const bool regular = file.text("cond1") == "NA" || file.number("cond1") < 1e11;
    const Index rank = regular ? std::min(a.rows(), a.cols()) : Sample::unclearRank;
    samples.push_back({file.text("file"), std::move(a), rank});
  }
  return samples;
}

}  // namespace lazuli::test
