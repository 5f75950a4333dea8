#pragma once

#include "lazuli/expr/inverse.hpp"
#include "lazuli/solvers/routines.hpp"

namespace lazuli::detail {

/// The node of `function(to, matrix, arguments...)`, for a square matrix.
template <class N, class Function, class... Arguments>
auto matrixFunction(const char* name, const N& node, Function function, Arguments... arguments) {
  requireInvertibleType(name, node);
  return computed<Shape<ScalarOf<N>, N::Shape::rows, N::Shape::cols>>(node.rows(), node.cols(), [=](const Operand& to) {
    requireUnchanged(node, {to.rows, to.cols});
    function(to, direct(node).operand(), arguments...);
  });
}

}  // namespace lazuli::detail
