#include "table.hpp"

#include <array>
#include <cstdio>
#include <exception>
#include <string>

#include "lazuli/runtime/devices.hpp"

namespace lazuli::bench {
namespace {

constexpr const char* lineFormat = "%-27s %10s %13s %-14s %10s %7s %10s %8s  %s\n";

std::string formatted(const char* format, double value) {
  std::array<char, 32> text{};
  std::snprintf(text.data(), text.size(), format, value);
  return text.data();
}

std::string duration(double seconds) {
  if (seconds < 1e-6) return formatted("%.1f ns", seconds * 1e9);
  return seconds < 1e-3 ? formatted("%.2f us", seconds * 1e6)
                        : formatted(seconds < 0.1 ? "%.3f ms" : "%.1f ms", seconds * 1e3);
}

const char* baselineName(Baseline baseline) {
  constexpr std::array names{"potrf", "geqrf",         "syevd",       "gesdd, gesvdp", "geev",
                             "getrf", "getrf+getrs",   "getrf+getrs", "gemm",          "gemv",
                             "copy",  "pageable copy", "bare launch"};
  return names.at(static_cast<std::size_t>(baseline));
}

void record(benchmark::State& state, const Row& row) {
  Timings timings;
  try {
    timings = measure(row);
  } catch (const std::exception& error) {
    state.SetLabel(error.what());
    return;
  }
  const Operation& operation = *row.operation;
  // The rewritten products do far less work than their baseline.
  const bool rewritten = operation.name == "chain" || operation.name == "trace" || operation.name == "gram";
  const auto bytes = static_cast<double>(row.rows * row.cols * sizeOf(row.type) * operation.passes);
  state.SetIterationTime(timings.lazuli);
  state.SetLabel(baselineName(operation.baseline));
  state.counters["lazuli_seconds"] = timings.lazuli;
  state.counters["flops_per_second"] =
      rewritten || row.rows != row.cols ? 0 : operation.flops(row.type, row.rows) / timings.lazuli;
  state.counters["bytes_moved_per_second"] = bytes / timings.lazuli;
  state.counters["error_over_tolerance"] = timings.error;
  if (timings.vendor) state.counters["vendor_seconds"] = *timings.vendor;
  if (timings.eigen) state.counters["eigen_seconds"] = *timings.eigen;
}

}  // namespace

void registerRow(const Row& row) {
  constexpr std::array typeNames{"f32", "f64", "c64", "c128"};
  const std::string size = std::to_string(row.rows) + (row.rows == row.cols ? "" : "x" + std::to_string(row.cols));
  const std::string name =
      std::string(row.operation->name) + "/" + typeNames.at(static_cast<std::size_t>(row.type)) + "/" + size;
  // A row repeats its contenders itself, since they must share operands and take turns.
  const auto body = [row](benchmark::State& state) {
    while (state.KeepRunning()) record(state, row);
  };
  benchmark::RegisterBenchmark(name.c_str(), body)->Iterations(1)->UseManualTime()->Unit(benchmark::kMillisecond);
}

bool Table::ReportContext(const Context& context) {
  const std::string gpu = side_ == Side::Device ? devices().at(0).name + ", " : "";
  std::printf("%s%d CPU cores. The vendor is %s. A ratio above 1 is in Lazuli's favour.\n\n", gpu.c_str(),
              context.cpu_info.num_cpus,
              side_ == Side::Device ? "CUDA, cuBLAS or cuSOLVER" : "the host's BLAS or LAPACK");
  std::printf(lineFormat, "operation/type/size", "Lazuli", "rate", " vendor's call", "vendor", "ratio", "Eigen",
              "ratio", "check");
  return true;
}

void Table::ReportRuns(const std::vector<Run>& runs) {
  for (const Run& run : runs) {
    const char* name = run.run_name.function_name.c_str();
    const auto counter = [&](const char* key) { return run.counters.contains(key) ? run.counters.at(key).value : 0; };
    const double ours = counter("lazuli_seconds");
    const bool passed = ours > 0 && counter("error_over_tolerance") <= 1;
    failed_ = failed_ || !passed;
    if (ours == 0) {
      std::printf("%-27s FAILED: %s\n", name, run.report_label.c_str());
      continue;
    }
    const auto time = [&](const char* key) { return counter(key) > 0 ? duration(counter(key)) : "skipped"; };
    const auto ratio = [&](const char* key) {
      return counter(key) > 0 ? formatted("%.2fx", counter(key) / ours) : "-";
    };
    const double flops = counter("flops_per_second");
    const double bytes = counter("bytes_moved_per_second");
    std::string rate = bytes > 0 ? formatted("%.0f GB/s", bytes / 1e9) : "-";
    if (flops > 0)
      rate = flops < 1e12 ? formatted("%.1f GFLOP/s", flops / 1e9) : formatted("%.1f TFLOP/s", flops / 1e12);
    skipped_ = skipped_ || counter("vendor_seconds") == 0 || counter("eigen_seconds") == 0;
    std::printf(lineFormat, name, duration(ours).c_str(), rate.c_str(), (" " + run.report_label).c_str(),
                time("vendor_seconds").c_str(), ratio("vendor_seconds").c_str(), time("eigen_seconds").c_str(),
                ratio("eigen_seconds").c_str(), passed ? "ok" : "WRONG");
    std::fflush(stdout);
  }
}

void Table::Finalize() {
  if (skipped_) std::printf("\nskipped: predicted to take longer than the peer limit, or it has no such operation.\n");
}

}  // namespace lazuli::bench
