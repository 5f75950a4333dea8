#include "lazuli/core/errors.hpp"
#include "vendor.hpp"

namespace lazuli::bench {

Trial deviceVendorTrial(const VendorProblem& /*problem*/) { throw DeviceError("lazuli-bench was built without CUDA"); }

Trial deviceVendorTrial(const VendorDecomposition& /*problem*/) {
  throw DeviceError("lazuli-bench was built without CUDA");
}

}  // namespace lazuli::bench
