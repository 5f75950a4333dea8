#include "support/testing.hpp"

#include <algorithm>
#include <cmath>
#include <random>

namespace lazuli::test {

testing::AssertionResult closeValues(const Values& actual, const Values& expected, double roundings) {
  if (actual.rows != expected.rows || actual.cols != expected.cols) {
    return testing::AssertionFailure() << "the shape is " << actual.rows << " x " << actual.cols << ", not "
                                       << expected.rows << " x " << expected.cols;
  }
  double largest = 1;
  for (const Cd x : expected.elements) largest = std::isfinite(std::abs(x)) ? std::max(largest, std::abs(x)) : largest;
  const double tolerance = roundings * actual.epsilon * largest;
  const auto near = [&](double x, double y) {
    return x == y || std::abs(x - y) <= tolerance || (std::isnan(x) && std::isnan(y));
  };
  for (Index j = 0; j < actual.cols; ++j) {
    for (Index i = 0; i < actual.rows; ++i) {
      if (near(actual(i, j).real(), expected(i, j).real()) && near(actual(i, j).imag(), expected(i, j).imag()))
        continue;
      return testing::AssertionFailure() << "(" << i << ", " << j << ") of " << actual.rows << " x " << actual.cols
                                         << " is " << actual(i, j) << ", not " << expected(i, j) << "; off by "
                                         << std::abs(actual(i, j) - expected(i, j));
    }
  }
  return testing::AssertionSuccess();
}

Values randomValues(Index rows, Index cols, unsigned seed, bool complex) {
  std::mt19937_64 generator(seed);
  std::uniform_real_distribution<double> uniform(-1, 1);
  Values values{rows, cols, std::vector<Cd>(static_cast<std::size_t>(rows * cols)), epsilon<double>};
  for (Cd& x : values.elements) x = {uniform(generator), complex ? uniform(generator) : 0};
  return values;
}

Values naiveProduct(const Values& a, const Values& b) {
  Values c{a.rows, b.cols, std::vector<Cd>(static_cast<std::size_t>(a.rows * b.cols)), a.epsilon};
  for (Index j = 0; j < b.cols; ++j) {
    for (Index k = 0; k < a.cols; ++k) {
      for (Index i = 0; i < a.rows; ++i) c(i, j) += a(i, k) * b(k, j);
    }
  }
  return c;
}

}  // namespace lazuli::test
