#pragma once

#include <exception>

#include "lazuli/core/expression.hpp"
#include "lazuli/expr/elements.hpp"

namespace lazuli {

/// Fills a matrix row after row from `A << 1, 2, B, ...`. Too many or too few elements are a ShapeError.
template <class Derived>
class CommaInitializer {
 public:
  template <class First>
  LAZULI_INLINE CommaInitializer(Derived& target, const First& first) : target_(target) {
    operator,(first);
  }

  CommaInitializer(const CommaInitializer&) = delete;
  CommaInitializer& operator=(const CommaInitializer&) = delete;

  LAZULI_INLINE ~CommaInitializer() noexcept(false) {
    if (!isFull() && std::uncaught_exceptions() == 0) finished();
  }

  LAZULI_INLINE CommaInitializer& operator,(const typename Derived::Scalar& value) {
    const detail::Position at = place(1, 1);
    detail::setValueAt(target_.node(), at, value);
    return *this;
  }

  template <detail::Expression E>
  CommaInitializer& operator,(const E& expression) {
    const auto& part = detail::orientedLike<typename detail::Traits<Derived>::Shape>(detail::nodeOf(expression));
    using Known = typename std::remove_cvref_t<decltype(part)>::Shape;
    const detail::Position at = place(part.rows(), part.cols());
    detail::assign(detail::block<Known::rows, Known::cols>(target_.node(), at.row, at.col, part.rows(), part.cols()),
                   part);
    return *this;
  }

  /// The matrix, for use in the same statement.
  Derived& finished() {
    if (!isFull()) detail::throwBadShape("<<", "more elements to fill the matrix", target_.rows(), target_.cols());
    return target_;
  }

 private:
  LAZULI_INLINE bool isFull() const {
    return target_.size() == 0 || (row_ + height_ == target_.rows() && col_ == target_.cols());
  }

  LAZULI_INLINE detail::Position place(Index rows, Index cols) {
    if (col_ == target_.cols() && (cols != 0 || rows != height_)) {
      row_ += height_;
      col_ = 0;
    }
    if (col_ == 0) height_ = rows;
    if (rows != height_) detail::throwMismatch("<< of blocks side by side", height_, col_, rows, cols);
    detail::requireInside("<<", row_, col_, rows, cols, target_.rows(), target_.cols());
    col_ += cols;
    return {row_, col_ - cols};
  }

  Derived& target_;
  Index row_ = 0;
  Index col_ = 0;
  Index height_ = 0;  ///< Of the row of blocks being filled.
};

}  // namespace lazuli
