#include "lazuli/runtime/scoped_view.hpp"

#include <memory>

#include "memory/lease.hpp"

namespace lazuli::detail {

OpenView openView(const Operand& operand, Side side, Access access) {
  void* stream = side == Side::Device ? device().stream() : nullptr;
  auto* lease = new Lease(operand, side, access, Hold::Pinned);
  return {lease, lease->view().data, lease->view().rowStride, lease->view().colStride, stream};
}

void closeView(Lease* lease, bool mayThrow) {
  const std::unique_ptr<Lease> owned(lease);
  try {
    owned->commit();
  } catch (const Error&) {
    if (mayThrow) throw;
  }
}

}  // namespace lazuli::detail
