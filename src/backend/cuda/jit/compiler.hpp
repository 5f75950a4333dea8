#pragma once

#include <string>

namespace lazuli::detail::cuda {

/// The code of a generated kernel for a compute capability such as 90, from the disk cache or else from NVRTC.
/// It needs no GPU.
std::string compiledKernel(const std::string& source, int architecture);

}  // namespace lazuli::detail::cuda
