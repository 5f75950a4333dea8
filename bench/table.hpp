#pragma once

#include <benchmark/benchmark.h>

#include <vector>

#include "row.hpp"

namespace lazuli::bench {

/// Registers a row with Google Benchmark. Its figures become counters, and so appear in the JSON.
void registerRow(const Row& row);

/// Prints a line for each row as it finishes.
class Table : public benchmark::BenchmarkReporter {
 public:
  explicit Table(const Row& first) : side_(first.vendorSide) {}

  bool ReportContext(const Context& context) override;
  void ReportRuns(const std::vector<Run>& runs) override;
  void Finalize() override;

  bool allPassed() const { return !failed_; }

 private:
  Side side_;
  bool failed_ = false;
  bool skipped_ = false;
};

}  // namespace lazuli::bench
