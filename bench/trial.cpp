#include "trial.hpp"

#include <algorithm>
#include <chrono>
#include <vector>

namespace lazuli::bench {
namespace {

constexpr double warmUpSeconds = 0.01;
constexpr double leastBatchSeconds = 500e-6;
constexpr double wantedSeconds = 0.06;
constexpr double slowSeconds = 1;

double secondsOf(const Trial& trial, Index times) {
  if (trial.prepare) trial.prepare();
  const auto start = std::chrono::steady_clock::now();
  trial.run(times);
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace

double medianSeconds(const Trial& trial, bool batched) {
  // Long enough for default placement to have moved what it is going to.
  for (double total = 0; total < warmUpSeconds;) total += secondsOf(trial, 1);
  Index times = 1;
  while (batched && !trial.prepare && times < 1'000'000 && secondsOf(trial, times) < leastBatchSeconds) times *= 4;

  std::vector<double> samples;
  for (double total = 0; total < wantedSeconds || (samples.size() < 5 && total < slowSeconds);) {
    total += samples.emplace_back(secondsOf(trial, times));
  }
  std::ranges::sort(samples);
  return samples[(samples.size() - 1) / 2] / static_cast<double>(times);
}

}  // namespace lazuli::bench
