#pragma once

#include <type_traits>

#include "lazuli/core/array_base.hpp"
#include "lazuli/core/matrix_base.hpp"

namespace lazuli {
namespace detail {

template <class Derived>
using BaseFor = std::conditional_t<Traits<Derived>::isArray, ArrayBase<Derived>, MatrixBase<Derived>>;

}  // namespace detail

/// The type of every expression and view. It is live: each use reads its operands as they are then. It owns the
/// temporaries that it was made from. Copying it copies the expression; assigning to it assigns to the elements.
template <class Node, bool IsArray, bool Writable>
class Expr : public detail::BaseFor<Expr<Node, IsArray, Writable>> {
  using Base = detail::BaseFor<Expr>;

 public:
  LAZULI_INLINE explicit Expr(const Node& node) : node_(node) {}
  Expr(const Expr&) = default;
  ~Expr() = default;

  using Base::operator=;
  LAZULI_INLINE Expr& operator=(const Expr& source) {
    assignNode(source.node_);
    return *this;
  }

  /// A view keeps its shape; this only checks it, for generic code.
  void resize(auto... sizes) const {
    const detail::Position wanted = Base::shape(static_cast<Index>(sizes)...);
    if (wanted.row != this->rows() || wanted.col != this->cols()) {
      detail::throwMismatch("resize of a view", this->rows(), this->cols(), wanted.row, wanted.col);
    }
  }

  /// @cond internal
  LAZULI_INLINE const Node& node() const { return node_; }

  template <class Source>
  LAZULI_INLINE Expr& assignNode(const Source& source) {
    static_assert(Writable, "lazuli: this expression cannot be assigned to");
    detail::assign(node_, source);
    return *this;
  }
  /// @endcond

 protected:
  Node node_;
};

}  // namespace lazuli
