#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "lazuli/core/function_ref.hpp"
#include "lazuli/core/operand.hpp"
#include "lazuli/core/pattern.hpp"
#include "lazuli/core/triangle.hpp"
#include "lazuli/expr/program.hpp"

// The statements that the compiled library places and runs. Shapes have been checked. Any overlap of a source with
// the destination acts as if the source were copied first.

namespace lazuli::detail {

/// A program with its inputs. Leaves have the tree's shape, except under an index map.
struct Tree {
  Program program;
  const Operand* leaves;
  const ScalarSlot* scalars;
  const IndexMap* maps;
  Index rows;
  Index cols;
};

LAZULI_API void assignTree(const Operand& to, const Tree& tree, StoreTile store);

/// `to` is a row with a result for each column, a column with one for each row, or room for the one result.
LAZULI_API void reduceTree(const Operand& to, const Tree& tree, Reduce each, const Reduction& reduction);

LAZULI_API void copyOperand(const Operand& to, const Operand& from);

/// Calls `loop` with the operands in their own host memory. It must handle any overlap itself.
LAZULI_API void runUserFunction(const Operand& to, std::span<const Operand> sources, FunctionRef<void()> loop);

/// When `to` is a whole matrix, the work waits until one side needs the elements.
LAZULI_API void fillOperand(const Operand& to, const Pattern& pattern);

/// Row and column numbers as Int64 columns, all in range. One with no elements stands for every row or column.
struct Selection {
  Operand rows;
  Operand cols;
};

/// An Int64 column that `fill` writes on the host. Throws ShapeError unless every number is below `extent`.
LAZULI_API StorageOwner makeIndexList(Index count, Index extent, FunctionRef<void(Index*)> fill);

/// to(i, j) = from(rows[i], cols[j]).
LAZULI_API void gatherOperand(const Operand& to, const Operand& from, const Selection& selection);

/// to(rows[i], cols[j]) = from(i, j). Of equal numbers, the last wins.
LAZULI_API void scatterOperand(const Operand& to, const Operand& from, const Selection& selection);

/// One matrix of a product. All but General ones are square.
struct Factor {
  enum class Structure : std::uint8_t { General, Diagonal, Triangular, SelfAdjoint, Inverse };

  Operand operand;  ///< For Diagonal, a column.
  Structure structure;
  Triangle triangle;  ///< The part that is read, for Triangular and SelfAdjoint.

  Index rows() const { return operand.rows; }
  Index cols() const { return structure == Structure::General ? operand.cols : operand.rows; }
};

/// to = alpha * (the product of the factors, in the cheapest order) + beta * to. With beta = 0, `to` is not read.
LAZULI_API void multiplyChain(const Operand& to, Number alpha, std::span<const Factor> factors, Number beta);

/// One triangle of `to` += alpha * a * adjoint(a), for a real alpha.
LAZULI_API void updateRank(const Operand& to, Triangle triangle, double alpha, const Operand& a);

/// x = inverse(the triangle of `matrix`) * b.
LAZULI_API void solveTriangular(const Operand& x, const Operand& matrix, Triangle triangle, const Operand& b);

/// The lower triangle of a column-major `matrix` becomes its Cholesky factor. `status`, an Int32, becomes 0, or the
/// order of the first minor that is not positive definite.
LAZULI_API void factorCholesky(const Operand& matrix, const Operand& status);

/// Calls `statements` with this thread's steps described, one a line, in place of being run.
LAZULI_API std::string rehearse(FunctionRef<void()> statements);

}  // namespace lazuli::detail
