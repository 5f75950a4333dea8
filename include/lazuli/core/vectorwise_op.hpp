#pragma once

#include <utility>

#include "lazuli/core/expr.hpp"

namespace lazuli {

/// What `colwise()` and `rowwise()` give: each member acts on every column, or on every row.
template <class Node, bool IsArray, bool Writable, detail::Reduce each>
class VectorwiseOp {
  static constexpr bool ofColumns = each == detail::Reduce::EachColumn;

 public:
  explicit VectorwiseOp(const Node& node) : node_(node) {}
  VectorwiseOp(const VectorwiseOp&) = default;
  VectorwiseOp& operator=(const VectorwiseOp&) = delete;
  ~VectorwiseOp() = default;

  auto sum() const { return reduced<detail::Sum>(node_); }
  auto prod() const { return reduced<detail::Prod>(node_); }
  auto mean() const { return reduced<detail::Mean>(node_); }
  auto norm() const { return reduced<detail::Norm>(node_); }
  auto stableNorm() const { return norm(); }
  auto squaredNorm() const { return reduced<detail::Sum>(detail::cwise<detail::ops::Abs2>(node_)); }
  auto minCoeff() const { return reduced<detail::Smallest>(node_); }
  auto maxCoeff() const { return reduced<detail::Largest>(node_); }
  auto all() const { return reduced<detail::Smallest>(detail::asTruths(node_)); }
  auto any() const { return reduced<detail::Largest>(detail::asTruths(node_)); }
  auto count() const { return reduced<detail::Sum>(detail::cast<Index>(detail::asTruths(node_))); }

  /// The Index of each smallest or largest element: the first of equals, or of NaNs.
  auto argMin() const { return reduced<detail::IndexOfSmallest>(node_); }
  auto argMax() const { return reduced<detail::IndexOfLargest>(node_); }

  template <int P>
  auto lpNorm() const {
    static_assert(P == 1 || P == 2 || P == Infinity, "lazuli: the norm of each row or column is 1, 2 or Infinity");
    if constexpr (P == 2) {
      return norm();
    } else if constexpr (P == 1) {
      return reduced<detail::Sum>(detail::cwise<detail::ops::Abs>(node_));
    } else {
      return reduced<detail::Largest>(detail::cwise<detail::ops::Abs>(node_));
    }
  }

  auto reverse() const { return detail::wrap<IsArray, Writable>(detail::reversed<ofColumns, !ofColumns>(node_)); }
  void reverseInPlace() const { set(reverse()); }

  auto replicate(Index times) const {
    return detail::wrap<IsArray>(
        detail::multiplied<detail::MapKind::Repeat, ofColumns ? Dynamic : 1, ofColumns ? 1 : Dynamic>(
            node_, ofColumns ? times : 1, ofColumns ? 1 : times));
  }

  auto normalized() const {
    using Across = VectorwiseOp<Node, true, false, ofColumns ? detail::Reduce::EachRow : detail::Reduce::EachColumn>;
    return detail::wrap<IsArray>((Across(node_) / norm()).node());
  }
  void normalize() const { set(normalized()); }

  // The other operand is a vector, which meets each column or each row.

  template <detail::Expression E>
  auto operator+(E&& vector) const {
    return with<detail::ops::Add>(std::forward<E>(vector));
  }
  template <detail::Expression E>
  auto operator-(E&& vector) const {
    return with<detail::ops::Subtract>(std::forward<E>(vector));
  }
  template <detail::Expression E>
  auto operator*(E&& vector) const {
    static_assert(IsArray, "lazuli: use array() to multiply each row or column by a vector");
    return with<detail::ops::Multiply>(std::forward<E>(vector));
  }
  template <detail::Expression E>
  auto operator/(E&& vector) const {
    static_assert(IsArray, "lazuli: use array() to divide each row or column by a vector");
    return with<detail::ops::Divide>(std::forward<E>(vector));
  }

  template <detail::Expression E>
  auto operator=(const E& vector) const {
    return set(detail::wrap<IsArray>(spread(detail::nodeOf(vector))));
  }
  auto operator+=(const detail::Expression auto& vector) const { return set(*this + vector); }
  auto operator-=(const detail::Expression auto& vector) const { return set(*this - vector); }
  auto operator*=(const detail::Expression auto& vector) const { return set(*this * vector); }
  auto operator/=(const detail::Expression auto& vector) const { return set(*this / vector); }

 private:
  template <template <class> class Reducer, class N>
  static auto reduced(const N& node) {
    return detail::wrap<IsArray>(detail::reduced<Reducer, each>(node));
  }

  template <class N>
  auto spread(const N& vector) const {
    if (vector.rows() * vector.cols() != (ofColumns ? node_.rows() : node_.cols())) {
      detail::throwMismatch(ofColumns ? "colwise" : "rowwise", node_.rows(), node_.cols(), vector.rows(),
                            vector.cols());
    }
    if constexpr (ofColumns) {
      return detail::asEveryColumn<Node::Shape::cols>(detail::asColumn(vector), node_.cols());
    } else {
      return detail::asEveryRow<Node::Shape::rows>(detail::asColumn(vector), node_.rows());
    }
  }

  template <class Operation, class E>
  auto with(E&& vector) const {
    return detail::wrap<IsArray>(detail::cwise<Operation>(node_, spread(detail::nodeOf(std::forward<E>(vector)))));
  }

  template <class E>
  auto set(const E& value) const {
    auto whole = detail::wrap<IsArray, Writable>(node_);
    whole.assignNode(value.node());
    return whole;
  }

  Node node_;
};

}  // namespace lazuli
