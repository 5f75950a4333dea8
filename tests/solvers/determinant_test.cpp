#include <cmath>

#include "support/test_data.hpp"
#include "support/testing.hpp"

namespace lazuli::test {
namespace {

TEST(Determinant, DoesNotCancelAsTheExpandedFormulaDoes) {
  const Matrix3f a = Matrix3f::Constant(30000) + 4 * Matrix3f::Identity();
  EXPECT_NEAR(a.determinant() / 1440064, 1, 5e-3);
  EXPECT_NEAR(MatrixXf(a).determinant() / 1440064, 1, 5e-3);
}

TEST(Determinant, OverflowsOnlyWhereItsValueDoes) {
  const Matrix3f a = Vector3f(1e25F, 1e25F, 1e-30F).asDiagonal();
  EXPECT_NEAR(a.determinant() / 1e20, 1, 1e-5);
  EXPECT_NEAR(MatrixXf(a).determinant() / 1e20, 1, 1e-5);
  EXPECT_EQ(MatrixXf(a.topLeftCorner(2, 2)).determinant(), infinity);

  const MatrixXd huge{{1e308, 1e308}, {-1e308, 1e308}};
  EXPECT_NEAR(huge.logDeterminant().logAbs, std::log(2) + 616 * std::log(10), 1e-10);
  EXPECT_EQ(huge.lu().info(), NumericalIssue);
}

TEST(Determinant, SurvivesTheWorstGrowth) {
  const Index n = 200;  // pivots double at each step, and pass the largest float
  MatrixXf wilkinson = MatrixXf::Constant(n, n, -1).triangularView<UnitLower>();
  wilkinson.col(n - 1).setOnes();
  const auto [sign, logAbs] = wilkinson.logDeterminant();
  EXPECT_EQ(sign, 1);
  EXPECT_NEAR(logAbs, (n - 1) * std::log(2), 1e-3);
}

TEST(Determinant, HasALogarithmWhereItUnderflows) {
  MatrixXd a = 0.25 * MatrixXd::Identity(2000, 2000);
  a.row(0).swap(a.row(1));
  const auto [sign, logAbs] = a.logDeterminant();
  EXPECT_EQ(sign, -1);
  EXPECT_NEAR(logAbs, -2772.58872224, 1e-7);
  EXPECT_EQ(a.determinant(), 0);
  EXPECT_EQ(MatrixXd::Identity(5, 5).logDeterminant().logAbs, 0);
}

TEST(Determinant, OfASubnormalSingularMatrixIsZero) {
  const MatrixXf a = MatrixXf::Constant(2, 2, 0x1p-135F);
  EXPECT_EQ(a.determinant(), 0);
  EXPECT_EQ(Matrix2f(a).determinant(), 0);
  EXPECT_EQ(a.logDeterminant().sign, 0);
  EXPECT_EQ(a.logDeterminant().logAbs, -infinity);
}

TEST(Determinant, OfAMatrixWithANaNIsNaN) {
  const Matrix3d a{{2, 1, 0}, {notANumber, 3, 1}, {0, 1, 4}};
  EXPECT_TRUE(std::isnan(a.determinant()));
  EXPECT_TRUE(std::isnan(MatrixXd(a).logDeterminant().logAbs));
  EXPECT_THROW(a.inverse().eval(), NumericalError);
}

TEST(Solve, RefusesASingularMatrixAndKeepsTheDestination) {
  const MatrixXd a{{4, 8}, {1, 2}};
  VectorXd x = VectorXd::Ones(2);
  EXPECT_EQ(messageOf<NumericalError>([&] { x = a.inverse() * x; }),
            "inverse: the 2 x 2 matrix is singular: pivot 1 is 0");
  EXPECT_THROW(x = a.lu().solve(x), NumericalError);
  EXPECT_THROW(Matrix2d(a).inverse().eval(), NumericalError);
  EXPECT_THROW(a.lu().solve(VectorXd::Ones(3)), ShapeError);
  EXPECT_THROW(PartialPivLU<MatrixXd>().info(), Error);
  EXPECT_TRUE(same(x, Vector2d::Ones()));
}

TEST(Solve, AcceptsTinyMatrices) {
  EXPECT_TRUE(close((1e-30 * MatrixXd::Identity(3, 3)).inverse() * VectorXd::Ones(3), Vector3d::Constant(1e30)));
  const MatrixXd subnormal = 0x1p-1060 * MatrixXd::Identity(40, 40);
  EXPECT_TRUE(same(subnormal.inverse() * subnormal, MatrixXd::Identity(40, 40)));
}

TEST(Solve, TheMainJobUploadsItsMatrixOnce) {
  LAZULI_NEEDS_DATA();
  const auto a =
      load<MatrixXd>(dataFolder() / "matrices" / (backend() == Backend::Gpu ? "bcsstk16.mtx.gz" : "1138_bus.mtx"));
  const Counters cost = costOf([&] {
    const VectorXd b = VectorXd::Ones(a.rows());
    EXPECT_EQ(a.logDeterminant().sign, 1);
    const VectorXd x = a.inverse() * b;
    EXPECT_LT((a * x - b).norm() / (a.norm() * x.norm()), 30 * epsilon<double>);
  });
  EXPECT_EQ(cost.bytesUploaded, backend() == Backend::Host ? 0 : a.size() * 8);
  EXPECT_LT(cost.bytesDownloaded, 200);
}

template <class T>
void checkPublicMatrix(const Expectation& expected) {
  const auto a = load<MatrixX<T>>(expected.path);
  EXPECT_EQ(a.rows(), expected.number("rows"));
  EXPECT_EQ(a.cols(), expected.number("cols"));
  EXPECT_NEAR(a.norm() / expected.number("frobenius"), 1, 1e-13);
  if (a.rows() != a.cols()) return;

  const PartialPivLU<MatrixX<T>> lu(a);
  const auto [sign, logAbs] = a.logDeterminant();
  if (expected.number("logabsdet") == -infinity) {
    // Rounding may leave a tiny pivot in place of a zero.
    EXPECT_LE(lu.matrixLU().diagonal().cwiseAbs().minCoeff(), 30 * epsilon<T> * a.norm());
    if (expected.text("note").find("exact zero pivot") != std::string::npos) {
      EXPECT_EQ(logAbs, -infinity);
    }
    return;
  }
  const double tolerance =
      1e-9 + 1e-13 * std::abs(expected.number("logabsdet")) + 100 * expected.number("logabsdet_spread");
  EXPECT_NEAR(logAbs, expected.number("logabsdet"), tolerance);
  EXPECT_LE(std::abs(Cd(sign) - Cd(expected.number("sign_re"), expected.number("sign_im"))), 1e-10);
  const VectorX<T> b = VectorX<T>::Ones(a.rows());
  const VectorX<T> x = lu.solve(b);
  EXPECT_LT((a * x - b).norm() / (a.norm() * x.norm()), 30 * epsilon<T>);
}

TEST(Determinant, OfEachPublicMatrixIsTheExpectedOne) {
  LAZULI_NEEDS_DATA();
  const auto all = expectations("matrices");
  ASSERT_FALSE(all.empty());
  for (const Expectation& expected : all) {
    SCOPED_TRACE(expected.path);
    expected.text("field") == "complex" ? checkPublicMatrix<Cd>(expected) : checkPublicMatrix<double>(expected);
  }
}

}  // namespace
}  // namespace lazuli::test
