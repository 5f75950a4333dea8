#include <stdexcept>

#include "support/generated_kernels.hpp"

namespace lazuli::test {

void compileAssignKernel(detail::View /*to*/, const detail::Formula& /*formula*/) {}

void compileReduceKernel(const detail::Formula& /*formula*/, detail::Reduce /*each*/,
                         const detail::Reduction& /*reduction*/) {}

void runAssignKernelOnHost(detail::View /*to*/, detail::Formula& /*formula*/) {
  throw std::logic_error("this build has no kernel generator");
}

}  // namespace lazuli::test
