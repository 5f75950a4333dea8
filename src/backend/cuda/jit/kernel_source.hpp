#pragma once

#include <string>

#include "backend/cuda/jit/text/geometry.hpp"
#include "backend/formula.hpp"

namespace lazuli::detail::cuda {

using lazuli_portable::Walk;

/// All that a generated kernel's text depends on. Sizes, strides and scalars are its arguments.
struct KernelSpec {
  const Formula& formula;
  Walk walk;                      ///< For a reduction, only whether it is Flat matters.
  const char* reducer = nullptr;  ///< Null for an assignment.
  bool everything = false;
  bool shortRuns = false;  ///< A thread has no more than four elements at a time.

  /// Elements that a thread loads before it uses any.
  int batch() const;

  /// Equal for two specifications exactly when their text is, and much quicker to make.
  void writeKey(std::string& key) const;

  /// A whole program with no includes, whose entry is `kernel`.
  std::string source() const;
};

}  // namespace lazuli::detail::cuda
