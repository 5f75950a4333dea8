#include "solvers/accuracy.hpp"

namespace lazuli::test {
namespace {

template <class T>
class Accuracy : public testing::Test {
 protected:
  using M = MatrixX<T>;
  using Real = detail::RealOf<T>;

  /// `body(judge, a, b)`, with the matrices in the type under test.
  static void forEach(Kind kind, const std::function<void(const Judge&, const M&, const M&)>& body) {
    forEachSample(kind, Precision::of<T>(),
                  [&](const Judge& judge) { body(judge, narrowed<T>(judge.sample.a), narrowed<T>(judge.b)); });
  }

  static Dense wide(const M& a) { return widened<T>(a); }
  static Dense wideReal(const VectorX<Real>& values) { return widened<Real>(values); }
  static Dense diagonal(const Dense& values) { return VectorXcd(values).asDiagonal(); }
  static M identity(Index rows, Index cols) { return M::Identity(rows, cols); }
  static M anyB(const Judge& judge) { return narrowed<T>(judge.anyB); }

  /// With junk where a self-adjoint solver must not look.
  static M lowerHalf(M a) {
    a.template triangularView<StrictlyUpper>() = M::Constant(a.rows(), a.cols(), static_cast<Real>(notANumber));
    return a;
  }

  template <class Solver>
  static void expectInverse(const Judge& judge, const Solver& solver) {
    judge.expectCondition(solver.rcond(), wide(solver.solve(identity(solver.rows(), solver.rows()))));
  }
};

TYPED_TEST_SUITE(Accuracy, FieldTypes);

TYPED_TEST(Accuracy, OfPartialPivLu) {
  using M = typename TestFixture::M;
  this->forEach(Kind::Square, [&](const Judge& judge, const M& a, const M& b) {
    if (judge.sample.hasGrowth && a.rows() > 5) return;
    const PartialPivLU<M> lu(a);
    if (!judge.sample.hasFullRank() && lu.info() != Success) return;
    judge.expectFactors({this->wide(lu.reconstructedMatrix())});
    if (!judge.sample.hasFullRank()) return;
    judge.expectSolution(this->wide(lu.solve(b)));
    this->expectInverse(judge, lu);
  });
}

TYPED_TEST(Accuracy, OfFullPivLu) {
  using M = typename TestFixture::M;
  this->forEach(Kind::AnyShape, [&](const Judge& judge, const M& a, const M& b) {
    if (a.rows() > 500) return;
    FullPivLU<M> lu(a);
    judge.expectFactors({this->wide(lu.reconstructedMatrix())});
    if (judge.sample.rank == Sample::unclearRank) return;
    ASSERT_EQ(lu.setThreshold(judge.rankThreshold()).rank(), judge.sample.rank);
    const M x = lu.solve(b);
    judge.expectSolution(this->wide(x));
    judge.expectSolution(this->wide(x + lu.kernel().col(0).replicate(1, 2)));
    if (lu.isInvertible()) this->expectInverse(judge, lu);
  });
}

TYPED_TEST(Accuracy, OfLlt) {
  using M = typename TestFixture::M;
  this->forEach(Kind::Semidefinite, [&](const Judge& judge, const M& a, const M& b) {
    if (!judge.sample.hasFullRank()) return;
    const LLT<M> llt(this->lowerHalf(a));
    judge.expectFactors({this->wide(llt.reconstructedMatrix())});
    judge.expectSolution(this->wide(llt.solve(b)));
    this->expectInverse(judge, llt);
  });
}

TYPED_TEST(Accuracy, OfLdlt) {
  using M = typename TestFixture::M;
  this->forEach(Kind::Semidefinite, [&](const Judge& judge, const M& a, const M& b) {
    const LDLT<M> ldlt(this->lowerHalf(a));
    ASSERT_EQ(ldlt.info(), Success);
    judge.expectFactors({this->wide(ldlt.reconstructedMatrix())});
    if (judge.sample.rank == Sample::unclearRank) return;
    judge.expectSolution(this->wide(ldlt.solve(b)));
    judge.expectSolution(this->wide(LDLT<M>(-a).solve(M(-b))));
    if (!judge.sample.hasFullRank()) return;
    EXPECT_TRUE(ldlt.isPositive());
    this->expectInverse(judge, ldlt);
  });
}

TYPED_TEST(Accuracy, OfHouseholderQr) {
  using M = typename TestFixture::M;
  this->forEach(Kind::AnyShape, [&](const Judge& judge, const M& a, const M& /*b*/) {
    const HouseholderQR<M> qr(a);
    const M q = qr.householderQ();
    const M r = qr.matrixQR().template triangularView<Upper>();
    judge.expectOrthonormal(this->wide(q));
    judge.expectFactors({this->wide(q), this->wide(r)});
    judge.expectFactors({this->wide(M(r.adjoint()) * qr.householderQ().adjoint()).adjoint()});
    if (judge.sample.hasFullRank() && a.rows() >= a.cols())
      judge.expectLeastSquares(this->wide(qr.solve(this->anyB(judge))));
  });
}

TYPED_TEST(Accuracy, OfColPivHouseholderQr) {
  using M = typename TestFixture::M;
  this->forEach(Kind::AnyShape, [&](const Judge& judge, const M& a, const M& b) {
    ColPivHouseholderQR<M> qr(a);
    const Dense q = this->wide(qr.householderQ());
    const Dense r = this->wide(qr.matrixR().template triangularView<Upper>());
    judge.expectOrthonormal(q);
    judge.expectFactorsWithAdjoint({q, r}, this->wide(this->identity(a.cols(), a.cols()) * qr.colsPermutation()));
    const Values pivots = valuesOf(Dense(r.diagonal()));
    for (Index k = 1; k < pivots.rows; ++k) {
      EXPECT_LE(std::abs(pivots(k, 0)),
                1.01 * std::abs(pivots(k - 1, 0)) + epsilon<TypeParam> * std::abs(pivots(0, 0)));
    }
    if (judge.sample.rank == Sample::unclearRank) return;
    EXPECT_EQ(qr.setThreshold(judge.rankThreshold()).rank(), judge.sample.rank);
    judge.expectSolution(this->wide(qr.solve(b)));
  });
}

TYPED_TEST(Accuracy, OfCompleteOrthogonalDecomposition) {
  using M = typename TestFixture::M;
  this->forEach(Kind::AnyShape, [&](const Judge& judge, const M& a, const M& b) {
    CompleteOrthogonalDecomposition<M> cod;
    cod.setThreshold(judge.rankThreshold()).compute(a);
    const Dense z = this->wide(cod.matrixZ());
    judge.expectOrthonormal(z);
    judge.expectFactorsWithAdjoint({this->wide(cod.householderQ()), this->wide(cod.matrixT()), z},
                                   this->wide(this->identity(a.cols(), a.cols()) * cod.colsPermutation()));
    if (judge.sample.rank == Sample::unclearRank) return;
    judge.expectLeastNorm(this->wide(cod.solve(b)));
    judge.expectLeastSquares(this->wide(cod.solve(this->anyB(judge))));
  });
}

TYPED_TEST(Accuracy, OfTheSvd) {
  using M = typename TestFixture::M;
  this->forEach(Kind::AnyShape, [&](const Judge& judge, const M& a, const M& b) {
    BDCSVD<M> thin(a, ComputeThinU | ComputeThinV);
    const Dense values = this->wideReal(thin.singularValues());
    judge.expectFactorsWithAdjoint({this->wide(thin.matrixU()), this->diagonal(values)}, this->wide(thin.matrixV()));
    judge.expectOrthonormal(this->wide(thin.matrixU()));
    judge.expectOrthonormal(this->wide(thin.matrixV()));
    judge.expectSameValues(this->wideReal(BDCSVD<M>(a).singularValues()), values);
    if (a.rows() != a.cols()) {
      const BDCSVD<M> full(a, ComputeFullU | ComputeFullV);
      Dense s = Dense::Zero(a.rows(), a.cols());
      s.diagonal() = this->wideReal(full.singularValues());
      judge.expectFactorsWithAdjoint({this->wide(full.matrixU()), s}, this->wide(full.matrixV()));
      judge.expectOrthonormal(this->wide(a.rows() > a.cols() ? full.matrixU() : full.matrixV()));
    }
    if (judge.sample.rank == Sample::unclearRank) return;
    EXPECT_EQ(thin.setThreshold(judge.rankThreshold()).rank(), judge.sample.rank);
    judge.expectLeastNorm(this->wide(thin.solve(b)));
  });
}

TYPED_TEST(Accuracy, OfSelfAdjointEigenSolvers) {
  using M = typename TestFixture::M;
  this->forEach(Kind::SelfAdjoint, [&](const Judge& judge, const M& a, const M& /*b*/) {
    const Index n = a.rows();
    const SelfAdjointEigenSolver<M> eigen(this->lowerHalf(a));
    const Dense values = this->wideReal(eigen.eigenvalues());
    const Dense vectors = this->wide(eigen.eigenvectors());
    judge.expectOrthonormal(vectors);
    judge.expectFactorsWithAdjoint({vectors, this->diagonal(values)}, vectors);
    judge.expectSameValues(this->wideReal(SelfAdjointEigenSolver<M>(a, EigenvaluesOnly).eigenvalues()), values);

    const Dense root = Dense::Identity(n, n) + randomDense(n, n, 6, judge.precision) * (0.25 / static_cast<double>(n));
    const M weight = narrowed<TypeParam>(root.adjoint() * root);
    const GeneralizedSelfAdjointEigenSolver<M> general(this->lowerHalf(a), this->lowerHalf(weight));
    judge.expectEigenpairs(this->wideReal(general.eigenvalues()), this->wide(general.eigenvectors()),
                           this->wide(weight));
    judge.expectOrthonormal(root * this->wide(general.eigenvectors()));
  });
}

TYPED_TEST(Accuracy, OfEigenSolvers) {
  using M = typename TestFixture::M;
  using Complex = std::complex<typename TestFixture::Real>;
  this->forEach(Kind::Square, [&](const Judge& judge, const M& a, const M& /*b*/) {
    if (a.rows() > 500) return;
    const std::conditional_t<detail::isComplex<TypeParam>, ComplexEigenSolver<M>, EigenSolver<M>> eigen(a);
    ASSERT_EQ(eigen.info(), Success);
    const Dense vectors = widened<Complex>(eigen.eigenvectors());
    judge.expectEigenpairs(widened<Complex>(eigen.eigenvalues()), vectors, Dense::Identity(a.rows(), a.rows()));
    EXPECT_TRUE(close(Dense(vectors.colwise().norm()), Dense::Ones(1, a.rows()).eval(),
                      30 * epsilon<TypeParam> / epsilon<double>));
  });
}

TYPED_TEST(Accuracy, OfTheOneCallSolve) {
  using M = typename TestFixture::M;
  for (const Kind kind : {Kind::AnyShape, Kind::SelfAdjoint, Kind::Semidefinite}) {
    this->forEach(kind, [&](const Judge& judge, const M& a, const M& b) {
      if (judge.sample.rank == Sample::unclearRank) return;
      if (judge.sample.hasFullRank()) {
        judge.expectLeastNorm(this->wide(solve(a, b)));
        judge.expectLeastSquares(this->wide(solve(a, this->anyB(judge))));
      } else {
        EXPECT_THROW(M(solve(a, b)), NumericalError);
      }
    });
  }
}

}  // namespace
}  // namespace lazuli::test
