// Results that do not depend on a choice of signs or pivots, or on which the libraries' conventions agree.

inline MatrixXd definite(Index n, unsigned seed) {
  const auto root = randomMatrix<MatrixXd>(n, n, seed);
  return root * root.transpose() / static_cast<double>(n) + MatrixXd::Identity(n, n);
}

inline void choleskys(Notes& notes, Index /*rows*/, Index n) {
  const MatrixXd a = definite(n, 1);
  const auto b = randomMatrix<VectorXd>(n, 1, 2);
  const LDLT<MatrixXd> ldlt(a);
  NOTE(ldlt.solve(b));
  NOTE(ldlt.vectorD());
  NOTE(MatrixXd(ldlt.matrixL()));
  NOTE(VectorXd(ldlt.transpositionsP() * b));
  NOTE(ldlt.isPositive() && !ldlt.isNegative());
  NOTE(MatrixXd(a.llt().matrixLLT().triangularView<Lower>()));
}

inline void qrs(Notes& notes, Index rows, Index cols) {
  const auto a = randomMatrix<MatrixXd>(rows, cols, 3);
  const auto b = randomMatrix<VectorXd>(rows, 1, 4);
  const HouseholderQR<MatrixXd> qr(a);
  NOTE(qr.matrixQR());
  NOTE(qr.hCoeffs());
  NOTE(qr.solve(b));
  NOTE(VectorXd(qr.householderQ().transpose() * b));
  const ColPivHouseholderQR<MatrixXd> pivoted(a);
  NOTE(pivoted.colsPermutation().indices());
  NOTE(pivoted.matrixQR());
  NOTE(pivoted.maxPivot());
  NOTE(pivoted.rank());
}

inline void fullPivLus(Notes& notes, Index rows, Index cols) {
  const auto a = randomMatrix<MatrixXd>(cols, rows, 5);
  const FullPivLU<MatrixXd> lu(a);
  NOTE(lu.matrixLU());
  NOTE(lu.permutationP().indices());
  NOTE(lu.permutationQ().indices());
  NOTE(lu.dimensionOfKernel());
  NOTE(MatrixXd(lu.image(a)));
}
