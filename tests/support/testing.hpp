#pragma once

#include <gtest/gtest.h>

#include <complex>
#include <cstdint>
#include <lazuli/lazuli.hpp>
#include <limits>
#include <ostream>
#include <string>
#include <vector>

namespace lazuli {

inline void PrintTo(const Counters& c, std::ostream* out) {
  *out << "{uploads " << c.uploads << ", downloads " << c.downloads << ", bytes up " << c.bytesUploaded
       << ", bytes down " << c.bytesDownloaded << ", kernels " << c.kernels << "}";
}

namespace test {

/// What the suite is running on. Unless a test says otherwise, every statement is forced to it.
enum class Backend : std::uint8_t { Host, StandIn, Gpu };
Backend backend();

#define LAZULI_NEEDS_DEVICE() \
  if (::lazuli::test::backend() == ::lazuli::test::Backend::Host) GTEST_SKIP() << "needs a device"
#define LAZULI_NEEDS_STAND_IN() \
  if (::lazuli::test::backend() != ::lazuli::test::Backend::StandIn) GTEST_SKIP() << "needs the stand-in device"
#define LAZULI_NEEDS_GPU() \
  if (::lazuli::test::backend() != ::lazuli::test::Backend::Gpu) GTEST_SKIP() << "needs a GPU"

using Cf = std::complex<float>;
using Cd = std::complex<double>;
using FieldTypes = testing::Types<float, double, Cf, Cd>;

template <class T>
inline constexpr double epsilon = std::numeric_limits<detail::RealOf<T>>::epsilon();
inline constexpr double notANumber = std::numeric_limits<double>::quiet_NaN();
inline constexpr double infinity = std::numeric_limits<double>::infinity();

/// What `statements` ask of the device. Compilations are left out, since they depend on the caches.
template <class Statements>
Counters costOf(const Statements& statements) {
  const Counters before = counters();
  statements();
  Counters cost = counters() - before;
  cost.compilations = 0;
  return cost;
}

/// Any matrix as plain numbers, so that the code that compares them is compiled once.
struct Values {
  Index rows = 0;
  Index cols = 0;
  std::vector<Cd> elements;  ///< Column-major.
  double epsilon = 0;

  Cd& operator()(Index i, Index j) { return elements[static_cast<std::size_t>(i + j * rows)]; }
  const Cd& operator()(Index i, Index j) const { return elements[static_cast<std::size_t>(i + j * rows)]; }
};

template <class T>
Values valuesOf(const T* first, Index rows, Index cols, bool rowMajor) {
  Values values{rows, cols, std::vector<Cd>(static_cast<std::size_t>(rows * cols)), epsilon<T>};
  for (Index k = 0; k < rows * cols; ++k) {
    const T x = first[rowMajor ? k % rows * cols + k / rows : k];
    values.elements[static_cast<std::size_t>(k)] = {static_cast<double>(std::real(x)),
                                                    static_cast<double>(std::imag(x))};
  }
  return values;
}

/// Of a scalar, or of an expression of either library.
template <class E>
Values valuesOf(const E& value) {
  if constexpr (std::is_same_v<E, Values>) {
    return value;
  } else if constexpr (detail::Numeric<E>) {
    return valuesOf(&value, 1, 1, false);
  } else if constexpr (detail::Expression<E>) {
    const auto copy = value.toEigen();
    return valuesOf(copy.data(), copy.rows(), copy.cols(), copy.rowStride() > copy.colStride());
  } else {
    const typename E::PlainObject copy = value;
    return valuesOf(copy.data(), copy.rows(), copy.cols(), copy.rowStride() > copy.colStride());
  }
}

/// Whether each element is within `roundings` epsilons of the expected one, relative to the largest of those or 1.
/// NaNs must match.
testing::AssertionResult closeValues(const Values& actual, const Values& expected, double roundings);

template <class A, class B>
testing::AssertionResult close(const A& actual, const B& expected, double roundings = 32) {
  return closeValues(valuesOf(actual), valuesOf(expected), roundings);
}

template <class A, class B>
testing::AssertionResult same(const A& actual, const B& expected) {
  return close(actual, expected, 0);
}

/// Seeded numbers, uniform on [-1, 1), with imaginary parts or not.
Values randomValues(Index rows, Index cols, unsigned seed, bool complex);

/// The product by its definition.
Values naiveProduct(const Values& a, const Values& b);

/// As a matrix of either library, on the host and with no references handed out.
template <class Plain>
Plain matrixOf(const Values& values) {
  using T = typename Plain::Scalar;
  Eigen::Matrix<T, Dynamic, Dynamic> matrix(values.rows, values.cols);
  for (Index k = 0; k < matrix.size(); ++k)
    matrix.data()[k] = detail::scalarFrom<T>(values.elements[static_cast<std::size_t>(k)]);
  return Plain(matrix);
}

template <class Plain>
Plain randomMatrix(Index rows, Index cols, unsigned seed) {
  return matrixOf<Plain>(randomValues(rows, cols, seed, detail::isComplex<typename Plain::Scalar>));
}

/// The message of the `Expected` that `statements` throw.
template <class Expected, class Statements>
std::string messageOf(const Statements& statements) {
  try {
    statements();
  } catch (const Expected& error) {
    return error.what();
  }
  return "(nothing was thrown)";
}

#define EXPECT_CONTAINS(text, part) EXPECT_PRED_FORMAT2(testing::IsSubstring, part, text)

/// Leaves a matrix current on one side alone.
template <class Plain>
void moveTo(Side side, Plain& matrix) {
  if (side == Side::Host) {
    matrix.hostView();
  } else {
    matrix.deviceView();
  }
}

}  // namespace test
}  // namespace lazuli
