inline void triangles(Notes& notes, Index rows, Index cols) {
  auto a = randomMatrix<MatrixXd>(rows, cols, 1);
  const auto b = randomMatrix<MatrixXd>(rows, cols, 2);
  NOTE(MatrixXd(a.triangularView<Lower>()));
  NOTE(MatrixXd(a.triangularView<UnitUpper>()));
  NOTE(MatrixXd(a.triangularView<StrictlyLower>().transpose()));
  NOTE(a.triangularView<Upper>() * b.row(0).transpose());
  NOTE_AFTER(a, a.triangularView<Upper>() = b + b);
  NOTE_AFTER(a, a.triangularView<StrictlyLower>().setZero());
  NOTE_AFTER(a, a.triangularView<Lower>() += b);
  NOTE_AFTER(a, a.triangularView<Upper>() *= 3);
  NOTE_AFTER(a, a.triangularView<Lower>() = b.triangularView<Lower>());

  MatrixXd t = b.topRows(cols) / static_cast<double>(cols);
  t.diagonal().array() += 2;
  VectorXd x = b.row(0);
  NOTE(t.triangularView<Lower>().solve(x));
  NOTE(t.triangularView<UnitUpper>().transpose().solve(b.transpose()));
  NOTE(t.triangularView<Upper>().solve<OnTheRight>(b));
  NOTE_AFTER(x, t.triangularView<Upper>().solveInPlace(x));
  NOTE_AFTER(a, t.triangularView<Lower>().solveInPlace<OnTheRight>(a.topRows(3)));
}

inline void selfAdjoints(Notes& notes, Index rows, Index cols) {
  auto h = randomMatrix<MatrixXcd>(cols, cols, 1);
  h.diagonal().imag().setZero();
  const auto u = randomMatrix<MatrixXcd>(cols, rows, 2);
  NOTE(MatrixXcd(h.selfadjointView<Lower>()));
  NOTE(h.selfadjointView<Upper>() * u.col(0));
  NOTE_AFTER(h, h.selfadjointView<Lower>().rankUpdate(u.col(1), -0.5));
  NOTE_AFTER(h, h.selfadjointView<Upper>().rankUpdate(u.col(1), u.col(2), Cd(1, 2)));

  MatrixXd s = MatrixXd::Identity(cols, cols) * static_cast<double>(rows);
  const auto b = randomMatrix<MatrixXd>(rows, cols, 3);
  NOTE_AFTER(s, s.selfadjointView<Upper>().rankUpdate(b.transpose()));
  NOTE(s.selfadjointView<Upper>().llt().solve(b.row(0).transpose()));
  NOTE(MatrixXd(s.transpose().llt().matrixU()));
}

inline void diagonals(Notes& notes, Index rows, Index cols) {
  const auto a = randomMatrix<MatrixXd>(rows, cols, 1);
  const VectorXd v = randomMatrix<VectorXd>(rows, 1, 2).array() + 2;
  NOTE(MatrixXd(v.asDiagonal()));
  NOTE(v.asDiagonal() * a * a.row(0).asDiagonal() + a);
  NOTE(v.asDiagonal().inverse() * a);
  DiagonalMatrix<double, Dynamic> d(rows);
  d.diagonal() = 2 * v;
  NOTE(a.transpose() * d);
  NOTE(d.inverse() * v);
  NOTE(DiagonalMatrix<double, 3>(1, 2, 3) * Vector3d(4, 5, 6));
}

inline void scale(Ref<MatrixXd> target, const Ref<const VectorXd>& factors) { target = target * factors.asDiagonal(); }

inline double secondInMemory(const Ref<const VectorXd>& v) { return v.data()[1]; }

template <class Derived>
typename Derived::PlainObject doubled(const MatrixBase<Derived>& m) {
  return m + m;
}

template <class Derived>
typename Derived::Scalar spread(const DenseBase<Derived>& m) {
  return m.maxCoeff() - m.minCoeff() + NumTraits<typename Derived::Scalar>::epsilon();
}

template <class In, class Out>
void squareInto(const ArrayBase<In>& in, const ArrayBase<Out>& out) {
  const_cast<ArrayBase<Out>&>(out) = in.square();
}

inline void interfaces(Notes& notes, Index rows, Index cols) {
  auto a = randomMatrix<MatrixXd>(rows, cols, 1);
  const auto v = randomMatrix<VectorXd>(cols, 1, 2);
  NOTE_AFTER(a, scale(a, v));
  NOTE_AFTER(a, scale(a.block(1, 1, 3, 2), 2 * v.head(2)));
  NOTE(secondInMemory(a.row(2)) + 10 * secondInMemory(v + v) + 100 * secondInMemory(Vector3d(1, 2, 3)));
  NOTE(doubled(a.col(1)) + doubled(a * v));
  NOTE(spread(a) + spread(a.array().abs()));
  ArrayXXd out = ArrayXXd::Zero(rows, cols);
  NOTE_AFTER(out, squareInto(a.array().topRows(2), out.bottomRows(2)));

  std::vector<MatrixXd> several(2, a);
  several.emplace_back(std::move(a));
  several[0] *= 2;
  NOTE(several[0] + several[1] + several[2]);
}

inline void maps(Notes& notes, Index rows, Index cols) {
  std::vector<double> memory(static_cast<std::size_t>(4 * rows * cols));
  std::iota(memory.begin(), memory.end(), 0);
  double* first = memory.data();
  Map<MatrixXd> plain(first, rows, cols);
  NOTE(plain * 2);
  NOTE(Map<const Matrix<double, Dynamic, Dynamic, RowMajor>>(first, rows, cols) - plain);
  NOTE(Map<Matrix3d>(first + 1));
  NOTE(Map<VectorXd, 0, InnerStride<3>>(first, rows));
  NOTE(Map<MatrixXd, Unaligned, OuterStride<>>(first, rows, cols, OuterStride<>(rows + 2)));
  NOTE(Map<ArrayXXd, 0, Stride<Dynamic, 2>>(first, rows, cols, Stride<Dynamic, 2>(3 * rows, 2)).sqrt());
  NOTE(VectorXd::Map(first, rows).sum());

  const Map<const VectorXd> everything(first, 4 * rows * cols);
  NOTE_AFTER(everything, plain.bottomRows(2) *= -1);
  NOTE_AFTER(everything,
             Map<RowVectorXd, 0, InnerStride<>>(first + rows * cols, cols, InnerStride<>(2)) = plain.colwise().sum());
}
