#include "lazuli/core/checks.hpp"

#include <string>

#include "support/numbers.hpp"

namespace lazuli::detail {

void throwMismatch(const char* operation, Index rows, Index cols, Index otherRows, Index otherCols) {
  throw ShapeError(operation + (": shapes " + shapeText(rows, cols)) + " and " + shapeText(otherRows, otherCols) +
                   " do not fit");
}

void throwBadShape(const char* operation, const char* needs, Index rows, Index cols) {
  throw ShapeError(std::string(operation) + ": needs " + needs + ", but the shape is " + shapeText(rows, cols));
}

void throwOutside(const char* operation, Index row, Index col, Index partRows, Index partCols, Index rows, Index cols) {
  throw ShapeError(operation + (": " + shapeText(partRows, partCols)) + " at (" + std::to_string(row) + ", " +
                   std::to_string(col) + ") is not inside " + shapeText(rows, cols));
}

}  // namespace lazuli::detail
