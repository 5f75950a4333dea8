// What the first use of an expression costs on the GPU: a compilation, or with a warm cache, a load from the disk.
// Run it twice with LAZULI_CACHE_DIR set to an empty folder.

#include <chrono>
#include <cstdio>
#include <lazuli/lazuli.hpp>

namespace {

template <class Statement>
void time(const char* text, const Statement& statement) {
  const auto compilations = lazuli::counters().compilations;
  const auto start = std::chrono::steady_clock::now();
  statement();
  lazuli::synchronize();
  const std::chrono::duration<double, std::milli> taken = std::chrono::steady_clock::now() - start;
  std::printf("%8.2f ms  %-9s  %s\n", taken.count(),
              lazuli::counters().compilations > compilations ? "compiled" : "from disk", text);
}

}  // namespace

#define TIME(...) time(#__VA_ARGS__, [&] { __VA_ARGS__; })

int main() try {
  const lazuli::Placement device(lazuli::Side::Device);
  lazuli::ArrayXXd a = lazuli::ArrayXXd::Random(100, 100);
  lazuli::ArrayXXd b = a;
  lazuli::ArrayXXd c = a;
  lazuli::ArrayXXcd z = lazuli::ArrayXXcd::Random(100, 100);
  lazuli::ArrayXd v(100);
  z.deviceView();
  v.deviceView();
  b.coeff(0, 0);

  TIME(c = -a);  // this one also loads the compiler
  TIME(c = a + b);
  TIME(c = 2 * a + b * c - (-a * a).exp());
  TIME(c = (a > b).select(a.transpose(), b.colwise() * a.col(0)));
  TIME(z = z * z.conjugate() + a);
  TIME((a * b).sum());
  TIME((a - b).matrix().norm());
  TIME(v = a.rowwise().maxCoeff());
} catch (const std::exception& error) {
  std::fprintf(stderr, "lazuli-first-use: %s\n", error.what());
  return 1;
}
