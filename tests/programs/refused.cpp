// Each line must fail to compile, with the message in its comment. REFUSED picks one.

#include <lazuli/lazuli.hpp>

using namespace lazuli;

void refused([[maybe_unused]] MatrixXd& a, [[maybe_unused]] const MatrixXd& fixed, [[maybe_unused]] MatrixXf& f) {
  // clang-format off
#if REFUSED == 1
  a + f;  // operands of different scalar types need a cast
#elif REFUSED == 2
  a + a.array();  // to mix a matrix with an array
#elif REFUSED == 3
  a = a + 1;  // to add a scalar to each element
#elif REFUSED == 4
  fixed.row(0) = a.row(0);  // this expression cannot be assigned to
#elif REFUSED == 5
  Matrix3d() * Vector2d();  // the fixed sizes of this product do not fit
#elif REFUSED == 6
  Matrix<long double, 2, 2> wide;  // scalars are float, double
#elif REFUSED == 7
  a.head(2);  // need a vector type
#elif REFUSED == 8
  MatrixXcd().array().floor();  // is not defined for this scalar type
#endif
  // clang-format on
}
