#include "backend/cuda/lu/lu_factorizer.hpp"

#include <map>
#include <optional>
#include <utility>

#include "backend/cuda/lu/blocked_lu.hpp"
#include "backend/cuda/lu/lu_tuning.hpp"
#include "backend/cuda/vendor/solver.hpp"

namespace lazuli::detail::cuda {
namespace {

/// The kernels do their products in FP64 whatever the type, on few multiprocessors.
bool hasFastDoubles() {
  int device = 0;
  int ratio = 0;
  check(cudaGetDevice(&device), "reading device properties");
  check(cudaDeviceGetAttribute(&ratio, cudaDevAttrSingleToDoublePrecisionPerfRatio, device),
        "reading device properties");
  return ratio <= 4;
}

/// Readies the kernels for `type`, and gives the most rows a thread that the current device accepts; 0 for none.
int prepareKernels(ScalarType type) {
  if (!hasFastDoubles()) return 0;
  int accepted = 0;
  for (int rows = 1; rows <= maxRowsPerThread(sizeOf(type)) && prepareLeafKernel(type, rows); rows *= 2) {
    accepted = rows;
  }
  if (accepted > 0) prepareSolveKernel(type);
  return accepted;
}

}  // namespace

struct LuFactorizer::State {
  cudaStream_t stream;
  MemoryPool& pool;
  bool hasClusters;
  BlockedLu blocked;
  std::optional<Solver> solver;
  std::map<ScalarType, int> acceptedRowsPerThread;

  bool usesClusters(ScalarType type, Index n) {
    if (!hasClusters) return false;
    if (!acceptedRowsPerThread.contains(type)) acceptedRowsPerThread.emplace(type, prepareKernels(type));
    return clusterShapeFor(n).rowsPerThread <= acceptedRowsPerThread.at(type);
  }

  void factorWithClusters(const LuProblem& problem) {
    const auto moves = pool.buffer(static_cast<std::size_t>(problem.factors.rows) * sizeof(RowMove));
    blocked.factor({problem.factors, problem.swaps, static_cast<RowMove*>(moves.get())}, problem.determinantOnly);
    summarize(problem, nullptr, stream);
  }

  void factorWithVendor(const LuProblem& problem) {
    if (!solver) solver.emplace(stream, pool);
    const auto buffer = pool.buffer(static_cast<std::size_t>(problem.factors.rows) * sizeof(std::int64_t));
    auto* pivots = static_cast<std::int64_t*>(buffer.get());
    solver->factorLu(problem.factors, pivots);
    summarize(problem, pivots, stream);
  }
};

LuFactorizer::LuFactorizer(cudaStream_t stream, MemoryPool& pool, Blas& blas, const cudaDeviceProp& device)
    : state_(new State{stream, pool, device.clusterLaunch != 0, BlockedLu(stream, blas), {}, {}}) {}

LuFactorizer::~LuFactorizer() = default;

LuLayout LuFactorizer::layout(ScalarType type, Index n) const {
  if (state_->usesClusters(type, n)) return {n * paddedWidth(n), paddedWidth(n), 1};
  const Index height = paddedWidth(n + 1);  // with the spare row that cuSOLVER needs
  return {n * height, 1, height, isComplexType(type)};
}

void LuFactorizer::factor(const LuProblem& problem) {
  copySource(problem, state_->stream);
  if (state_->usesClusters(problem.factors.type, problem.factors.rows)) {
    state_->factorWithClusters(problem);
  } else {
    state_->factorWithVendor(problem);
  }
}

}  // namespace lazuli::detail::cuda
