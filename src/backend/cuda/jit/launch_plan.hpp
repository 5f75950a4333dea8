#pragma once

#include <array>
#include <cstddef>

#include "backend/cuda/jit/kernel_source.hpp"

// How a formula is laid over a grid, and the arguments that tell its kernel so. No GPU is needed for any of it.

namespace lazuli::detail::cuda {

/// The bytes of a generated kernel's `Arguments`.
class KernelArguments {
 public:
  template <class Geometry>
  KernelArguments(const Formula& formula, const Geometry& geometry, const View& result) {
    append(formula.scalars, sizeof(ScalarSlot) * static_cast<std::size_t>(formula.program.counts.scalars));
    append(&geometry, sizeof(geometry));
    appendOperands(formula, result);
  }

  void* data() { return bytes_.data(); }

 private:
  void append(const void* from, std::size_t count);
  void appendOperands(const Formula& formula, const View& result);

  alignas(ScalarSlot) std::array<std::byte, 4096> bytes_;
  std::size_t size_ = 0;
};

struct AssignPlan {
  /// Turns `to` and the formula as suits the kernel.
  AssignPlan(View& to, Formula& formula);

  KernelSpec spec;
  lazuli_portable::AssignGeometry geometry{};
  Index blocks;
};

struct ReducePlan {
  /// `mostBlocks` fills the device a few times over.
  ReducePlan(Formula& formula, Reduce each, const Reduction& reduction, Index mostBlocks);

  KernelSpec spec;
  lazuli_portable::ReduceGeometry geometry{};  ///< But for its two pointers. It needs `mostBlocks` arrivals.
  Index blocks;
  Index partialBytes;
};

}  // namespace lazuli::detail::cuda
