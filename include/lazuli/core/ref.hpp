#pragma once

#include <type_traits>
#include <utility>

#include "lazuli/core/map.hpp"

namespace lazuli {
namespace detail {

template <class Plain>
using DefaultRefStride = std::conditional_t<TraitsFor<Plain>::Shape::isVector, InnerStride<1>, OuterStride<>>;

template <class E, class Plain>
concept SameScalarAs = Expression<E> && std::is_same_v<typename TraitsFor<E>::Shape::Scalar, typename Plain::Scalar>;

/// Whether a node's elements lie in memory that outlives the node, or that it can share.
template <class N>
concept Referable = requires(const N& node) { node.template holding<typename N::Shape, false>(Operand{}); };

template <class S, class N>
LAZULI_INLINE Operand referredOperand(const N& node) {
  const Operand whole = orientedLike<S>(node).operand();
  checkedShape<S>("Ref", whole.rows, whole.cols);
  return whole;
}

}  // namespace detail

/// A parameter that takes any writable matrix, block or Map, with no template and no copy, wherever the elements are.
template <class Plain, int Alignment = Unaligned, class StrideType = detail::DefaultRefStride<Plain>>
class Ref : public detail::ViewOfPlain<Plain, detail::Backing::Either, false> {
  using Base = detail::ViewOfPlain<Plain, detail::Backing::Either, false>;

 public:
  template <detail::SameScalarAs<Plain> E>
    requires(detail::writableAs<E> && detail::Referable<detail::NodeOf<E>>)
  LAZULI_INLINE Ref(E&& source)  // NOLINT(bugprone-forwarding-reference-overload): it does for a Ref what a copy does
      : Base(
            {detail::referredOperand<typename detail::TraitsFor<Plain>::Shape>(detail::nodeOf(std::forward<E>(source))),
             {}}) {}

  using Base::operator=;
};

/// The read-only form takes any expression. It evaluates one that is not in memory with the strides that it promises.
template <class Plain, int Alignment, class StrideType>
class Ref<const Plain, Alignment, StrideType>
    : public detail::ViewOfPlain<const Plain, detail::Backing::Either, false, detail::StorageOwner> {
  using Base = detail::ViewOfPlain<const Plain, detail::Backing::Either, false, detail::StorageOwner>;
  using S = typename detail::TraitsFor<Plain>::Shape;

 public:
  template <detail::SameScalarAs<Plain> E>
  LAZULI_INLINE Ref(E&& source) : Base({}) {  // NOLINT(bugprone-forwarding-reference-overload)
    const auto& node = detail::nodeOf(std::forward<E>(source));
    if constexpr (detail::Referable<detail::NodeOf<E>>) {
      if (refer(node)) return;
    }
    if constexpr (S::isFixed) {
      refer(copy_.assignNode(node).node());
    } else {
      refer(Plain::of(node).node());
    }
  }

 private:
  template <class N>
  LAZULI_INLINE bool refer(const N& node) {
    this->node_.elements = detail::referredOperand<S>(node);
    if constexpr (requires { node.owner.get(); }) this->node_.owner = node.owner;
    const bool innerFits =
        StrideType::InnerStrideAtCompileTime == Dynamic || this->innerSize() <= 1 || this->innerStride() == 1;
    const bool outerFits =
        StrideType::OuterStrideAtCompileTime != 0 || this->outerSize() <= 1 || this->outerStride() == this->innerSize();
    return innerFits && outerFits;
  }

  [[no_unique_address]] std::conditional_t<S::isFixed, Plain, detail::NotOwned> copy_;
};

}  // namespace lazuli
