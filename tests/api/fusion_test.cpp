#include <array>
#include <random>
#include <utility>

#include "support/strided.hpp"
#include "support/testing.hpp"

namespace lazuli::test {
namespace {

constexpr unsigned scrambled(unsigned seed) { return (seed * 2654435761U + 12345U) >> 7U; }

/// An expression of either library, whose structure the seed decides. Its values stay of order 1.
template <unsigned seed, int depth, class Leaves>
auto randomTree(const Leaves& leaves) {
  if constexpr (depth == 0) {
    return leaves[seed % 3] * 0.75;
  } else {
    const auto x = randomTree<scrambled(seed), depth - 1>(leaves);
    const auto y = randomTree<scrambled(seed + 1), (seed % 2 == 0 ? depth - 1 : 0)>(leaves);
    constexpr unsigned choice = scrambled(seed + 2) % 9;
    // clang-format off
    if constexpr (choice == 0) return x + y;
    else if constexpr (choice == 1) return x * y - 0.25;
    else if constexpr (choice == 2) return x / (y.square() + 1);
    else if constexpr (choice == 3) return x.max(-y);
    else if constexpr (choice == 4) return (leaves[0] < leaves[1]).select(x, y);
    else if constexpr (choice == 5) return x.reverse() - y;
    else if constexpr (choice == 6) return (x.transpose() + y.transpose().abs()).transpose();
    else if constexpr (choice == 7) return x.tanh() + y.col(0).replicate(1, y.cols());
    else return x + y.row(0).replicate(y.rows(), 1).reshaped(y.cols(), y.rows()).transpose();
    // clang-format on
  }
}

using EigenView = Eigen::Map<const Eigen::ArrayXXd>;

template <unsigned seed>
void checkRandomTree() {
  std::mt19937 random(seed);
  for (const unsigned most : {4U, 40U, 400U}) {
    const auto rows = static_cast<Index>(1 + random() % most);
    const auto cols = static_cast<Index>(1 + random() % most);
    SCOPED_TRACE(testing::Message() << "seed " << seed << ", " << rows << " x " << cols);
    std::array<StridedMatrix<double>, 4> held{};
    std::array<Eigen::ArrayXXd, 3> values;
    for (unsigned k = 0; k < held.size(); ++k) {
      held.at(k) = {randomValues(rows, cols, k, false), allLayouts.at(random() % allLayouts.size())};
      if (k < values.size()) values.at(k) = held.at(k).view().toEigen();
    }
    const std::array ours{held[0].view().array(), held[1].view().array(), held[2].view().array()};
    const std::array theirs{EigenView(values[0].data(), rows, cols), EigenView(values[1].data(), rows, cols),
                            EigenView(values[2].data(), rows, cols)};

    const Eigen::ArrayXXd expected = randomTree<seed, 3>(theirs);
    const auto tree = randomTree<seed, 3>(ours);
    held[3].view().array() = tree;
    EXPECT_TRUE(close(held[3].view(), expected));
    EXPECT_TRUE(held[3].surroundingsAreIntact());
    if constexpr (seed % 3 == 0) {
      EXPECT_TRUE(close(tree.mean(), expected.mean(), 256));
    }
    if constexpr (seed % 3 == 1) {
      EXPECT_TRUE(close(tree.rowwise().maxCoeff(), expected.rowwise().maxCoeff()));
    }
  }
}

TEST(Fusion, RandomTreesShapesAndStridesAgreeWithEigen) {
  []<unsigned... seeds>(std::integer_sequence<unsigned, seeds...>) {
    (checkRandomTree<seeds>(), ...);
  }(std::make_integer_sequence<unsigned, 8>());
}

TEST(Fusion, ReductionsOfEveryLayoutAgreeWithEigen) {
  for (const auto [rows, cols] : {detail::Position{1, 1},
                                  {1, 70001},
                                  {70001, 1},
                                  {3, 20011},
                                  {20011, 3},
                                  {129, 257},
                                  {67, 5003},
                                  {4100, 9},
                                  {1030, 300}}) {
    for (const Layout layout : allLayouts) {
      SCOPED_TRACE(testing::Message() << rows << " x " << cols << ", layout " << static_cast<int>(layout));
      StridedMatrix<double> held(randomValues(rows, cols, 1, false), layout);
      const MatrixXd other = held.view().reverse();
      const auto sum = held.view() + other;
      const Eigen::MatrixXd expected = sum.toEigen();
      EXPECT_TRUE(close(sum.norm(), expected.norm(), 256));
      EXPECT_TRUE(close(sum.colwise().mean(), expected.colwise().mean()));
      EXPECT_TRUE(close(sum.rowwise().mean(), expected.rowwise().mean()));
      std::array<Index, 4> at{};
      EXPECT_EQ(sum.maxCoeff(at.data(), &at[1]), expected.maxCoeff(&at[2], &at[3]));
      EXPECT_TRUE(at[0] == at[2] && at[1] == at[3]);
    }
  }
}

TEST(Fusion, RowsAndColumnsOfEveryLengthAreReduced) {
  const ArrayXXd counted = ArrayXd::LinSpaced(360000, 0, 359999).reshaped(600, 600);
  const Eigen::ArrayXXd expected = counted.toEigen();
  for (Index n = 1; n <= 600; n += 1 + n / 40) {
    ASSERT_TRUE(same(counted.topRows(n).colwise().sum(), expected.topRows(n).colwise().sum())) << n;
    ASSERT_TRUE(same(counted.topRows(n).rowwise().sum(), expected.topRows(n).rowwise().sum())) << n;
    ASSERT_TRUE(same(counted.leftCols(n).rowwise().sum(), expected.leftCols(n).rowwise().sum())) << n;
  }
}

TEST(Fusion, FixedSizesAreInlineAndNeverLeaveTheHost) {
  static_assert(sizeof(Matrix3d) == 9 * sizeof(double));
  const Matrix3d m{{2, 0, 1}, {0, 4, 0}, {0, 0, 1}};
  Vector3d v(1, 2, 3);
  EXPECT_EQ(costOf([&] { v = m.inverse() * (m * v) * m.determinant() / m.colwise().sum().maxCoeff(); }), Counters{});
  EXPECT_TRUE(same(v, Vector3d(2, 4, 6)));
}

class Kernels : public testing::Test {
 protected:
  void SetUp() override {
    LAZULI_NEEDS_DEVICE();
    a = ArrayXXd::Random(40, 40) * 1;
    v = ArrayXd::Random(40) * 1;
  }

  ArrayXXd a;
  ArrayXd v;
  ArrayXXd result;
};

TEST_F(Kernels, AnyElementWiseMixIsOne) {
  const auto mix = (a > 0).select(a.transpose().colwise() * v, a.reverse().cast<float>().cast<double>()) +
                   a.topLeftCorner(20, 10).replicate(2, 4).exp() - (v.matrix() * v.matrix().transpose()).array() +
                   (v.matrix().asDiagonal() * a.matrix().triangularView<Lower>()).array();
  EXPECT_EQ(costOf([&] { result = mix; }), (Counters{.kernels = 1}));
}

TEST_F(Kernels, AClosingReductionIsInsideIt) {
  const auto mix = (a.rowwise() - v.transpose()).square() + a.transpose();
  Array<Index, Dynamic, 1> places;
  EXPECT_EQ(costOf([&] { mix.matrix().norm(); }), (Counters{.downloads = 1, .bytesDownloaded = 8, .kernels = 1}));
  EXPECT_EQ(costOf([&] { result = mix.colwise().mean(); }), (Counters{.kernels = 1}));
  EXPECT_EQ(costOf([&] { places = mix.rowwise().argMin(); }), (Counters{.kernels = 1}));
}

template <int count, class E>
auto sumOfCopies(const E& x) {
  if constexpr (count == 1) {
    return x + 1;
  } else {
    return sumOfCopies<count / 2>(x) + sumOfCopies<count / 2>(x);
  }
}

TEST(Fusion, OversizedTreesAreSplit) {
  const ArrayXd x = ArrayXd::LinSpaced(9, 0, 8);
  EXPECT_TRUE(same(sumOfCopies<256>(x), 256 * (x + 1)));
}

TEST(Fusion, ScalarsAreArgumentsAndNotCode) {
  const VectorXd x = VectorXd::Ones(10);
  VectorXd y = VectorXd::Zero(10);
  const std::int64_t before = counters().compilations;
  for (int k = 1; k <= 1000; ++k) y += (k / 8.0) * x;
  EXPECT_LE(counters().compilations - before, 1);
  EXPECT_TRUE(same(y, VectorXd::Constant(10, 62562.5)));

  const VectorXd signs{{1, -2}};
  EXPECT_TRUE(same(signs * infinity, Vector2d(infinity, -infinity)));
  EXPECT_TRUE(same(signs * -infinity, Vector2d(-infinity, infinity)));
  EXPECT_TRUE(same(signs * notANumber, Vector2d(notANumber, notANumber)));
}

TEST(Fusion, ALongRunOfStatementsBuildsNoGraph) {
  VectorXd y = VectorXd::Zero(10);
  for (int k = 1; k <= 600; ++k) y += VectorXd(VectorXd::Constant(10, k));
  EXPECT_TRUE(same(y, VectorXd::Constant(10, 180300)));
}

}  // namespace
}  // namespace lazuli::test
