#pragma once

#include <string>

#include "lazuli/core/function_ref.hpp"
#include "lazuli/core/operand.hpp"

namespace lazuli::detail {

/// Reads the file into the matrix that `allocate(rows, cols)` gives.
LAZULI_API void loadFile(const std::string& path, ScalarType type, FunctionRef<Operand(Index, Index)> allocate);

}  // namespace lazuli::detail
