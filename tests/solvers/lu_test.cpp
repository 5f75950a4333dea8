#include <cmath>
#include <vector>

#include "support/strided.hpp"
#include "support/testing.hpp"

namespace lazuli::test {
namespace {

/// LAPACK's bound on residuals that have been scaled by size, norms and epsilon.
constexpr double threshold = 30;

template <class E>
double oneNorm(const E& matrix) {
  return matrix.size() == 0 ? 0 : static_cast<double>(matrix.cwiseAbs().colwise().sum().maxCoeff());
}

template <class T>
class Lu : public testing::Test {
 protected:
  using M = MatrixX<T>;
  using Real = detail::RealOf<T>;

  static void expectFactorsOf(const M& a, const PartialPivLU<M>& lu) {
    const M upper = lu.matrixLU().template triangularView<Upper>();
    const M residual = lu.matrixLU().template triangularView<UnitLower>() * upper - lu.permutationP() * a;
    EXPECT_LE(oneNorm(residual) / epsilon<T>, threshold * static_cast<double>(a.rows()) * oneNorm(a));
    // Exact partial pivoting; a complex pivot is chosen by |re| + |im|.
    const M lower = lu.matrixLU().template triangularView<StrictlyLower>();
    EXPECT_LE(lower.template lpNorm<Infinity>(), (detail::isComplex<T> ? std::sqrt(2) : 1) * (1 + 4 * epsilon<T>));
  }

  static void expectSolves(const M& a, const M& x, const M& b) {
    EXPECT_LE(oneNorm(M(a * x - b)) / epsilon<T>, threshold * static_cast<double>(a.rows()) * oneNorm(a) * oneNorm(x));
  }

  static void expectSameDeterminant(const LogDeterminant<T>& actual, const LogDeterminant<T>& expected, Index n) {
    const double tolerance = 300 * static_cast<double>(n * n + 1) * epsilon<T>;
    EXPECT_NEAR(actual.logAbs, expected.logAbs, tolerance);
    EXPECT_LE(std::abs(actual.sign - expected.sign), tolerance);
  }

  static std::vector<Index> sizes() {
    std::vector<Index> all{0, 1, 2, 3, 16, 17, 31, 32, 33, 64, 65, 127, 129, 257};
    if (backend() == Backend::Gpu) all.insert(all.end(), {511, 512, 513, 1023, 1025, 2049, 4097, 4200});
    return all;
  }
};

TYPED_TEST_SUITE(Lu, FieldTypes);

TYPED_TEST(Lu, HasASmallBackwardErrorAtEverySize) {
  using M = MatrixX<TypeParam>;
  for (const Index n : this->sizes()) {
    SCOPED_TRACE(n);
    std::srand(static_cast<unsigned>(n));
    const M a = M::Random(n, n);
    const M b = M::Random(n, 3);
    const PartialPivLU<M> lu(a);
    ASSERT_EQ(lu.info(), Success);
    this->expectFactorsOf(a, lu);
    this->expectSolves(a, lu.solve(b), b);
    this->expectSolves(a, lu.solve(b.col(1)), b.col(1));
    if (n < 600) this->expectSolves(a, a.inverse(), M::Identity(n, n));

    const LogDeterminant<TypeParam> alone = a.logDeterminant();
    EXPECT_EQ(alone.logAbs, lu.logDeterminant().logAbs);
    EXPECT_EQ(alone.sign, lu.logDeterminant().sign);
    EXPECT_TRUE(lu.matrixLU() == a.lu().matrixLU());
    if (n > 2100) continue;
    const Placement host(Side::Host);
    this->expectSameDeterminant(alone, a.logDeterminant(), n);
  }
}

TYPED_TEST(Lu, TakesEveryLayout) {
  using M = MatrixX<TypeParam>;
  const Values values = randomValues(70, 70, 1, detail::isComplex<TypeParam>);
  const M a = matrixOf<M>(values);
  for (const Layout layout : allLayouts) {
    StridedMatrix<TypeParam> held(values, layout);
    StridedMatrix<TypeParam> x(randomValues(70, 2, 2, false), layout);
    const M b = x.view();
    const PartialPivLU<M> lu(held.view());
    this->expectFactorsOf(a, lu);
    x.view() = lu.solve(x.view());
    this->expectSolves(a, x.view(), b);
    EXPECT_TRUE(same(held.view(), a) && x.surroundingsAreIntact());
  }
}

TYPED_TEST(Lu, SurvivesZeroColumnsAndExtremeScales) {
  using M = MatrixX<TypeParam>;
  using Limits = std::numeric_limits<typename TestFixture::Real>;
  for (const Index n : {5, 100, 700}) {
    SCOPED_TRACE(n);
    M a = randomMatrix<M>(n, n, 1);
    const auto plain = a.logDeterminant();

    // A scaled column has scaled pivots, and the same multipliers but for the digits that subnormals lack.
    for (const auto scale : {Limits::min() / 256, Limits::max() / 4096}) {
      M scaled = a;
      scaled.col(0) *= scale;
      const auto [sign, logAbs] = scaled.logDeterminant();
      EXPECT_NEAR(logAbs, plain.logAbs + std::log(scale), 1e6 * epsilon<TypeParam>);
      EXPECT_LE(std::abs(sign - plain.sign), 1e6 * epsilon<TypeParam>);
    }

    a.col(n / 2).setZero();
    const PartialPivLU<M> lu(a);
    EXPECT_EQ(lu.info(), NumericalIssue);
    EXPECT_EQ(a.determinant(), TypeParam(0));
    this->expectFactorsOf(a, lu);
    EXPECT_CONTAINS(messageOf<NumericalError>([&] { lu.inverse().eval(); }),
                    "singular: pivot " + std::to_string(n / 2));
  }
}

TYPED_TEST(Lu, ReportsNaNAndInfinityWhereverTheyAre) {
  using M = MatrixX<TypeParam>;
  for (const Index n : {3, 300}) {
    for (const double bad : {notANumber, infinity}) {
      for (const auto [i, j] : {detail::Position{1, 0}, {0, n - 1}, {n - 1, n - 1}}) {
        M a = M::Identity(n, n);
        a.setCoeff(i, j, detail::scalarFrom<TypeParam>(bad));
        EXPECT_TRUE(std::isnan(std::real(a.determinant())) && std::isnan(a.logDeterminant().logAbs));
        EXPECT_EQ(a.lu().info(), NumericalIssue);
        EXPECT_THROW(M(a.inverse() * a), NumericalError);
      }
    }
  }
}

TYPED_TEST(Lu, FactorsCanBeUsedOnTheOtherSide) {
  LAZULI_NEEDS_DEVICE();
  using M = MatrixX<TypeParam>;
  const M a = randomMatrix<M>(90, 90, 1);
  const M b = randomMatrix<M>(90, 2, 2);
  for (const Side side : {Side::Host, Side::Device}) {
    PartialPivLU<M> lu;
    const Placement first(side);
    lu.compute(a);
    const Placement second(side == Side::Host ? Side::Device : Side::Host);
    this->expectSolves(a, lu.solve(b), b);
  }
}

TYPED_TEST(Lu, CholeskySolvesAndReportsFailure) {
  using M = MatrixX<TypeParam>;
  for (const Index n : {0, 1, 40, 300}) {
    const M root = randomMatrix<M>(n, n, 1);
    const M a = root * root.adjoint() + M::Identity(n, n);
    M half = a;
    half.template triangularView<StrictlyUpper>().setConstant(TypeParam(notANumber));
    const LLT<M> llt(half);
    ASSERT_EQ(llt.info(), Success);
    this->expectSolves(a, llt.solve(root), root);
    this->expectSameDeterminant(llt.logDeterminant(), a.logDeterminant(), n);
    if (n == 0) continue;
    EXPECT_THROW((-a).llt().solve(root), NumericalError);
    half.setCoeff(n - 1, 0, TypeParam(notANumber));
    EXPECT_EQ(half.llt().info(), NumericalIssue);
  }
}

}  // namespace
}  // namespace lazuli::test
