#pragma once

#include <string>

#include "lazuli/core/matrix.hpp"
#include "lazuli/io/load_file.hpp"

namespace lazuli {

/// Reads a Matrix Market file (.mtx or .mtx.gz) into a dense matrix. A vector may be stored as a row or a column.
/// Throws FileError, with the file, the line and the cause, if the file is malformed or does not fit the type.
template <class Plain>
Plain load(const std::string& path) {
  Plain result;
  detail::loadFile(path, detail::scalarTypeOf<typename Plain::Scalar>(), [&](Index rows, Index cols) {
    const bool turned = (Plain::ColsAtCompileTime == 1 && rows == 1) || (Plain::RowsAtCompileTime == 1 && cols == 1);
    result.resize(turned ? cols : rows, turned ? rows : cols);
    const detail::Operand whole = result.node().operand();
    return turned ? whole.transposed() : whole;
  });
  return result;
}

}  // namespace lazuli
