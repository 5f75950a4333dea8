#pragma once

#include <Eigen/Core>

#include "lazuli/core/config.hpp"
#include "lazuli/expr/op_table.hpp"
#include "lazuli/expr/program.hpp"
#include "lazuli/portable/math.hpp"

// A type for each line of the operation table.

namespace lazuli_portable {

template <class X, class Y>
auto smaller(const Eigen::ArrayBase<X>& x, const Eigen::ArrayBase<Y>& y) {
  return x.min(y);
}

template <class X, class Y>
auto larger(const Eigen::ArrayBase<X>& x, const Eigen::ArrayBase<Y>& y) {
  return x.max(y);
}

namespace ops {

enum class HostForm : bool { Scalar, Vector };

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names
#define LAZULI_PARAMETERS_1 const auto& x
#define LAZULI_PARAMETERS_2 const auto &x, const auto &y
#define LAZULI_PARAMETERS_3 const auto &x, const auto &y, const auto &z
#define LAZULI_OPERATOR(Name, operands, Domain, form, additions, body)             \
  struct Name {                                                                    \
    static constexpr lazuli::detail::Op op = lazuli::detail::Op::Name;             \
    static constexpr int cost = additions;                                         \
    static constexpr bool vectorised = HostForm::form == HostForm::Vector;         \
    template <class T>                                                             \
    static constexpr bool accepts = Domain<T>;                                     \
    LAZULI_INLINE static auto apply(LAZULI_PARAMETERS_##operands) { return body; } \
  };
#define LAZULI_FUNCTION(Name, name, ...) LAZULI_OPERATOR(Name, 1, __VA_ARGS__)
// NOLINTEND(bugprone-macro-parentheses)

LAZULI_ARRAY_FUNCTIONS(LAZULI_FUNCTION)
LAZULI_OPERATORS(LAZULI_OPERATOR)

#undef LAZULI_FUNCTION
#undef LAZULI_OPERATOR
#undef LAZULI_PARAMETERS_3
#undef LAZULI_PARAMETERS_2
#undef LAZULI_PARAMETERS_1

}  // namespace ops
}  // namespace lazuli_portable

namespace lazuli::detail {
namespace ops = lazuli_portable::ops;  // NOLINT(misc-unused-alias-decls)
}
