#include "backend/cuda/jit/fused_kernels.hpp"

#include <limits>

#include "backend/cuda/jit/compiler.hpp"
#include "support/numbers.hpp"

namespace lazuli::detail::cuda {
namespace {

/// Several whole waves of the four or six blocks that usually fit at once.
constexpr Index reduceBlocksAMultiprocessor = 36;

}  // namespace

FusedKernels::FusedKernels(cudaStream_t stream, MemoryPool& pool, const cudaDeviceProp& device)
    : stream_(stream),
      pool_(pool),
      architecture_(10 * device.major + device.minor),
      mostReduceBlocks_(reduceBlocksAMultiprocessor * device.multiProcessorCount),
      arrivals_(pool.buffer(asSize(mostReduceBlocks_) * sizeof(unsigned))),
      partials_(pool.buffer(asSize(mostReduceBlocks_ * Reduction::maxStateBytes))) {
  check(cudaMemsetAsync(arrivals_.get(), 0, asSize(mostReduceBlocks_) * sizeof(unsigned), stream),
        "preparing reductions");
}

void FusedKernels::assign(View to, Formula& formula) {
  const AssignPlan plan(to, formula);
  launch(plan.spec, plan.blocks, KernelArguments(formula, plan.geometry, to));
}

void FusedKernels::reduce(const View& to, Formula& formula, Reduce each, const Reduction& reduction) {
  ReducePlan plan(formula, each, reduction, mostReduceBlocks_);
  const bool fits = plan.partialBytes <= mostReduceBlocks_ * Reduction::maxStateBytes;
  const MemoryPool::Buffer larger = fits ? nullptr : pool_.buffer(asSize(plan.partialBytes));
  plan.geometry.partials = (fits ? partials_ : larger).get();
  plan.geometry.arrivals = static_cast<unsigned*>(arrivals_.get());
  launch(plan.spec, plan.blocks, KernelArguments(formula, plan.geometry, to));
}

cudaKernel_t FusedKernels::kernelFor(const KernelSpec& spec) {
  spec.writeKey(key_);
  if (const auto found = loaded_.find(key_); found != loaded_.end()) return found->second.kernel;
  const std::string code = compiledKernel(spec.source(), architecture_);
  cudaLibrary_t library = nullptr;
  check(cudaLibraryLoadData(&library, code.data(), nullptr, nullptr, 0, nullptr, nullptr, 0), "loading a kernel");
  Loaded entry{decltype(Loaded::library)(library), nullptr};
  check(cudaLibraryGetKernel(&entry.kernel, library, "kernel"), "loading a kernel");
  return loaded_.emplace(key_, std::move(entry)).first->second.kernel;
}

void FusedKernels::launch(const KernelSpec& spec, Index blocks, KernelArguments arguments) {
  if (blocks > std::numeric_limits<int>::max())
    throw ShapeError("an expression has more elements than a GPU's grid can cover");
  void* argument = arguments.data();
  check(cudaLaunchKernel(kernelFor(spec), dim3(static_cast<unsigned>(blocks)), dim3(lazuli_portable::blockThreads),
                         &argument, 0, stream_),
        "launching a fused kernel");
}

}  // namespace lazuli::detail::cuda
