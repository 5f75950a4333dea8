// Adds two vectors and checks the sum. Run it with LAZULI_DEVICE=gpu LAZULI_LOG=1 to see each step.

#include <iostream>
#include <lazuli/lazuli.hpp>

int main(int argc, char** argv) try {
  using lazuli::VectorXf;
  const lazuli::Index n = argc > 1 ? std::stol(argv[1]) : 1000;

  const VectorXf a = VectorXf::Random(n);
  const VectorXf b = VectorXf::Random(n);
  const VectorXf c = a + b;
  const float error = (c - a - b).lpNorm<lazuli::Infinity>();

  const lazuli::Counters cost = lazuli::counters();
  std::cout << "added " << n << " elements; largest error " << error << '\n'
            << "GPU: " << cost.kernels << " kernels, " << cost.bytesUploaded << " bytes up, " << cost.bytesDownloaded
            << " bytes down\n";
  return error < 1e-6F ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << "vector_addition: " << error.what() << '\n';
  return 1;
}
