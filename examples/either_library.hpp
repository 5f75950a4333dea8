#pragma once

// For the examples that are built against both libraries from one source. A program that is ported for good changes
// its include and its namespace instead.

#include <chrono>
#include <cstdlib>
#include <iomanip>
#include <iostream>
#include <stdexcept>

#ifdef USE_EIGEN
#include <Eigen/Dense>
namespace linalg = Eigen;
#else
#include <lazuli/lazuli.hpp>
namespace linalg = lazuli;
#endif

/// Numbers in [-1, 1] that look random and are the same in both libraries.
inline linalg::MatrixXd scattered(linalg::Index rows, linalg::Index cols) {
  const linalg::VectorXd i = linalg::VectorXd::LinSpaced(rows, 1, static_cast<double>(rows));
  const linalg::VectorXd j = linalg::VectorXd::LinSpaced(cols, 1, static_cast<double>(cols));
  const linalg::MatrixXd phases = i.cwiseSqrt() * (100 * j.cwiseSqrt()).transpose();
  return phases.array().sin();
}

/// Prints `compute(n)` for the size on the command line, once for each repetition asked for after it, with its time.
inline int runExample(int argc, char** argv, double (*compute)(linalg::Index)) try {
  const long n = argc > 1 ? std::atol(argv[1]) : 300;
  const long repetitions = argc > 2 ? std::atol(argv[2]) : 1;
  if (n < 4 || repetitions < 1)
    throw std::invalid_argument("the arguments are a size from 4, and a number of repetitions");
  for (long k = 0; k < repetitions; ++k) {
    const auto start = std::chrono::steady_clock::now();
    const double result = compute(n);
    const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - start;
    std::cout << std::scientific << std::setprecision(12) << result << " in " << std::fixed << std::setprecision(4)
              << seconds.count() << " s\n";
  }
  return 0;
} catch (const std::exception& error) {
  std::cerr << argv[0] << ": " << error.what() << '\n';
  return 1;
}
