#include <algorithm>

#include "support/testing.hpp"

// Each rewrite must give the plain product's value, by the steps that it promises.

namespace lazuli::test {
namespace {

class Rewrites : public testing::Test {
 protected:
  static constexpr Index n = 48;

  Rewrites() {
    a.diagonal().array() += 8;
    if (backend() == Backend::Host) return;
    for (MatrixXd* matrix : {&a, &b, &c}) moveTo(Side::Device, *matrix);
    moveTo(Side::Device, v);
  }

  /// The steps of explain(), without their sides.
  template <class E>
  static std::string steps(const E& expression) {
    std::string text = explain(expression);
    for (std::size_t at = 0; (at = text.find(" on the ", at)) != std::string::npos;)
      text.erase(at, text.find('\n', at) - at);
    return text;
  }

  template <class Statement>
  static void expectOneCall(const Statement& statement) {
    EXPECT_EQ(costOf(statement), (Counters{.kernels = backend() == Backend::Host ? 0 : 1}));
  }

  template <class L, class R>
  static Values times(const L& left, const R& right) {
    return naiveProduct(valuesOf(left), valuesOf(right));
  }

  MatrixXd a = randomMatrix<MatrixXd>(n, n, 1);
  MatrixXd b = randomMatrix<MatrixXd>(n, n, 2);
  MatrixXd c = randomMatrix<MatrixXd>(n, n, 3);
  VectorXd v = randomMatrix<VectorXd>(n, 1, 4);
};

TEST_F(Rewrites, ChainsTakeTheCheapestOrder) {
  const std::string byVector = "product (48 x 48, 48 x 1 -> 48 x 1)\n";
  EXPECT_EQ(steps(a * b * c * v), byVector + byVector + byVector);
  EXPECT_TRUE(close(a * b * c * v, times(times(times(a, b), c), v)));
  EXPECT_EQ(steps(v * v.transpose() * v), "product (1 x 48, 48 x 1 -> 1 x 1)\nproduct (48 x 1, 1 x 1 -> 48 x 1)\n");

  const auto mixed = a * b.leftCols(2) * (2 * c.topRows(2)) * a.transpose() * b.leftCols(30);
  EXPECT_EQ(steps(mixed),
            "product (48 x 48, 48 x 2 -> 48 x 2)\nproduct (2 x 48, 48 x 48 -> 2 x 48)\n"
            "product (2 x 48, 48 x 30 -> 2 x 30)\nproduct (48 x 2, 2 x 30 -> 48 x 30)\n");
  EXPECT_TRUE(
      close(mixed, times(times(times(times(a, b.leftCols(2)), 2 * c.topRows(2)), a.transpose()), b.leftCols(30))));
}

TEST_F(Rewrites, ChainsKeepTheirStructure) {
  const auto chain = (a * v.asDiagonal()).transpose() * b.triangularView<Upper>() * c.selfadjointView<Lower>() * v;
  EXPECT_EQ(steps(chain),
            "self-adjoint product (48 x 48, 48 x 1 -> 48 x 1)\ntriangular product (48 x 48, 48 x 1 -> 48 x 1)\n"
            "product (48 x 48, 48 x 1 -> 48 x 1)\nelement-wise (48 x 1, 48 x 1 -> 48 x 1)\n");
  EXPECT_TRUE(close(chain, times(times(v.asDiagonal(), a.transpose()),
                                 times(b.triangularView<Upper>(), times(c.selfadjointView<Lower>(), v)))));
  EXPECT_TRUE(close(a.triangularView<UnitLower>() * b.triangularView<Upper>(),
                    times(a.triangularView<UnitLower>(), b.triangularView<Upper>())));
  EXPECT_TRUE(close(a.topRows(9).triangularView<Upper>() * v, times(a.topRows(9).triangularView<Upper>(), v)));
}

TEST_F(Rewrites, AnInverseInAProductIsASolve) {
  const MatrixXd inverse = a.inverse();
  for (const std::string& text : {steps(a.inverse() * v), steps(v.transpose() * a.inverse()),
                                  steps(2 * b * a.inverse().transpose() * v), steps((a.inverse() * b).col(3))}) {
    EXPECT_CONTAINS(text, "LU solve (48 x 48, 48 x 1, 48 x 1 -> 48 x 1)");
  }
  EXPECT_TRUE(close(a.inverse() * v, times(inverse, v)));
  EXPECT_TRUE(close(b * a.inverse(), times(b, inverse)));
  EXPECT_TRUE(close(2 * b * a.inverse().transpose() * v, times(2 * b, times(inverse.transpose(), v))));
  EXPECT_TRUE(close(a.inverse() * a.inverse(), times(inverse, inverse)));
  const MatrixXd expected = c - inverse * b;
  c -= a.inverse() * b;
  EXPECT_TRUE(close(c, expected));
}

TEST_F(Rewrites, AProductWithItsAdjointIsARankUpdate) {
  const MatrixXcf z = MatrixXcf::Zero(200, 2000);
  EXPECT_CONTAINS(steps(z.adjoint() * z), "rank-k update");
  EXPECT_CONTAINS(steps(z.transpose() * z), "product");
}

TEST_F(Rewrites, APartOfAProductIsComputedAlone) {
  const MatrixXd whole = a * b;
  EXPECT_EQ(steps((a * b).diagonal()), "reduction (48 x 48, 48 x 48 -> 48 x 1)\n");
  EXPECT_EQ(steps((a * b).block(1, 2, 3, 4)), "product (3 x 48, 48 x 4 -> 3 x 4)\n");
  EXPECT_EQ(steps((2 * (a * b) + c).transpose().row(5)),
            "product (1 x 48, 48 x 48 -> 1 x 48)\nelement-wise (1 x 48, 1 x 48 -> 1 x 48)\n");
  EXPECT_TRUE(close((a * b).diagonal(-2), whole.diagonal(-2)));
  EXPECT_TRUE(close((2 * (a * b) + c).transpose().row(5), (2 * whole + c).transpose().row(5)));
  EXPECT_TRUE(close((a * b * c).bottomRightCorner(2, 3), (whole * c).eval().bottomRightCorner(2, 3)));

  double trace = 0;
  double element = 0;
  const Counters cost = costOf([&] { trace = (a * b).trace(); });
  EXPECT_LE(cost.kernels, 1);
  EXPECT_LE(costOf([&] { element = (a * b)(7, 9); }).kernels, 2);
  EXPECT_TRUE(close(trace, whole.trace(), 128));
  EXPECT_TRUE(close(element, whole(7, 9)));
}

TEST_F(Rewrites, AScaledProductPlusTheDestinationIsOneCall) {
  const MatrixXd start = c;
  const MatrixXd expected = 2 * (a * b).eval() - 3 * start;
  const auto check = [&](const auto& statement) {
    c = start;
    expectOneCall(statement);
    EXPECT_TRUE(close(c, expected));
  };
  check([&] { c = 2 * a * b - 3 * c; });
  check([&] { c = c * -3 + a * (b * 2); });
  check([&] { c = -(3 * c - (a * b) / 0.5); });
  check([&] { c = 2 * (a * b - 1.5 * c); });
  check([&] { c.transpose() = (2 * a * b - 3 * c).transpose(); });
  check([&] { c.noalias() = (b.transpose() * a.adjoint()).transpose() * 2 + -3 * c; });
  expectOneCall([&] { c += a * b; });
  expectOneCall([&] { c.topRows(5).noalias() -= 2 * a.bottomRows(5) * b.transpose(); });
  expectOneCall([&] { c = -(a * b); });
  expectOneCall([&] { c -= 2 * v * v.transpose(); });
  expectOneCall([&] { c = v.asDiagonal() * c * v.asDiagonal(); });
}

TEST_F(Rewrites, RealAndComplexFactorsMix) {
  const auto z = randomMatrix<MatrixXcd>(n, 5, 5);
  EXPECT_TRUE(close((Cd(0, 2) * a * z).adjoint(), times(z.adjoint() * Cd(0, -2), a.transpose())));
  EXPECT_TRUE(close(v.asDiagonal() * a * z, times(v.asDiagonal(), times(a, z))));
  EXPECT_TRUE(close(a * (a.inverse() * z).eval(), z));
}

}  // namespace
}  // namespace lazuli::test
