inline void constants(Notes& notes, Index rows, Index cols) {
  NOTE(MatrixXd::Zero(rows, cols));
  NOTE(MatrixXcf::Ones(rows, cols));
  NOTE(MatrixXi::Constant(rows, cols, 7));
  NOTE(MatrixXd::Identity(rows, cols));
  NOTE(Matrix<float, Dynamic, Dynamic, RowMajor>::Identity(rows, cols));
  NOTE(RowVectorXd::Constant(cols, 2.5));
  NOTE(Matrix3d::Identity());
  NOTE(Vector4f::Ones());
  NOTE(ArrayXXd::Constant(rows, cols, -1));
  NOTE(VectorXd::Unit(rows, 2));
  NOTE(Vector3d::UnitY());
  NOTE(RowVector4d::Unit(3));
  NOTE(2 * MatrixXd::Identity(rows, cols) - MatrixXd::Ones(rows, cols));
  NOTE(MatrixX<double>::Identity(rows, cols).bottomRightCorner(4, 3));

  MatrixXd a;
  NOTE_AFTER(a, a.setZero(rows, cols));
  NOTE_AFTER(a, a.setOnes());
  NOTE_AFTER(a, a.setIdentity());
  NOTE_AFTER(a, a.setConstant(cols, rows, 3));
  NOTE_AFTER(a, a.fill(4));
  NOTE_AFTER(a, a.topLeftCorner(3, 4).setIdentity());
  NOTE_AFTER(a, a.row(2).setZero());
  ArrayXd v(rows);
  NOTE_AFTER(v, v = 1.5);
}

inline void ranges(Notes& notes, Index rows, Index cols) {
  NOTE(VectorXd::LinSpaced(rows * cols, -1, 3));
  NOTE(RowVectorXf::LinSpaced(cols, 9, 2));
  NOTE(VectorXd::LinSpaced(1, 4, 5));
  NOTE(VectorXd::LinSpaced(0, 4, 5));
  NOTE(Vector4d::LinSpaced(0, 1));
  NOTE(VectorXi::LinSpaced(rows, 0, static_cast<int>(rows - 1)));
  NOTE(VectorXi::LinSpaced(8, 1, 4));
  NOTE(VectorXi::LinSpaced(8, 1, 21));
  NOTE(VectorXi::LinSpaced(5, 9, -3));
  NOTE(VectorXi::LinSpaced(7, 3, 1));
  VectorXd v(rows);
  NOTE_AFTER(v, v.setLinSpaced(2, 4));
  NOTE(v.coeff(rows - 1) == 4);
}

inline void lists(Notes& notes, Index rows, Index cols) {
  NOTE(MatrixXd{{1, 2, 3}, {4, 5, 6}});
  NOTE(Matrix2i{{1, 2}, {3, 4}});
  NOTE(VectorXd{{1.0, 2.0, 3.0}});
  NOTE(RowVectorXd{{1.0, 2.0, 3.0}});
  NOTE(Vector2d(1, 2));
  NOTE(Vector3f{1, 2, 3});
  NOTE(Vector4i(1, 2, 3, 4));
  NOTE(Matrix<double, 5, 1>{1, 2, 3, 4, 5});
  NOTE((Matrix2d() << 1, 2, 3, 4).finished());

  const auto a = randomMatrix<MatrixXd>(rows, cols, 1);
  MatrixXd joined(rows + 1, 2 * cols);
  NOTE_AFTER(joined, joined << a, 2 * a, RowVectorXd::Ones(2 * cols - 1), 9);
  VectorXd stacked(rows + 2);
  NOTE_AFTER(stacked, stacked << 1, a.col(0), 2);
  NOTE_AFTER(joined, joined.block(1, 1, 2, 2) << 5, 6, 7, 8);
}

inline void sizes(Notes& notes, Index rows, Index cols) {
  auto a = randomMatrix<MatrixXd>(rows, cols, 1);
  auto b = randomMatrix<MatrixXd>(2, 3, 2);
  NOTE(a.size());
  NOTE_AFTER(a, a.resize(cols, rows));
  NOTE_AFTER(a, a.conservativeResize(3, NoChange));
  NOTE_AFTER(a, a.conservativeResizeLike(MatrixXd::Ones(5, rows + 1)));
  NOTE_AFTER(a, a.swap(b));
  NOTE(b);
  NOTE_AFTER(b, b.transposeInPlace());
  NOTE(MatrixX3d(rows, 3).rows());
  NOTE(Matrix3Xd().cols());
  const VectorXd turned = b.row(1);
  NOTE(turned);
  NOTE(sizeof(Vector3d));
}

inline void elements(Notes& notes, Index rows, Index cols) {
  auto a = randomMatrix<MatrixXd>(rows, cols, 1);
  Matrix<double, Dynamic, Dynamic, RowMajor> r = a;
  a *= 2;
  NOTE(a(2, 3) + a(11) + a.coeff(1, 1) + a.col(1)[2] + (a + a)(3, 4) + a(last, last - 1));
  NOTE(r(7) + r.data()[1] + r.row(1).data()[1]);
  NOTE_AFTER(a, a.coeffRef(1, 2) += 1, a.row(3)(1) = 5, a.transpose()(0, 4) = 6);
  NOTE(a.outerStride() + 10 * a.row(0).innerStride() + 100 * r.outerStride());

  Vector4d v(1, 2, 3, 4);
  NOTE_AFTER(v, v.x() = v.y() + v.z() * v.w());
  VectorXd column = a.col(0);
  NOTE_AFTER(column, std::sort(column.begin(), column.end()));
  auto row = a.row(1);
  NOTE_AFTER(a, std::sort(row.begin(), row.end()));
  double total = 0;
  for (const double x : a.topLeftCorner(2, 3).reshaped()) total = 2 * total + x;
  NOTE(total);
}

inline void printing(Notes& notes, Index /*rows*/, Index /*cols*/) {
  const MatrixXd a{{1, -2.5, 300}, {4.125, 5, 6}};
  NOTE(printed(a));
  NOTE(printed(a.row(1).transpose() * 2));
  NOTE(printed(a.array() > 2));
  NOTE(printed(Vector2cd(Cd(1, 2), Cd(3, -4))));
  NOTE(printed(a.format(IOFormat(3, DontAlignCols, ", ", "; ", "", "", "[", "]"))));
}
