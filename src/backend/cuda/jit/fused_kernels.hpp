#pragma once

#include <cuda_runtime_api.h>

#include <string>
#include <unordered_map>

#include "backend/cuda/jit/launch_plan.hpp"
#include "backend/cuda/runtime/memory_pool.hpp"

namespace lazuli::detail::cuda {

/// Runs formulas as generated kernels, each compiled once. For one thread at a time, with the device current.
class FusedKernels {
 public:
  FusedKernels(cudaStream_t stream, MemoryPool& pool, const cudaDeviceProp& device);

  void assign(View to, Formula& formula);
  void reduce(const View& to, Formula& formula, Reduce each, const Reduction& reduction);

 private:
  struct Loaded {
    Owned<cudaLibrary_t, cudaLibraryUnload> library;
    cudaKernel_t kernel;
  };

  cudaKernel_t kernelFor(const KernelSpec& spec);
  void launch(const KernelSpec& spec, Index blocks, KernelArguments arguments);

  cudaStream_t stream_;
  MemoryPool& pool_;
  int architecture_;
  Index mostReduceBlocks_;
  MemoryPool::Buffer arrivals_;
  MemoryPool::Buffer partials_;  ///< Enough for any reduction to one result.
  std::unordered_map<std::string, Loaded> loaded_;
  std::string key_;  ///< Kept, so that a look-up allocates nothing.
};

}  // namespace lazuli::detail::cuda
