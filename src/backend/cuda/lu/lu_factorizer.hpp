#pragma once

#include <cuda_runtime_api.h>

#include <memory>

#include "backend/cuda/runtime/memory_pool.hpp"
#include "backend/cuda/vendor/blas.hpp"
#include "backend/lu.hpp"

namespace lazuli::detail::cuda {

/// LU with partial pivoting on one device: our cluster kernels where they run and win, and cuSOLVER elsewhere.
/// For one thread at a time, with the device current.
class LuFactorizer {
 public:
  /// `blas` works on `stream`, which should have high priority. Other streams and handles are made on first need.
  LuFactorizer(cudaStream_t stream, MemoryPool& pool, Blas& blas, const cudaDeviceProp& device);
  ~LuFactorizer();

  /// How `factor` wants the factors stored. They must start at an address aligned as the pool's are.
  LuLayout layout(ScalarType type, Index n) const;

  /// Queues the whole factorisation, ordered on the stream, and does not wait for it.
  void factor(const LuProblem& problem);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace lazuli::detail::cuda
