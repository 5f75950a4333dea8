template <class M>
void blocks(Notes& notes, Index rows, Index cols) {
  auto a = randomMatrix<M>(rows, cols, 1);
  NOTE(a.block(1, 2, rows - 2, cols - 3));
  NOTE(a.template block<2, 3>(1, 1));
  NOTE(a.row(2));
  NOTE(a.col(3).segment(1, 4));
  NOTE(a.row(1).head(3) + a.row(2).tail(3));
  NOTE(a.col(0).template head<2>() + a.col(1).template tail<2>() + a.col(2).template segment<2>(3));
  NOTE(a.topRows(2) + a.bottomRows(2) + a.middleRows(3, 2));
  NOTE(a.leftCols(2) + a.rightCols(2) + a.template middleCols<2>(1));
  NOTE(a.topLeftCorner(3, 2) + a.topRightCorner(3, 2) + a.bottomLeftCorner(3, 2) +
       a.template bottomRightCorner<3, 2>());
  NOTE(a.diagonal());
  NOTE(a.diagonal(2));
  NOTE(a.template diagonal<-1>());
  NOTE(a.transpose().block(1, 2, 3, 4).transpose());
  NOTE(a.reverse());
  NOTE((a + a.reverse()).adjoint().bottomRows(3));
  NOTE(a.block(2, 2, 0, 3));

  NOTE_AFTER(a, a.block(1, 1, 3, 3) = a.block(4, 0, 3, 3).transpose() * 2);
  NOTE_AFTER(a, a.row(0) += a.row(1));
  NOTE_AFTER(a, a.col(2).head(cols) = a.row(rows - 1).eval());
  NOTE_AFTER(a, a.diagonal().array() += 1);
  NOTE_AFTER(a, a.transpose().topRows(2) *= 3);
  NOTE_AFTER(a, a.row(1).swap(a.row(4)));
  NOTE_AFTER(a, a.col(0).swap(a.col(cols - 1)));
  NOTE_AFTER(a, a.col(1).reverseInPlace());
  NOTE_AFTER(a, a.reverse() = randomMatrix<M>(rows, cols, 2));
}

inline void reshaping(Notes& notes, Index rows, Index cols) {
  auto a = randomMatrix<MatrixXd>(rows, cols, 1);
  const Matrix<double, Dynamic, Dynamic, RowMajor> r = a;
  NOTE(a.reshaped());
  NOTE(a.reshaped(cols, rows));
  NOTE(a.reshaped(AutoSize, rows));
  NOTE(a.reshaped<RowMajor>(cols, rows));
  NOTE(r.reshaped(cols, rows));
  NOTE(r.reshaped<AutoOrder>());
  NOTE(a.row(1).head(4).reshaped(2, 2));
  NOTE((a + r).topRows(4).reshaped(2, 2 * cols).transpose().bottomRows(3));
  NOTE_AFTER(a, a.reshaped().tail(3).setZero());
  NOTE_AFTER(a, a.topLeftCorner(4, 3).reshaped(2, 6) = r.topLeftCorner(6, 2).transpose());
  NOTE_AFTER(a, a.topLeftCorner(4, 3).reshaped(2, 6)(1, 4) = 8);

  NOTE(a.replicate(2, 3));
  NOTE(a.col(0).replicate(1, cols) + a.row(0).replicate(rows, 1));
  NOTE(Vector2d(1, 2).replicate<2, 3>());
  NOTE((a.replicate(2, 2).transpose().block(2, 3, cols, rows) - a.transpose()).replicate(1, 2).reverse());
  NOTE(a.array().exp().replicate(2, 1));
}

inline void slices(Notes& notes, Index rows, Index cols) {
  auto a = randomMatrix<MatrixXd>(rows, cols, 1);
  VectorXd v = a.col(0);
  const std::vector<int> picks{4, 0, 4, 2};
  const ArrayXi columns{{3, 1}};
  NOTE(a(seq(1, last - 1), all));
  NOTE(a(seq(0, last, 2), seqN(1, 3)));
  NOTE(a(seq(last, 0, -2), last));
  NOTE(a(2, lastN(3)));
  NOTE(a(last / 2, seq(fix<1>, last, fix<2>)));
  NOTE(a(picks, all));
  NOTE(a(all, columns));
  NOTE(a(picks, columns) * 2);
  NOTE(a(seq(1, 3), {2, 0}));
  NOTE((a + a)(picks, 1));
  NOTE(v(picks));
  NOTE(v(seq(2, last)));
  NOTE(a.row(1)(std::array<int, 2>{3, 0}));

  NOTE_AFTER(a, a(seq(0, last, 3), all).setZero());
  NOTE_AFTER(a, a(picks, columns) = randomMatrix<MatrixXd>(4, 2, 2));
  NOTE_AFTER(a, a(columns, all) += a.bottomRows(2));
  NOTE_AFTER(v, v(columns).setOnes(), v(picks)(1) = 9);
}

inline void complexParts(Notes& notes, Index rows, Index cols) {
  auto z = randomMatrix<MatrixXcd>(rows, cols, 1);
  const auto a = randomMatrix<MatrixXd>(rows, cols, 2);
  NOTE(z.real() + z.imag());
  NOTE((z * Cd(0, 2)).imag());
  NOTE(a.real() + a.imag());
  NOTE(z + a - 2 * z.conjugate() + a * Cd(1, 2) + z / 3);
  NOTE(z(1, 2).real());
  NOTE_AFTER(z, z.real() = a);
  NOTE_AFTER(z, z.imag().col(1) *= 2);
  NOTE_AFTER(z, z += a);
  NOTE_AFTER(z, z.adjointInPlace());
  NOTE_AFTER(z, z = a);
}

inline void permutations(Notes& notes, Index rows, Index cols) {
  auto a = randomMatrix<MatrixXd>(rows, cols, 1);
  PermutationMatrix<Dynamic> p(rows);
  p.setIdentity();
  p.applyTranspositionOnTheRight(0, 3).applyTranspositionOnTheRight(3, 5).applyTranspositionOnTheLeft(1, 5);
  NOTE(p.indices());
  NOTE(p.determinant());
  NOTE(p * a);
  NOTE(p.inverse() * a);
  NOTE(a.transpose() * p);
  NOTE(a.transpose() * p.transpose());
  NOTE((p * p).indices());
  NOTE(MatrixXd(p));
  NOTE_AFTER(a, a = p * a);
}

inline constexpr auto columnMajorBlocks = blocks<MatrixXd>;
inline constexpr auto rowMajorBlocks = blocks<Matrix<Cf, Dynamic, Dynamic, RowMajor>>;
