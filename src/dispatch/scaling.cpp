#include "dispatch/scaling.hpp"

#include <type_traits>

#include "backend/view.hpp"
#include "lazuli/expr/assign.hpp"

namespace lazuli::detail {
namespace {

template <class T, int Cols = Dynamic>
Strided<Shape<T, Dynamic, Cols>, Backing::Either> nodeFor(const Operand& operand) {
  return {operand, {}};
}

/// Assigns `make.template operator()<T>()`.
template <class Make>
void assignTo(const Operand& to, const Make& make) {
  withScalarType(to.type, [&]<class T>() {
    if constexpr (!std::is_same_v<T, bool>) assignThroughLibrary(to, make.template operator()<T>());
  });
}

template <class T>
auto scaled(Number scale, const Operand& operand) {
  const auto node = nodeFor<T>(operand);
  return cwise<ops::Multiply>(filledLike(node, scalarFrom<T>(scale)), node);
}

}  // namespace

void addScaled(const Operand& to, Number alpha, const Operand& x, Number beta) {
  if (beta == 0.0 && alpha == 1.0) return copyOperand(to, x);
  if (beta == 0.0) return assignTo(to, [&]<class T>() { return scaled<T>(alpha, x); });
  assignTo(to, [&]<class T>() { return cwise<ops::Add>(scaled<T>(alpha, x), scaled<T>(beta, to)); });
}

void scaleRows(const Operand& to, const Operand& column, const Operand& x) {
  assignTo(to, [&]<class T>() {
    return cwise<ops::Multiply>(asEveryColumn<Dynamic>(nodeFor<T, 1>(column), x.cols), nodeFor<T>(x));
  });
}

}  // namespace lazuli::detail
