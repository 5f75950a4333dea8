#include <cmath>
#include <thread>
#include <vector>

#include "support/testing.hpp"

// What the solvers promise beside accuracy.

namespace lazuli::test {
namespace {

TEST(Solvers, RefuseNaNAndInfinity) {
  for (const double bad : {infinity, notANumber}) {
    for (const Index n : {4, 150}) {
      MatrixXd a = MatrixXd::Identity(n, n) + MatrixXd::Ones(n, n);
      const MatrixXd good = a;
      a.setCoeff(2, 1, bad);
      const VectorXd b = VectorXd::Ones(n);
      const auto expectRefusal = [&](const auto& solver, ComputationInfo info) {
        EXPECT_EQ(solver.info(), info);
        EXPECT_CONTAINS(messageOf<NumericalError>([&] { solver.solve(b); }), "has a NaN or an infinity");
      };
      expectRefusal(a.ldlt(), NumericalIssue);
      expectRefusal(a.fullPivLu(), NumericalIssue);
      expectRefusal(a.householderQr(), NumericalIssue);
      expectRefusal(a.colPivHouseholderQr(), NumericalIssue);
      expectRefusal(a.completeOrthogonalDecomposition(), NumericalIssue);
      expectRefusal(a.jacobiSvd(ComputeFullU | ComputeFullV), InvalidInput);
      EXPECT_THROW(a.completeOrthogonalDecomposition().pseudoInverse(), NumericalError);
      EXPECT_THROW(VectorXd(solve(a, b)), NumericalError);
      EXPECT_THROW(MatrixXd(a.exp()), NumericalError);
      EXPECT_THROW(SelfAdjointEigenSolver<MatrixXd>(a).operatorSqrt(), NumericalError);
      EXPECT_EQ(GeneralizedSelfAdjointEigenSolver<MatrixXd>(good, a).info(), NumericalIssue);
      EXPECT_EQ(EigenSolver<MatrixXd>(a).info(), NumericalIssue);
      EXPECT_TRUE(a.eigenvalues().hasNaN());
      EXPECT_TRUE(std::isnan(a.fullPivLu().determinant()));
      EXPECT_TRUE(std::isnan(a.householderQr().logAbsDeterminant()));
      EXPECT_EQ(a.lu().rcond(), 0);
      EXPECT_TRUE(VectorXd(solve(good, a.col(1))).hasNaN());
    }
  }
}

TEST(Solvers, CholeskyEndsOnAnyInput) {
  const Index n = backend() == Backend::Gpu ? 2700 : 150;
  for (const double bad : {notANumber, infinity, 1e300}) {
    for (const Index col : {Index{0}, n / 2, n - 2}) {
      MatrixXd a = MatrixXd::Identity(n, n) + MatrixXd::Ones(n, n);
      a.setCoeff(n - 1, col, bad);
      EXPECT_EQ(a.llt().info(), NumericalIssue);
      a.setCoeff(col, col, 1e-320);
      EXPECT_EQ(a.llt().info(), NumericalIssue);
    }
  }
}

TEST(Solvers, RefuseWhatIsSingularOrIndefinite) {
  const MatrixXd singular{{4, 8}, {1, 2}};
  const VectorXd b = VectorXd::Ones(2);
  EXPECT_THROW(VectorXd(solve(singular, b)), NumericalError);
  EXPECT_THROW(singular.fullPivLu().inverse(), NumericalError);
  EXPECT_THROW(singular.colPivHouseholderQr().inverse(), NumericalError);
  EXPECT_THROW(MatrixXd(singular.pow(-1)), NumericalError);
  EXPECT_EQ(singular.fullPivLu().determinant(), 0);
  EXPECT_CONTAINS(messageOf<NumericalError>([&] { MatrixXd{{1, 0}, {1, 0}}.householderQr().solve(b); }),
                  "HouseholderQR: the 2 x 2 matrix is singular");
  const MatrixXd exchange{{0, 1}, {1, 0}};
  EXPECT_THROW(exchange.ldlt().solve(b), NumericalError);
  EXPECT_EQ(GeneralizedSelfAdjointEigenSolver<MatrixXd>(exchange, exchange).info(), NumericalIssue);
}

TEST(Solvers, NameMisuse) {
  const MatrixXd tall = MatrixXd::Identity(3, 2);
  EXPECT_THROW(tall.ldlt(), ShapeError);
  EXPECT_THROW(tall.eigenvalues(), ShapeError);
  EXPECT_THROW(tall.exp(), ShapeError);
  EXPECT_THROW(tall.householderQr().determinant(), ShapeError);
  EXPECT_THROW(tall.householderQr().solve(VectorXd::Ones(2)), ShapeError);
  EXPECT_THROW(solve(tall, VectorXd::Ones(2)), ShapeError);
  EXPECT_CONTAINS(messageOf<Error>([] { LDLT<MatrixXd>().info(); }), "LDLT: compute() has not been called");
  EXPECT_CONTAINS(messageOf<Error>([&] { tall.bdcSvd().matrixU(); }), "were not asked for");
}

TEST(Solvers, LdltTakesAQuasiDefiniteMatrix) {
  constexpr Index n = 330;
  const auto random = randomMatrix<MatrixXcd>(n, n, 1);
  MatrixXcd a = random + random.adjoint();
  a.diagonal().head(200).array() += 100;
  a.diagonal().tail(n - 200).array() -= 100;
  const auto ldlt = a.selfadjointView<Upper>().ldlt();
  EXPECT_TRUE(close(ldlt.reconstructedMatrix(), a));
  EXPECT_FALSE(ldlt.isPositive() || ldlt.isNegative());
  EXPECT_NEAR(ldlt.logDeterminant().logAbs, a.logDeterminant().logAbs, 1e-9);
}

TEST(Solvers, AgreeOnTheDeterminant) {
  const auto expectAgreement = [](const auto& a) {
    EXPECT_TRUE(close(a.fullPivLu().determinant(), a.determinant(), 4096));
    EXPECT_TRUE(close(a.householderQr().determinant(), a.determinant(), 4096));
    EXPECT_TRUE(close(a.colPivHouseholderQr().logDeterminant().sign, a.logDeterminant().sign, 4096));
  };
  for (const Index n : {0, 1, 2, 7, 40}) {
    expectAgreement(randomMatrix<MatrixXd>(n, n, 2));
    expectAgreement(randomMatrix<MatrixXcd>(n, n, 2));
  }
}

TEST(Solvers, FindTheLeastNormOfARankDeficientFit) {
  const MatrixXd a{{1, 0, 1}, {1, 1, 2}, {1, 2, 3}, {1, 3, 4}};
  const VectorXd b{{1, 3, 2, 5}};
  const VectorXd expected = VectorXd{{11, 11, 22}} / 30;
  const auto cod = a.completeOrthogonalDecomposition();
  EXPECT_EQ(cod.rank(), 2);
  EXPECT_TRUE(close(cod.solve(b), expected));
  EXPECT_TRUE(close(cod.pseudoInverse() * b, expected));
  EXPECT_TRUE(close(a.bdcSvd<ComputeThinU | ComputeThinV>().solve(b), expected));
  EXPECT_THROW(VectorXd(solve(a, b)), NumericalError);
}

TEST(Solvers, ConvergeOnARepeatedValue) {
  constexpr Index n = 512;
  const MatrixXf a = MatrixXf::Identity(n, n) + MatrixXf::Constant(n, n, 3.0F / n);
  const auto expectSpectrum = [&](VectorXf descending, const MatrixXf& vectors) {
    descending.head(1).array() -= 3;
    EXPECT_LT((descending.array() - 1).abs().maxCoeff(), 2e-4);
    EXPECT_LT((vectors.transpose() * vectors - MatrixXf::Identity(n, n)).lpNorm<Infinity>(), 2e-4);
  };
  const BDCSVD<MatrixXf> svd(a, ComputeThinU);
  expectSpectrum(svd.singularValues(), svd.matrixU());
  const SelfAdjointEigenSolver<MatrixXf> eigen(a);
  expectSpectrum(eigen.eigenvalues().reverse(), eigen.eigenvectors());
}

TEST(Solvers, GiveRootsAndEachGeneralizedProblem) {
  const auto root = randomMatrix<MatrixXcd>(9, 9, 3);
  const MatrixXcd a = root + root.adjoint();
  const MatrixXcd b = root * root.adjoint() / 9 + MatrixXcd::Identity(9, 9);
  const SelfAdjointEigenSolver<MatrixXcd> eigen(b);
  EXPECT_TRUE(close(eigen.operatorSqrt().pow(2), b));
  EXPECT_TRUE(close(eigen.operatorInverseSqrt().pow(-2), b, 128));
  EXPECT_TRUE(close(b.selfadjointView<Upper>().eigenvalues().maxCoeff(), b.operatorNorm()));
  for (const int problem : {ABx_lx, BAx_lx}) {
    const GeneralizedSelfAdjointEigenSolver<MatrixXcd> general(a, b, problem);
    const MatrixXcd product = problem == ABx_lx ? a * b : b * a;
    EXPECT_TRUE(
        close(product * general.eigenvectors(), general.eigenvectors() * general.eigenvalues().asDiagonal(), 128));
  }
}

TEST(Solvers, KeepEigensFormsOfEigenvalues) {
  const auto a = randomMatrix<MatrixXd>(12, 12, 4);
  const EigenSolver<MatrixXd> real(a);
  EXPECT_TRUE(close(a * real.pseudoEigenvectors(), real.pseudoEigenvectors() * real.pseudoEigenvalueMatrix(), 128));
  const VectorXd moduli = ComplexEigenSolver<MatrixXd>(a, false).eigenvalues().cwiseAbs();
  EXPECT_GE((moduli.tail(11) - moduli.head(11)).minCoeff(), -1e-14);
  EXPECT_TRUE(close(a.eigenvalues().sum().real(), a.trace(), 128));
}

TEST(Solvers, TakeFixedSizesAndRowMajorOrder) {
  const Matrix3d a{{4, 1, 0}, {1, 3, 1}, {0, 1, 2}};
  const Vector3d x(1, 2, 3);
  const Vector3d b = a * x;
  EXPECT_TRUE(close(a.ldlt().solve(b), x));
  EXPECT_TRUE(close(a.colPivHouseholderQr().solve(b), x));
  EXPECT_TRUE(close(Matrix<double, Dynamic, Dynamic, RowMajor>(a).householderQr().solve(b), x));
  const JacobiSVD<Matrix3d> svd(a, ComputeFullU | ComputeFullV);
  const Matrix3d rotation = svd.matrixU() * svd.matrixV().transpose();
  EXPECT_TRUE(close(rotation, Matrix3d::Identity()));
  EXPECT_TRUE(close(SelfAdjointEigenSolver<Matrix3d>(a).eigenvalues().reverse(), svd.singularValues()));
}

TEST(Solvers, ApplyQInEveryFormAndKeepItAlive) {
  const auto q = randomMatrix<MatrixXcd>(9, 4, 5).householderQr().householderQ();
  const MatrixXcd dense = q;
  auto b = randomMatrix<MatrixXcd>(9, 9, 6);
  EXPECT_TRUE(close(q.transpose() * b, dense.transpose() * b));
  EXPECT_TRUE(close(q.conjugate() * b, dense.conjugate() * b));
  const MatrixXcd expected = b * dense;
  b = b * q;
  EXPECT_TRUE(close(b, expected));
}

TEST(Solvers, FactorATemporaryInPlaceAndReuseTheirMemory) {
  const auto addressOf = [](const MatrixXd& m) { return m.node().operand().storage; };
  MatrixXd a = MatrixXd::Identity(40, 40);
  const auto* const address = addressOf(a);
  HouseholderQR<MatrixXd> qr(std::move(a));
  EXPECT_EQ(addressOf(qr.matrixQR()), address);
  EXPECT_EQ(addressOf(qr.compute(2 * MatrixXd::Identity(40, 40)).matrixQR()), address);
}

TEST(Solvers, LeaveTheirFactorsOnTheDeviceForEitherSide) {
  LAZULI_NEEDS_DEVICE();
  constexpr Index n = 200;
  const auto root = randomMatrix<MatrixXd>(n, n, 7);
  const MatrixXd a = root * root.transpose() + n * MatrixXd::Identity(n, n);
  const auto b = randomMatrix<VectorXd>(n, 1, 8);
  LDLT<MatrixXd> ldlt;
  ColPivHouseholderQR<MatrixXd> qr;
  const Counters cost = costOf([&] {
    ldlt.compute(a).solve(b);
    qr.compute(a).solve(b);
  });
  EXPECT_LT(cost.bytesUploaded, n * n * sizeof(double) / 8);
  const Placement host(Side::Host);
  EXPECT_TRUE(close(a * ldlt.solve(b), b));
  EXPECT_TRUE(close(a * qr.solve(b), b));
}

TEST(Solvers, ExplainWhatRunsOnTheHost) {
  LAZULI_NEEDS_DEVICE();
  const auto a = randomMatrix<MatrixXd>(50, 50, 9);
  EXPECT_CONTAINS(explain<FullPivLU<MatrixXd>>(a),
                  "which has no device routine (-> 50 x 50, 50 x 1, 50 x 1) on the host");
  EXPECT_CONTAINS(explain<ColPivHouseholderQR<MatrixXd>>(a),
                  "QR with column pivoting (-> 50 x 50, 50 x 1, 50 x 1) on the device");
  EXPECT_CONTAINS(explain<LDLT<MatrixXd>>(a), "Cholesky");
  EXPECT_CONTAINS(explain<BDCSVD<MatrixXd>>(a, ComputeThinU), "SVD");
  EXPECT_CONTAINS(explain(solve(a, a)), "LU solve");
  EXPECT_CONTAINS(explain(a.exp()), "LU solve");
}

TEST(Solvers, WorkOnManyThreads) {
  constexpr Index n = 200;
  const MatrixXd sharedMatrix = MatrixXd::Identity(n, n) + MatrixXd::Ones(n, n);
  const auto shared = sharedMatrix.householderQr();
  std::vector<std::jthread> threads;
  for (int k = 1; k <= 8; ++k) {
    threads.emplace_back([&, k] {
      const MatrixXd a = k * MatrixXd::Identity(n, n) + MatrixXd::Ones(n, n);
      const VectorXd b = VectorXd::Constant(n, static_cast<double>(k + n));
      const auto error = [](const VectorXd& x) { return (x.array() - 1).abs().maxCoeff(); };
      for (int round = 0; round < 5; ++round) {
        EXPECT_LT(error(a.lu().solve(b)), 1e-10);
        EXPECT_LT(error(a.householderQr().solve(b)), 1e-10);
        EXPECT_LT(error(shared.solve(VectorXd::Constant(n, 1 + n))), 1e-10);
      }
    });
  }
}

}  // namespace
}  // namespace lazuli::test
