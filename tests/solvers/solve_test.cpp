#include <algorithm>
#include <cmath>

#include "support/test_data.hpp"
#include "support/testing.hpp"

// The one-call solve, and the matrix functions.

namespace lazuli::test {
namespace {

/// The numbers of a file of comma-separated values, row after row.
std::vector<double> numbersIn(const std::filesystem::path& path) {
  std::ifstream file(path);
  std::vector<double> numbers;
  for (std::string line; std::getline(file, line);) {
    std::istringstream cells(line);
    for (std::string cell; std::getline(cells, cell, ',');) {
      if (std::isalpha(cell.front()) == 0) numbers.push_back(std::stod(cell));
    }
  }
  return numbers;
}

TEST(Solve, GetsTheDigitsOfEachNistSet) {
  LAZULI_NEEDS_DATA();
  std::ifstream table(dataFolder() / "nist" / "expected.tsv");
  std::string line;
  std::getline(table, line);
  int sets = 0;
  for (; std::getline(table, line); ++sets) {
    const std::filesystem::path folder = dataFolder() / "nist" / line.substr(0, line.find('\t'));
    const double plainQrDigits = std::stod(line.substr(line.rfind('\t')));
    const std::vector<double> design = numbersIn(folder / "X.csv");
    const std::vector<double> observed = numbersIn(folder / "y.csv");
    const std::vector<double> certified = numbersIn(folder / "certified.csv");  // each estimate, then its deviation
    const Index rows = std::ssize(observed);
    const Index cols = std::ssize(design) / rows;
    const VectorXd x =
        solve(MatrixXd::Map(design.data(), cols, rows).transpose(), VectorXd::Map(observed.data(), rows));
    const VectorXd expected = MatrixXd::Map(certified.data(), 2, cols).row(0);
    EXPECT_GE(-std::log10((x - expected).cwiseQuotient(expected).lpNorm<Infinity>()), plainQrDigits - 1) << folder;
  }
  EXPECT_GT(sets, 0);
}

TEST(Solve, TakesOrRefusesEachPublicMatrix) {
  LAZULI_NEEDS_DATA();
  for (const Expectation& file : expectations("matrices")) {
    if (file.text("cond1") == "NA" || file.text("field") == "complex" || file.number("rows") > 2100) continue;
    SCOPED_TRACE(file.path);
    const auto a = load<MatrixXd>(file.path);
    const VectorXd b = a * VectorXd::Ones(a.cols());
    if (std::isinf(file.number("cond1"))) {
      EXPECT_THROW(VectorXd(solve(a, b)), NumericalError);
    } else if (file.number("cond1") < 1e15) {
      const VectorXd x = solve(a, b);
      EXPECT_LT((a * x - b).norm(), 30 * epsilon<double> * a.norm() * x.norm());
      EXPECT_NEAR(std::log(a.lu().rcond() * file.number("cond1")), 0, std::log(3));
    }
  }
}

TEST(Solve, RefusesHilbertsMatrixThoughNoPivotIsZero) {
  constexpr Index n = 15;
  MatrixXd a(n, n);
  for (Index j = 0; j < n; ++j) {
    for (Index i = 0; i < n; ++i) a(i, j) = 1 / static_cast<double>(i + j + 1);
  }
  VectorXd x = VectorXd::Ones(n);
  EXPECT_CONTAINS(messageOf<NumericalError>([&] { x = solve(a, a.rowwise().sum()); }), "ill-conditioned");
  EXPECT_TRUE(x.isOnes());
  EXPECT_EQ(a.lu().info(), Success);
  EXPECT_LT(a.lu().rcond(), 1e-16);
}

TEST(Solve, IsBlindToScaling) {
  constexpr Index n = 20;
  const VectorXd ones = VectorXd::Ones(n);
  EXPECT_TRUE(close(solve(1e-30 * MatrixXd::Identity(n, n), ones), 1e30 * ones));
  const VectorXd scales = VectorXd::LinSpaced(n, -300, 300).array().exp();
  const MatrixXd dense = randomMatrix<MatrixXd>(n, n, 1) + n * MatrixXd::Identity(n, n);
  for (const MatrixXd& a : {dense, MatrixXd(dense.triangularView<Lower>()), MatrixXd(dense.triangularView<Upper>())}) {
    const VectorXd b = a * ones;
    EXPECT_TRUE(close(VectorXd(solve(a * scales.asDiagonal(), b)).cwiseProduct(scales), ones));
    EXPECT_TRUE(close(solve(scales.asDiagonal() * a, b.cwiseProduct(scales)), ones, 4096));
  }
}

TEST(Solve, MayOverwriteItsOperands) {
  const auto a = randomMatrix<MatrixXd>(6, 6, 2);
  MatrixXd x = a;
  x = solve(x, x * 2);
  EXPECT_TRUE(close(x, 2 * MatrixXd::Identity(6, 6), 1024));
}

template <class T>
class MatrixFunctions : public testing::Test {};

TYPED_TEST_SUITE(MatrixFunctions, FieldTypes);

TYPED_TEST(MatrixFunctions, ExpTurnsAGeneratorIntoARotation) {
  using M = MatrixX<TypeParam>;
  for (const double wideAngle : {0.0, 0.01, 0.2, 0.9, 2.0, 3.5, 5.0, 40.0}) {
    const auto angle = static_cast<detail::RealOf<TypeParam>>(wideAngle);
    const M generator{{0, -angle}, {angle, 0}};
    const M rotation{{std::cos(angle), -std::sin(angle)}, {std::sin(angle), std::cos(angle)}};
    EXPECT_TRUE(close(M(generator.exp()), rotation, 4 * (1 + wideAngle))) << angle;
  }
  const auto a = randomMatrix<M>(70, 70, 3);
  const M skew = a - a.adjoint();
  const M unitary = skew.exp();
  EXPECT_TRUE(close(M(unitary.adjoint() * unitary), M(M::Identity(70, 70)), 256));
  EXPECT_EQ(M(M().exp()).size(), 0);
}

TYPED_TEST(MatrixFunctions, PowersOfFibonaccisMatrixAreExact) {
  using M = MatrixX<TypeParam>;
  M a{{1, 1}, {1, 0}};
  EXPECT_TRUE(same(M(a.pow(0)), M{{1, 0}, {0, 1}}));
  EXPECT_TRUE(same(M(a.pow(-3)), M{{-1, 2}, {2, -3}}));
  a = a.pow(21);
  EXPECT_TRUE(same(a, M{{17711, 10946}, {10946, 6765}}));
}

}  // namespace
}  // namespace lazuli::test
