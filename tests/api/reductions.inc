template <class M>
void wholeReductions(Notes& notes, Index rows, Index cols) {
  using T = typename M::Scalar;
  const auto a = randomMatrix<M>(rows, cols, 1);
  const M ones = M::Ones(rows, cols);
  NOTE((a + ones).sum());
  NOTE(a.mean());
  NOTE((a / T(64) + ones).col(0).head(7).prod());
  NOTE(a.trace());
  NOTE(a.norm());
  NOTE(a.block(1, 1, rows - 2, cols - 1).stableNorm());
  NOTE(a.row(1).squaredNorm());
  NOTE(a.template lpNorm<1>());
  NOTE(a.template lpNorm<Infinity>());
  NOTE(a.col(1).template lpNorm<3>());
}

inline void extremes(Notes& notes, Index rows, Index cols) {
  const MatrixXd a = (randomMatrix<ArrayXXd>(rows, cols, 1) * 3).round();  // with many ties
  Index i = 0;
  Index j = 0;
  int k = 0;
  NOTE(a.minCoeff() + 10 * a.row(2).maxCoeff());
  NOTE(a.maxCoeff(&i, &j));
  NOTE(i + 1000 * j);
  NOTE((a + a.reverse()).bottomRows(4).minCoeff(&i, &j));
  NOTE(i + 1000 * j);
  NOTE(a.row(3).cwiseAbs().maxCoeff(&k));
  NOTE(k);
  NOTE((a.array() > -4).all() + 2 * (a.array() > 0).all() + 4 * (a.array() > 2).any() + 8 * (a.array() > 3).any());
  NOTE((a.array() == 1).count());
}

inline void comparisons(Notes& notes, Index rows, Index cols) {
  const auto a = randomMatrix<MatrixXd>(rows, cols, 1);
  const MatrixXd near = a * (1 + 1e-14);
  NOTE((a == a) + 2 * (a == near) + 4 * (a != near));
  NOTE(a.isApprox(near) + 2 * a.isApprox(2 * a) + 4 * a.isApprox(1.01 * a, 0.1));
  NOTE((a - near).isZero() + 2 * a.isZero() + 4 * a.isZero(1));
  NOTE((a - near).isMuchSmallerThan(a) + 2 * a.isMuchSmallerThan(1.0));
  NOTE(MatrixXd::Identity(rows, cols).isIdentity() + 2 * a.isIdentity() + 4 * MatrixXd::Ones(2, 2).isOnes() +
       8 * a.isConstant(0));
}

template <class M>
void vectorwise(Notes& notes, Index rows, Index cols) {
  auto a = randomMatrix<M>(rows, cols, 1);
  NOTE(a.colwise().sum());
  NOTE(a.rowwise().sum());
  NOTE(a.colwise().mean());
  NOTE((a.array() / 64 + 1).rowwise().prod());
  NOTE(a.colwise().norm());
  NOTE(a.rowwise().norm());
  NOTE(a.topRows(3).rowwise().squaredNorm());
  NOTE(a.topRows(3).colwise().template lpNorm<1>());
  NOTE(a.colwise().minCoeff());
  NOTE(a.rowwise().maxCoeff());
  NOTE((a.array() > -0.9).colwise().all());
  NOTE((a.array() > 0.9).rowwise().any());
  NOTE((a.array() > 0).colwise().count());
  NOTE(a.colwise().sum()(2) + a.rowwise().sum().tail(3).sum() + a.colwise().norm().maxCoeff());
}

inline void broadcasts(Notes& notes, Index rows, Index cols) {
  auto a = randomMatrix<MatrixXd>(rows, cols, 1);
  const auto v = randomMatrix<VectorXd>(rows, 1, 2);
  const auto r = randomMatrix<RowVectorXd>(1, cols, 3);
  NOTE((a.colwise() + v).rowwise() - 2 * r);
  NOTE((a.array().colwise() * v.array().exp()).rowwise() / (r.array() + 2));
  NOTE(a.rowwise() - a.colwise().mean());
  NOTE((a.colwise() - v).colwise().squaredNorm());
  NOTE(a.colwise().normalized());
  NOTE(a.colwise().reverse() + 2 * a.rowwise().reverse());
  NOTE(v.rowwise().replicate(3));
  NOTE_AFTER(a, a.colwise() += v, a.rowwise() -= r);
  NOTE_AFTER(a, a.array().colwise() *= v.array(), a.array().rowwise() /= r.array() + 2);
  NOTE_AFTER(a, a.rowwise().normalize());
  NOTE_AFTER(a, a.colwise().reverseInPlace());
  NOTE_AFTER(a, a.leftCols(2).colwise() = v, a.topRows(2).rowwise() = r);
}

inline constexpr auto doubleReductions = wholeReductions<MatrixXd>;
inline constexpr auto complexReductions = wholeReductions<MatrixXcf>;
inline constexpr auto columnMajorVectorwise = vectorwise<MatrixXd>;
inline constexpr auto rowMajorVectorwise = vectorwise<Matrix<float, Dynamic, Dynamic, RowMajor>>;
