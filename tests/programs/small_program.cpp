// A program with only small matrices must never load CUDA, whatever the machine has.

#include <fstream>
#include <iostream>
#include <lazuli/lazuli.hpp>
#include <string>

int main() try {
  const lazuli::MatrixXd a = lazuli::MatrixXd::Random(30, 30) + 30 * lazuli::MatrixXd::Identity(30, 30);
  const lazuli::VectorXd b = lazuli::VectorXd::Ones(30);
  const double residual = (a * (a.inverse() * b).eval() - b).norm();
  lazuli::synchronize();

  std::ifstream maps("/proc/self/maps");
  for (std::string line; std::getline(maps, line);) {
    if (line.find("libcu") == std::string::npos && line.find("lazuli_cuda") == std::string::npos) continue;
    std::cout << "loaded " << line << '\n';
    return 1;
  }
  return residual < 1e-12 ? 0 : 1;
} catch (const lazuli::Error& error) {
  std::cout << error.what() << '\n';
  return 1;
}
