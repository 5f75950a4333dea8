#pragma once

#include "backend/backend.hpp"

// What can be checked of generated kernels with no GPU. Without the CUDA module there is no generator to check.

namespace lazuli::test {

/// Each compiles, with NVRTC and for an H100, the kernel that the real device would launch.
void compileAssignKernel(detail::View to, const detail::Formula& formula);
void compileReduceKernel(const detail::Formula& formula, detail::Reduce each, const detail::Reduction& reduction);

/// Compiles that kernel's text with the host's compiler, and runs its threads one after another.
void runAssignKernelOnHost(detail::View to, detail::Formula& formula);

}  // namespace lazuli::test
