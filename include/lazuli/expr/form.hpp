#pragma once

#include <Eigen/Core>
#include <array>
#include <type_traits>
#include <utility>

#include "lazuli/core/operand.hpp"
#include "lazuli/expr/ops.hpp"
#include "lazuli/expr/program.hpp"

// A form is an element-wise tree with its operands taken out: a type with no data. Statements that differ only in
// where their leaves lie share one form, and so one host loop and one GPU kernel. Each form has
//   value<at>(inputs, position)           one element
//   array<at, Size>(inputs, position, n)  an Eigen array of n elements down a column, if it is `vectorised`
//   describe(nodes)                       its program
// where `at` counts the inputs that come before it.

namespace lazuli::detail {

template <class T, int Size = Eigen::Dynamic>
using EigenRun = Eigen::Array<T, Size, 1>;

template <class T>
struct LeafForm {
  using Scalar = T;
  static constexpr Counts counts{.nodes = 1, .leaves = 1};
  static constexpr bool vectorised = !std::is_same_v<T, bool>;

  template <Counts at, class Inputs>
  LAZULI_INLINE static T value(const Inputs& inputs, Position p) {
    return *inputs.template element<T>(at.leaves, p);
  }
  template <Counts at, int Size, class Inputs>
  LAZULI_INLINE static auto array(const Inputs& inputs, Position p, Index n) {
    return Eigen::Map<const EigenRun<T, Size>>(inputs.template element<T>(at.leaves, p), n);
  }
  static constexpr void describe(Node*& next) { *next++ = {Op::Leaf, scalarTypeOf<T>()}; }
};

template <class T>
struct ConstantForm {
  using Scalar = T;
  static constexpr Counts counts{.nodes = 1, .scalars = 1};
  static constexpr bool vectorised = LeafForm<T>::vectorised;

  template <Counts at, class Inputs>
  LAZULI_INLINE static T value(const Inputs& inputs, Position /*p*/) {
    return inputs.scalars[at.scalars].template as<T>();
  }
  template <Counts at, int Size, class Inputs>
  LAZULI_INLINE static auto array(const Inputs& inputs, Position p, Index n) {
    return EigenRun<T, Size>::Constant(n, value<at>(inputs, p));
  }
  static constexpr void describe(Node*& next) { *next++ = {Op::Constant, scalarTypeOf<T>()}; }
};

struct OffsetForm : LeafForm<Index> {
  static constexpr bool vectorised = false;

  template <Counts at, class Inputs>
  LAZULI_INLINE static Index value(const Inputs& inputs, Position p) {
    if constexpr (Inputs::gathered) {
      return LeafForm::value<at>(inputs, p);
    } else {
      return p.row - p.col;
    }
  }
  static constexpr void describe(Node*& next) { *next++ = {Op::Offset, ScalarType::Int64}; }
};

template <MapKind kind, class Inner>
struct MappedForm {
  using Scalar = typename Inner::Scalar;
  static constexpr Counts own{.nodes = 2, .maps = 1, .cost = kind == MapKind::Affine ? 1 : 8};
  static constexpr Counts counts = own + Inner::counts;
  static constexpr bool vectorised = Inner::vectorised;

  template <Counts at, class Inputs>
  LAZULI_INLINE static Scalar value(const Inputs& inputs, Position p) {
    if constexpr (!Inputs::gathered) {
      const IndexMap& map = inputs.maps[at.maps];
      p = lazuli_portable::divided<kind>(map.window(p), map.extent);
    }
    return Inner::template value<at + own>(inputs, p);
  }
  template <Counts at, int Size, class Inputs>
  LAZULI_INLINE static auto array(const Inputs& inputs, Position p, Index n) {
    return Inner::template array<at + own, Size>(inputs, p, n);
  }
  static constexpr void describe(Node*& next) {
    *next++ = {Op::Enter, ScalarType::Int64};
    Inner::describe(next);
    *next++ = {Op::Leave, scalarTypeOf<Scalar>()};
  }
};

/// The inputs of the first `count` of several forms that stand side by side.
template <class... Forms>
constexpr Counts countsBefore(std::size_t count) {
  Counts total;
  std::size_t seen = 0;
  ((total = seen++ < count ? total + Forms::counts : total), ...);
  return total;
}

template <class Operation, class T, class Indices, class... Kids>
struct ApplyForm;

template <class Operation, class T, std::size_t... I, class... Kids>
struct ApplyForm<Operation, T, std::index_sequence<I...>, Kids...> {
  using Scalar = T;
  static constexpr Counts counts = (Counts{.nodes = 1, .cost = Operation::cost} + ... + Kids::counts);
  static constexpr bool vectorised =
      Operation::vectorised && ((Kids::vectorised && std::is_same_v<typename Kids::Scalar, T>) && ...);

  template <Counts at, class Inputs>
  LAZULI_INLINE static T value(const Inputs& inputs, Position p) {
    if constexpr (std::is_same_v<Operation, ops::Select>) {
      return choose<at, Kids...>(inputs, p);
    } else {
      return T(Operation::apply(Kids::template value<at + countsBefore<Kids...>(I)>(inputs, p)...));
    }
  }
  template <Counts at, int Size, class Inputs>
  LAZULI_INLINE static auto array(const Inputs& inputs, Position p, Index n) {
    return Operation::apply(Kids::template array<at + countsBefore<Kids...>(I), Size>(inputs, p, n)...);
  }
  static constexpr void describe(Node*& next) {
    (Kids::describe(next), ...);
    *next++ = {Operation::op, scalarTypeOf<T>()};
  }

 private:
  /// Leaves the other branch alone: it may be costly, or divide an integer by zero.
  template <Counts at, class If, class Then, class Else, class Inputs>
  LAZULI_INLINE static T choose(const Inputs& inputs, Position p) {
    return If::template value<at>(inputs, p) ? Then::template value<at + If::counts>(inputs, p)
                                             : Else::template value<at + If::counts + Then::counts>(inputs, p);
  }
};

template <class Form>
inline constexpr auto nodesOf = [] {
  std::array<Node, Form::counts.nodes> nodes{};
  Node* next = nodes.data();
  Form::describe(next);
  return nodes;
}();

template <class Form>
constexpr Program programOf() {
  return {nodesOf<Form>.data(), Form::counts};
}

}  // namespace lazuli::detail
