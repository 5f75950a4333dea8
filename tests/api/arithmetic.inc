template <class M>
void algebra(Notes& notes, Index rows, Index cols) {
  using T = typename M::Scalar;
  auto a = randomMatrix<M>(rows, cols, 1);
  const auto b = randomMatrix<M>(rows, cols, 2);
  NOTE(-a + b * 2 - T(0.5) * a.conjugate() + b / 4);
  NOTE(a.cwiseProduct(b) + a.cwiseQuotient((b.array() + T(3)).matrix()));
  NOTE(a.cwiseAbs() + b.cwiseAbs2());
  NOTE_AFTER(a, a += b, a -= 3 * b, a *= T(1.5), a /= 2);
  NOTE(a.col(0).dot(b.col(1)));
  NOTE(a.row(0).dot(b.col(1).head(cols)));
  NOTE(a.col(0).normalized());
  NOTE_AFTER(a, a.row(1).normalize());
  NOTE(a.col(0).template head<3>().cross(b.col(1).template head<3>()));
}

template <class A>
void realFunctions(Notes& notes, Index rows, Index cols) {
  const auto x = randomMatrix<A>(rows, cols, 1);
  const A positive = randomMatrix<A>(rows, cols, 2) + 2;
  NOTE(x.abs() + 2 * x.abs2() + 3 * x.square() + 5 * x.cube());
  NOTE(positive.inverse() + 2 * positive.sqrt() + 3 * positive.rsqrt());
  NOTE(x.exp() + 2 * x.expm1() + 3 * positive.log() + 5 * positive.log1p() + 7 * positive.log2() +
       11 * positive.log10());
  NOTE(x.sin() + 2 * x.cos() + 3 * x.tan() + 5 * x.asin() + 7 * x.acos() + 11 * x.atan());
  NOTE(x.sinh() + 2 * x.cosh() + 3 * x.tanh());
  NOTE((4 * x).floor() + 10 * (4 * x).ceil() + 100 * (4 * x).round() + 1000 * (4 * x).rint());
  NOTE(x.sign() + x.arg());
  NOTE(positive.pow(x) + x.pow(2) + positive.pow(-1.5) + pow(positive, 3));
  NOTE(exp(x) + sqrt(positive) + abs(x) + log(positive));
  NOTE(x.min(0) + 2 * x.max(positive - 2) + x.matrix().cwiseMin(0.5).cwiseMax(-0.25).array());
  NOTE(1 / positive + (2 - x) * (x + 1) / positive);
}

inline void complexFunctions(Notes& notes, Index rows, Index cols) {
  const auto z = randomMatrix<ArrayXXcd>(rows, cols, 1);
  const ArrayXXcd far = z + Cd(2, -2);
  NOTE(z.abs() + 2 * z.abs2() + 3 * z.arg());
  NOTE(z.square() + 2 * z.cube() + 3 * far.inverse() + 5 * z.sqrt() + 7 * far.rsqrt() + z / far);
  NOTE(z.exp() + 2 * z.log() + 3 * far.log10() + 5 * z.sign());
  NOTE(z.sin() + 2 * z.cos() + 3 * z.tan() + 5 * z.sinh() + 7 * z.cosh() + 11 * z.tanh());
  NOTE(far.pow(z) + far.pow(Cd(1.5, 0)) + conj(z) + real(z) - imag(z));
  NOTE(z == z.conjugate().conjugate() && z != far);
}

inline void truths(Notes& notes, Index rows, Index cols) {
  auto x = randomMatrix<ArrayXXd>(rows, cols, 1);
  const auto y = randomMatrix<ArrayXXd>(rows, cols, 2);
  NOTE((x < y && x >= -0.5) || !(x <= 0.5) || 0.75 < y);
  NOTE((x > y).select(x, y));
  NOTE((x > 0).select(1, y) + (x > 0).select(x, 0));
  NOTE((x > 0).select(x.matrix(), y.matrix()).transpose() * y.matrix().col(0));
  NOTE(x.matrix().cwiseEqual(x.max(y).matrix()).cast<int>() + 2 * x.matrix().cwiseNotEqual(y.matrix()).cast<int>());
  x.col(1) = x.col(1).log();
  x.row(2) /= 0;
  NOTE(x.isNaN().cast<int>() + 2 * x.isInf().cast<int>() + 4 * isfinite(x).cast<int>());
  NOTE(x.isFinite().select(x, 0));
  NOTE(x.hasNaN() + 2 * x.allFinite() + 4 * y.hasNaN() + 8 * y.allFinite());
}

inline void integers(Notes& notes, Index rows, Index cols) {
  const ArrayXXi k = (randomMatrix<ArrayXXd>(rows, cols, 1) * 20).cast<int>();
  const Array<std::int64_t, Dynamic, Dynamic> wide = k.cast<std::int64_t>() * 1000000000;
  NOTE(k * k - 3 * k.abs() + k / 3 + k.sign() + k.max(2));
  NOTE((k != 0).select(100 / k, -1));
  NOTE(k.pow(3));
  NOTE(wide / 7 - wide.min(5));
  NOTE(k.cast<float>() / 8);
  NOTE(k.cast<Cd>() * Cd(0, 1));
  NOTE(k.cast<bool>());
  NOTE(k.matrix().topRows(4) * k.matrix().transpose());
  NOTE(k.sum() + k.mean() + k.minCoeff() + k.matrix().trace() + wide.maxCoeff());
}

inline void userFunctions(Notes& notes, Index rows, Index cols) {
  auto a = randomMatrix<MatrixXd>(rows, cols, 1);
  const double captured = 3;
  NOTE(a.unaryExpr([&](double x) { return captured * x; }) + a);
  NOTE((2 * a).unaryExpr([](double x) { return x > 0 ? 1 : -1; }).col(2));
  NOTE(a.binaryExpr(a.reverse(), [](double x, double y) { return std::hypot(x, y); }).sum());
  double count = 0;
  NOTE_AFTER(a, a = a.unaryExpr([&](double x) { return x + ++count; }));
}

inline void fixedSizes(Notes& notes, Index rows, Index cols) {
  const auto big = randomMatrix<MatrixXd>(rows, cols, 1);
  Matrix3d m = big.topLeftCorner(3, 3);
  const Vector3d v = big.col(3).tail(3);
  const Matrix<double, 2, 3, RowMajor> r = big.block<2, 3>(2, 1);
  NOTE(m * v + 2 * v.cross(m.col(0)));
  NOTE(r * m.transpose() * v);
  NOTE((m * m - m).trace() + v.norm() + m.maxCoeff() + v.dot(v));
  NOTE(m.inverse() * m.determinant());
  NOTE(m.colwise().sum() + m.rowwise().maxCoeff().transpose());
  NOTE(v * v.transpose() + Matrix3d(v.asDiagonal()));
  NOTE(m * big.topRows(3));
  NOTE(Matrix3d(big.topRows<3>() * big.topRows<3>().transpose()));
  NOTE_AFTER(m, m.row(0) = v, m *= m);
  const double inner = v.transpose() * m * v;
  NOTE(inner);
}

inline constexpr auto floatAlgebra = algebra<MatrixXf>;
inline constexpr auto complexAlgebra = algebra<MatrixXcd>;
inline constexpr auto floatFunctions = realFunctions<ArrayXXf>;
inline constexpr auto doubleFunctions = realFunctions<ArrayXXd>;
