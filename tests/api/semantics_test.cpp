#include <cmath>
#include <cstdlib>
#include <vector>

#include "support/testing.hpp"

// Where Lazuli promises more than Eigen: aliasing, lifetimes, shapes, empty matrices and precision.

namespace lazuli::test {
namespace {

MatrixXd counted(Index rows, Index cols, double down, double across) {
  MatrixXd a(rows, cols);
  for (Index j = 0; j < cols; ++j) {
    for (Index i = 0; i < rows; ++i) a.setCoeff(i, j, down * static_cast<double>(i) + across * static_cast<double>(j));
  }
  return a;
}

TEST(Aliasing, OverlapActsAsIfTheSourceWereCopied) {
  for (const Index n : {4, 300}) {
    MatrixXd a = counted(n, n, 1, 2);
    a += a.transpose();
    EXPECT_TRUE(same(a, counted(n, n, 3, 3)));

    a = counted(n, n + 1, 1, 2);
    a = a.transpose();
    EXPECT_TRUE(same(a, counted(n + 1, n, 2, 1)));
    a = a.bottomRows(2) - MatrixXd::Constant(2, n, 2 * static_cast<double>(n - 1));
    EXPECT_TRUE(same(a, counted(2, n, 2, 1)));

    VectorXd v = counted(n * n, 1, 1, 0);
    v.tail(n * n - 1) = v.head(n * n - 1);
    v.head(n * n - 1) = 1 * v.tail(n * n - 1);
    EXPECT_TRUE(same(v.head(n * n - 1), counted(n * n - 1, 1, 1, 0)));

    a = counted(n, n, 1, 2);
    a.rowwise() -= a.row(0);
    EXPECT_TRUE(same(a, counted(n, n, 1, 0)));
    a.col(0) = a.colwise().maxCoeff();
    EXPECT_EQ(a.col(0).minCoeff(), static_cast<double>(n - 1));
    a = counted(n, n, 1, 2);
    a = a.reverse().unaryExpr([&](double x) { return 3 * static_cast<double>(n - 1) - x; });
    EXPECT_TRUE(same(a, counted(n, n, 1, 2)));
  }
}

TEST(Aliasing, AProductMayOverwriteItsFactorsWhateverNoaliasSays) {
  MatrixXf a = MatrixXf::Constant(700, 700, 0.5F);
  const auto corner = a.topLeftCorner(2, 2);
  a.noalias() = a * a;
  EXPECT_TRUE((a.array() == 175).all());
  EXPECT_EQ(corner(1, 1), 175);  // the storage was kept

  Matrix2d m{{1, 2}, {3, 4}};
  m.noalias() = m.transpose() * m;
  EXPECT_TRUE(same(m, Matrix2d{{10, 14}, {14, 20}}));
}

TEST(Aliasing, MapsAreComparedByAddress) {
  VectorXd v = counted(50000, 1, 1, 0);
  const Map<VectorXd> head(v.data(), 49999);
  v.tail(49999) = head + head;
  Map<VectorXd>(v.data() + 1, 49999) = head / 2;
  EXPECT_TRUE(same(v.tail(49998), counted(49998, 1, 1, 0)));
}

TEST(Aliasing, InterleavedViewsNeedNoTemporary) {
  LAZULI_NEEDS_DEVICE();
  MatrixXd a = MatrixXd::Ones(10, 10) * 2;
  EXPECT_EQ(costOf([&] { a.row(0) -= 2 * a.row(1), a.topRows(3) += a.bottomRows(3); }).kernels, 2);
}

MatrixXd temporary() { return {{1, 2}, {3, 5}}; }

TEST(Lifetime, AnExpressionOwnsItsTemporaries) {
  const auto product = temporary() * temporary().transpose() - MatrixXd::Identity(2, 2);
  const auto column = temporary().col(1).array();
  const auto fixed = Matrix2d(temporary()).transpose().row(1) * 2;
  const auto solved = temporary().lu().solve(temporary());
  const auto sums = temporary().colwise().sum();
  const std::vector<MatrixXd> others(8, MatrixXd::Zero(2, 2));
  EXPECT_TRUE(same(product, Matrix2d{{4, 13}, {13, 33}}));
  EXPECT_TRUE(same(column, Vector2d(2, 5)));
  EXPECT_TRUE(same(fixed, RowVector2d(4, 10)));
  EXPECT_TRUE(close(solved, Matrix2d::Identity()));
  EXPECT_TRUE(same(sums, RowVector2d(4, 7)));
}

TEST(Lifetime, AnAutoExpressionIsLiveAndAMatrixIsNot) {
  MatrixXd a = MatrixXd::Ones(2, 2);
  const auto sum = a + a;
  auto turned = a.transpose();
  const MatrixXd snapshot = a + a;
  a *= 3;
  EXPECT_EQ(sum(0, 0), 6);
  EXPECT_EQ(snapshot(0, 0), 2);
  a = temporary().topRows(1).eval();
  turned(1, 0) = 9;
  EXPECT_TRUE(same(sum, RowVector2d(2, 18)));
}

TEST(Lifetime, AViewSeesWritesOnEitherSide) {
  VectorXd v = VectorXd::Zero(8);
  auto w = v.segment(2, 4);
  for (Index i = 0; i < 8; ++i) v(i) = 3;
  EXPECT_EQ((2 * w).sum(), 24);
  w.array() += 1;
  EXPECT_TRUE(same(v, VectorXd{{3, 3, 4, 4, 4, 4, 3, 3}}));

  const MatrixXd m = counted(6, 5, 10, 1);
  EXPECT_TRUE(same(m.block(1, 2, 3, 2).transpose() * m.row(0).segment(1, 3).transpose(), Vector2d(152, 158)));
}

TEST(Lifetime, RandomIsDrawnOnceAndSeededBySrand) {
  std::srand(5);
  const auto drawn = MatrixXd::Random(300, 200);
  EXPECT_EQ((drawn - drawn).norm(), 0);
  EXPECT_NEAR(drawn.mean(), 0, 0.01);
  EXPECT_NEAR(drawn.squaredNorm() / 60000, 1.0 / 3, 0.01);
  EXPECT_LE(drawn.lpNorm<Infinity>(), 1);
  EXPECT_FALSE(drawn == MatrixXd::Random(300, 200));
  std::srand(5);
  EXPECT_TRUE(drawn == MatrixXd::Random(300, 200));
}

TEST(Shapes, AMismatchNamesBothShapes) {
  MatrixXd a = MatrixXd::Zero(2, 3);
  MatrixXd b = MatrixXd::Zero(4, 5);
  const auto expectBoth = [](const std::string& operation, const auto& statement) {
    const std::string message = messageOf<ShapeError>(statement);
    EXPECT_CONTAINS(message, operation);
    EXPECT_CONTAINS(message, "2 x 3");
    EXPECT_CONTAINS(message, "4 x 5");
  };
  expectBoth("sum", [&] { a + b; });
  expectBoth("difference", [&] { a -= b; });
  expectBoth("product", [&] { a* b; });
  expectBoth("element-wise", [&] { a.cwiseProduct(b); });
  expectBoth("assignment", [&] { a.topRows(2) = b; });
  expectBoth("assignment", [&] { const Matrix<double, 2, 3> fixed = b; });
  expectBoth("block", [&] { a.block(0, 0, 4, 5); });
  expectBoth("reshaped", [&] { a.reshaped(4, 5); });
  expectBoth("==", [&] { return a == b; });
  expectBoth("swap", [&] { a.swap(b.topRows(4)); });
}

TEST(Shapes, EveryOtherMisuseIsAnErrorAndChangesNothing) {
  MatrixXd a = MatrixXd::Ones(2, 3);
  EXPECT_THROW(a.row(2), ShapeError);
  EXPECT_THROW(a.col(-1), ShapeError);
  EXPECT_THROW(a(2, 0), ShapeError);
  EXPECT_THROW(a(seq(0, 2), all), ShapeError);
  EXPECT_THROW(a(std::vector{0, 2}, all), ShapeError);
  EXPECT_THROW(a.diagonal(4), ShapeError);
  EXPECT_THROW(a.row(0).dot(a.col(0)), ShapeError);
  EXPECT_THROW(a.colwise() + Vector3d::Ones(), ShapeError);
  EXPECT_THROW(a.inverse(), ShapeError);
  EXPECT_THROW(a.determinant(), ShapeError);
  EXPECT_THROW(a.value(), ShapeError);
  EXPECT_THROW(a.resize(-1, 2), ShapeError);
  EXPECT_THROW(a.resize(Index{1} << 40, Index{1} << 40), MemoryError);
  EXPECT_THROW(VectorXd{a}, ShapeError);
  EXPECT_THROW((MatrixXd{{1, 2}, {3}}), ShapeError);
  EXPECT_THROW((Vector3d() << 1, 2), ShapeError);
  EXPECT_THROW((Vector2d() << 1, 2, 3), ShapeError);
  EXPECT_THROW(PermutationMatrix<2>(Vector2i(1, 1)) * a, ShapeError);
  EXPECT_TRUE(same(a, MatrixXd::Ones(2, 3)));

  MatrixXd b = a;
  const auto sum = a + b;
  b.resize(1, 1);
  EXPECT_THROW(sum.eval(), ShapeError);
}

TEST(Shapes, EmptyMatricesHaveTheirUsualValues) {
  const MatrixXd none(0, 0);
  EXPECT_EQ(none.determinant(), 1);
  EXPECT_EQ(none.sum(), 0);
  EXPECT_EQ(none.prod(), 1);
  EXPECT_EQ(none.norm(), 0);
  EXPECT_TRUE(none.allFinite());
  EXPECT_EQ(MatrixXd(none.inverse() * none + none).size(), 0);
  EXPECT_THROW(none.maxCoeff(), ShapeError);
  EXPECT_THROW(MatrixXd(0, 3).colwise().mean().eval(), ShapeError);
  EXPECT_TRUE(same(MatrixXd(0, 3).colwise().sum(), RowVector3d::Zero()));

  MatrixXd c = MatrixXd::Constant(4, 5, notANumber);
  c = MatrixXd(4, 0) * MatrixXd(0, 5);
  EXPECT_TRUE(same(c, MatrixXd::Zero(4, 5)));
  VectorXd y = VectorXd::Constant(4, notANumber);
  y = MatrixXd(4, 0) * VectorXd(0);
  EXPECT_TRUE(same(y, VectorXd::Zero(4)));
}

TEST(Precision, AProductKeepsEveryBitOfAFloat) {
  const MatrixXf a = MatrixXf::Constant(256, 256, 1 + 0x1p-16F);
  const MatrixXf identity = MatrixXf::Identity(256, 256);
  EXPECT_TRUE(a * identity == a);
}

TEST(Precision, FusingChangesNoBit) {
  const ArrayXf a = ArrayXf::Constant(100, 4099);
  const ArrayXf b = ArrayXf::Constant(100, 4101);
  const ArrayXf c = a;
  const ArrayXf d = b;
  EXPECT_TRUE((a * b - c * d == 0).all());
}

TEST(Precision, LongSumsOfFloatsStayAccurate) {
  const MatrixXf tall = MatrixXf::Ones(30'000'000, 2);
  EXPECT_TRUE(close(tall.colwise().mean(), RowVector2f::Ones(), 8));
  EXPECT_TRUE(close(tall.reshaped(2, AutoSize).rowwise().mean(), Vector2f::Ones(), 8));
  EXPECT_NEAR((tall * 0.1F).mean(), 0.1F, 1e-6);
}

TEST(Precision, NormsNeitherOverflowNorUnderflow) {
  for (const Index copies : {1, 10000}) {
    const double root = std::sqrt(static_cast<double>(copies));
    for (const float scale : {1e25F, 1e-30F}) {
      const VectorXf v = Vector2f(3 * scale, 4 * scale).replicate(copies, 1);
      EXPECT_NEAR(v.norm() / scale / root, 5, 1e-5);
    }
    for (const double scale : {1e300, 1e-300, 1e150, 1e-135, 1e-136}) {
      const MatrixXcd m = MatrixXcd::Constant(copies, 9, Cd(3 * scale, 4 * scale));
      EXPECT_NEAR(m.norm() / scale / root, 15, 1e-11);
      EXPECT_TRUE(close(m.colwise().norm() / scale, RowVectorXd::Constant(9, 5 * root), 4000));
      EXPECT_TRUE(close(m.rowwise().norm() / scale, VectorXd::Constant(copies, 15)));
    }
  }
  EXPECT_EQ((VectorXd{{1, infinity}}).norm(), infinity);
  EXPECT_TRUE(std::isnan((VectorXd{{1e300, notANumber, 1e-300}}).norm()));
  EXPECT_NEAR((VectorXd{{3e-136, 4e-135}}).norm() * 1e135, std::hypot(0.3, 4), 1e-14);
}

TEST(Precision, ANaNReachesEveryReduction) {
  for (const Index n : {3, 300}) {
    MatrixXd a = MatrixXd::Ones(n, n);
    a.setCoeff(n - 2, 1, notANumber);
    a.setCoeff(0, 2, notANumber);
    Index i = 0;
    Index j = 0;
    EXPECT_TRUE(std::isnan(a.maxCoeff()) && std::isnan(a.minCoeff(&i, &j)) && std::isnan(a.sum()));
    EXPECT_EQ(i + 1000 * j, n - 2 + 1000);
    EXPECT_EQ(a.rowwise().minCoeff().array().isNaN().count(), 2);
    EXPECT_EQ(a.colwise().argMax()(1), n - 2);
  }
}

TEST(Precision, ScalesOfZeroKeepNaNs) {
  const MatrixXd a = MatrixXd::Ones(20, 20);
  MatrixXd c = MatrixXd::Constant(20, 20, notANumber);
  EXPECT_TRUE(MatrixXd(0 * c * a).array().isNaN().all());
  c = a * a + 0 * c;
  EXPECT_TRUE(c.array().isNaN().all());
}

TEST(Precision, RunsRepeatBitForBit) {
  const auto a = randomMatrix<MatrixXf>(700, 900, 1);
  const auto once = [&] { return VectorXf(a * a.colwise().norm().transpose() * a.sum() + a.rowwise().sum()); };
  EXPECT_TRUE(once() == once());
}

TEST(BeyondEigen, ArgMinAndArgMaxGiveTheFirstOfEquals) {
  const Eigen::MatrixXd theirs = (randomMatrix<ArrayXXd>(150, 1100, 1) * 40).round().toEigen();
  const MatrixXd a(theirs);
  const auto ofColumns = a.colwise().argMin().toEigen();
  const auto ofRows = a.rowwise().argMax().toEigen();
  Index k = 0;
  for (Index j = 0; j < a.cols(); ++j) ASSERT_EQ(ofColumns(j), (theirs.col(j).minCoeff(&k), k));
  for (Index i = 0; i < a.rows(); ++i) ASSERT_EQ(ofRows(i), (theirs.row(i).maxCoeff(&k), k));

  Matrix<double, Dynamic, Dynamic, RowMajor> r = Matrix2d{{0, 1}, {1, 0}};
  Index j = 0;
  r.maxCoeff(&k, &j);
  EXPECT_EQ(k - j, 1);
}

TEST(BeyondEigen, KroneckerProduct) {
  for (const Index n : {2, 15}) {
    const auto a = randomMatrix<MatrixXcd>(n, n + 1, 1);
    const auto b = randomMatrix<MatrixXd>(n + 2, n, 2);
    const MatrixXcd k = kroneckerProduct(a, b);
    ASSERT_EQ(k.size(), a.size() * b.size());
    for (Index i = 0; i < n; ++i) {
      EXPECT_TRUE(close(k.block(i * b.rows(), (n - i) * b.cols(), b.rows(), b.cols()), a(i, n - i) * b));
    }
  }
}

TEST(BeyondEigen, Erf) {
  EXPECT_TRUE(close(ArrayXd::Constant(3, 0.5).erf(), ArrayXd::Constant(3, 0.5204998778130465)));
}

TEST(BeyondEigen, ConversionsAreExplicitAndKeepTheShape) {
  static_assert(!std::is_convertible_v<Eigen::MatrixXd, MatrixXd> && !std::is_convertible_v<MatrixXd, Eigen::MatrixXd>);
  static_assert(std::is_same_v<decltype(fromEigen(Eigen::Array3f() + 1)), Array3f>);
  const Eigen::Matrix<double, 2, 3, Eigen::RowMajor> theirs{{1, 2, 3}, {4, 5, 6}};
  EXPECT_TRUE(same(MatrixXd(theirs * 2), theirs * 2));
  EXPECT_TRUE(same(VectorXd(theirs.row(1)), Vector3d(4, 5, 6)));
  EXPECT_TRUE(fromEigen(theirs).transpose().toEigen() == theirs.transpose());
}

}  // namespace
}  // namespace lazuli::test
