#pragma once

#include <limits>
#include <span>

#include "backend/backend.hpp"
#include "lazuli/core/function_ref.hpp"
#include "lazuli/core/operand.hpp"
#include "memory/residency_state.hpp"

// A step is one call of a backend: the unit that is placed, leased for, counted and explained.

namespace lazuli::detail {

struct Use {
  Operand operand;
  Access access;
};

inline bool isSameRead(const Use& a, const Use& b) {
  return a.access == Access::Read && b.access == Access::Read && a.operand.coincides(b.operand) &&
         a.operand.conjugate == b.operand.conjugate;
}

/// The work of a step, beside touching each of its operands once.
struct Work {
  double additions = 0;                               ///< Element-wise.
  double flops = 0;                                   ///< At the speed of a matrix product, in real operations.
  double columns = 0;                                 ///< That must be done one after another.
  Index touched = std::numeric_limits<Index>::max();  ///< The most elements of any one operand that it touches.
  bool hostOnly = false;
};

struct Step {
  const char* name;
  std::span<const Use> uses;  ///< Those that are read come first.
  Work work;
  Hold hold = Hold::Loose;
};

/// Is given a view for each use.
using StepBody = FunctionRef<void(Backend& backend, std::span<const View> views)>;

/// Places a step and runs it.
void run(const Step& step, StepBody body);

/// The two halves of `run`, for steps whose results depend on the side. `action` is called a second time, with the
/// host, if the device was chosen freely and has no room.
void onBestSide(const Step& step, FunctionRef<void(Side)> action);
void runOn(Side side, const Step& step, StepBody body);

/// The real operations in `count` multiply-adds of scalars.
inline double productFlops(ScalarType type, double count) { return (isComplexType(type) ? 8 : 2) * count; }

}  // namespace lazuli::detail
