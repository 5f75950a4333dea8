#include "support/stand_in_device.hpp"
#include "support/strided.hpp"
#include "support/testing.hpp"

// The indexing and arithmetic of generated kernels, run on the host from their own text.

namespace lazuli::test {
namespace {

class GeneratedText : public testing::Test {
 protected:
  void SetUp() override {
    LAZULI_NEEDS_STAND_IN();
    standInControls().runGeneratedText = true;
  }
  void TearDown() override { standInControls() = {}; }

  template <class E>
  static void expectAsOnTheHost(const E& expression) {
    const Values generated = valuesOf(expression);
    const Placement host(Side::Host);
    EXPECT_TRUE(close(generated, expression));
  }
};

TEST_F(GeneratedText, VisitsEachElementOfEveryLayoutOnce) {
  for (const auto [rows, cols] :
       {detail::Position{1, 1}, {1, 1025}, {3, 700}, {32, 32}, {33, 65}, {1023, 9}, {4100, 2}}) {
    for (const Layout from : allLayouts) {
      for (const Layout to : allLayouts) {
        StridedMatrix<double> source(randomValues(rows, cols, 1, false), from);
        StridedMatrix<double> target(randomValues(rows, cols, 2, false), to);
        const Eigen::MatrixXd expected = target.view().toEigen() + 2 * source.view().toEigen();
        target.view() += 2 * source.view();
        ASSERT_TRUE(same(target.view(), expected));
        ASSERT_TRUE(target.surroundingsAreIntact());
      }
    }
  }
}

TEST_F(GeneratedText, FollowsNestedIndexMaps) {
  const auto a = randomMatrix<MatrixXf>(6, 10, 1);
  expectAsOnTheHost(
      kroneckerProduct(a.transpose().reshaped(4, 15), a.triangularView<UnitLower>()).reverse().replicate(2, 1));
}

TEST_F(GeneratedText, HasTheComplexFunctions) {
  const auto z = randomMatrix<ArrayXXcd>(30, 20, 1);
  expectAsOnTheHost(z.sqrt() + 2 * z.log() + 3 * z.tan() + 5 * z.cos() + z.pow(z) + 1 / (z + 2) + z.sign() * z.arg());
  expectAsOnTheHost((z * 1e300).sqrt() / 1e150 + (z * 1e-310).sqrt().abs().log() + (z * 1000).tanh());
}

}  // namespace
}  // namespace lazuli::test
