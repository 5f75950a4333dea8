#pragma once

#include <type_traits>
#include <utility>

#include "lazuli/expr/assign.hpp"

namespace lazuli::detail {

template <class Function, class Indices, class... Nodes>
struct UserFunction;

template <class Function, class... Nodes>
auto userFunction(const Function& function, const Nodes&... nodes) {
  UserFunction<std::decay_t<const Function&>, std::index_sequence_for<Nodes...>, Nodes...> result{{{nodes}...},
                                                                                                  function};
  result.check("binaryExpr");
  return result;
}

/// A user's function of each element. It runs on the host, on the calling thread and in storage order, since it may
/// have state.
template <class Function, std::size_t... I, class... Nodes>
struct UserFunction<Function, std::index_sequence<I...>, Nodes...> : Kids<std::index_sequence<I...>, Nodes...> {
  using T = std::remove_cvref_t<std::invoke_result_t<const Function&, ScalarOf<Nodes>...>>;
  static_assert(SupportedScalar<T>, "lazuli: a function of elements must return one of the supported scalar types");
  using Shape = typename UserFunction::template ShapeOf<T>;
  static constexpr Facts facts = Facts::ofComputed();

  Function function;

  template <class P>
    requires(P::kind == PartKind::Block || P::kind == PartKind::Diagonal)
  auto through(const P& part) const {
    return userFunction(function, detail::through(kid<I>(*this), part)...);
  }

  void evalTo(const Operand& to) const {
    this->check("binaryExpr");
    run(Shape::rowMajor ? to.transposed() : to, fusable(kid<I>(*this))...);
  }

 private:
  template <class... Fused>
  void run(const Operand& to, const Fused&... nodes) const {
    constexpr Counts counts = (FormOf<Fused>::counts + ...);
    const Arguments<counts.leaves, counts.scalars, counts.maps> arguments(traversal<Shape>(*this), nodes...);
    const auto write = [&](const Operand& target) {
      const auto loop = [&] {
        const StridedInputs inputs(arguments);
        storeEach<T>(target, [&](Position p) {
          return function(FormOf<Fused>::template value<countsBefore<FormOf<Fused>...>(I)>(inputs, p)...);
        });
      };
      const bool fixed = Shape::isTiny && ((Fused::facts.backing == Backing::Unmanaged) && ...);
      if (fixed || (withinInlineLimit(target.size()) && arguments.readable() && target.writable())) {
        loop();
      } else {
        runUserFunction(target, {arguments.leaves, static_cast<std::size_t>(counts.leaves)}, loop);
      }
    };
    if (Shape::isTiny || !arguments.disturbedBy(to)) return write(to);  // a tiny result is always a temporary
    const StorageOwner temporary(to.rows, to.cols, sizeof(T));
    const Operand result{temporary.get(), nullptr, 0, to.rows, to.cols, 1, to.rows, to.type};
    write(result);
    copyOperand(to, result);
  }
};

}  // namespace lazuli::detail
