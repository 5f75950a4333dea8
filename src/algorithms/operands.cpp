#include "algorithms/operands.hpp"

#include <algorithm>
#include <array>
#include <numeric>

namespace lazuli::detail {

void fillWith(const Operand& to, double value) {
  const ScalarSlot slot = withFieldType(to.type, [&]<class T>() { return ScalarSlot::of(scalarFrom<T>(value)); });
  fillOperand(to, {Pattern::Kind::Constant, slot, {}});
}

void multiplyInto(const Operand& to, const Operand& a, const Operand& b, Number alpha, Number beta) {
  if (to.size() == 0) return;
  constexpr auto general = Factor::Structure::General;
  multiplyChain(to, alpha, std::array{Factor{a, general, {}}, Factor{b, general, {}}}, beta);
}

void multiplyByTriangle(const Operand& x, const Operand& matrix, Triangle triangle) {
  using Structure = Factor::Structure;
  multiplyChain(x, 1, std::array{Factor{matrix, Structure::Triangular, triangle}, Factor{x, Structure::General, {}}},
                0);
}

void divideByTriangle(const Operand& x, const Operand& matrix, Triangle triangle) {
  solveTriangular(x, cornerOf(matrix, x.rows, x.rows), triangle, x);
}

std::vector<Number> readNumbers(const Operand& from) {
  return withFieldType(from.type, [&]<class T>() {
    std::vector<T> elements(asSize(from.size()));
    readElements(from, elements.data());
    return std::vector<Number>(elements.begin(), elements.end());
  });
}

void writeNumbers(const Operand& to, std::span<const Number> numbers) {
  withFieldType(to.type, [&]<class T>() {
    std::vector<T> elements(numbers.size());
    std::ranges::transform(numbers, elements.begin(), scalarFrom<T>);
    writeElements(to, elements.data());
  });
}

void multiplyRows(const Operand& x, std::span<const Number> factors) {
  if (x.size() == 0) return;
  const Local column(x.type, x.rows, 1);
  writeNumbers(column, factors);
  scaleRows(x, column, x);
}

Order identityOrder(Index size) {
  Order order(asSize(size));
  std::iota(order.begin(), order.end(), 0);
  return order;
}

Order inverseOf(const Order& order) {
  Order inverse(order.size());
  for (Index i = 0; i < std::ssize(order); ++i) inverse[asSize(order[asSize(i)])] = i;
  return inverse;
}

Order readOrder(const Operand& column) {
  Order order = identityOrder(column.rows);
  readElements(column, order.data());
  return order;
}

void gatherInto(const Operand& to, const Operand& from, const Order& rows, const Order& cols) {
  if (rows.empty() && cols.empty()) return copyOperand(to, from);
  const auto listOf = [](const Order& order, Index extent) {
    return makeIndexList(std::ssize(order), extent, [&](Index* list) { std::ranges::copy(order, list); });
  };
  const auto operandOf = [](const StorageOwner& list, Index count) {
    return Operand{list.get(), nullptr, 0, count, 1, 1, count, ScalarType::Int64};
  };
  const StorageOwner rowList = listOf(rows, from.rows);
  const StorageOwner colList = listOf(cols, from.cols);
  gatherOperand(to, from, {operandOf(rowList, std::ssize(rows)), operandOf(colList, std::ssize(cols))});
}

}  // namespace lazuli::detail
