// The determinant of the matrix in a Matrix Market file, and a solve with it.

#include <iomanip>
#include <iostream>
#include <lazuli/lazuli.hpp>

int main(int argc, char** argv) try {
  using lazuli::MatrixXd, lazuli::VectorXd;
  if (argc != 2) {
    std::cerr << "usage: file_determinant FILE.mtx[.gz]\n";
    return 2;
  }

  auto a = lazuli::load<MatrixXd>(argv[1]);
  auto [sign, logAbs] = a.logDeterminant();  // the plain determinant of a large matrix would overflow
  std::cout << a.rows() << " x " << a.cols() << ": sign " << sign << ", log|det| " << std::setprecision(15) << logAbs
            << '\n';

  VectorXd b = VectorXd::Ones(a.rows());
  VectorXd x = a.inverse() * b;  // an LU solve, where the matrix already is
  std::cout << "residual of a solve: " << std::setprecision(3) << (a * x - b).norm() << '\n';

  const lazuli::Counters cost = lazuli::counters();
  std::cout << "GPU: " << cost.uploads << " uploads, " << cost.bytesDownloaded << " bytes downloaded\n";
} catch (const std::exception& error) {
  std::cerr << "file_determinant: " << error.what() << '\n';
  return 1;
}
