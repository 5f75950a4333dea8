#pragma once

#include "backend/view.hpp"
#include "lazuli/core/operand.hpp"
#include "lazuli/expr/statements.hpp"

namespace lazuli::detail {

/// A gapless matrix of the library's own.
class Temporary {
 public:
  Temporary() = default;
  Temporary(ScalarType type, Index rows, Index cols)
      : owner_(rows, cols, sizeOf(type)), operand_{owner_.get(), nullptr, 0, rows, cols, 1, rows, type} {}

  /// Of the same shape and order as `like`.
  explicit Temporary(const Operand& like) : Temporary(like.type, like.rows, like.cols) {
    if (like.colStride == 1 && like.rowStride != 1) {
      operand_.rowStride = like.cols;
      operand_.colStride = 1;
    }
  }

  const Operand& operand() const { return operand_; }

 private:
  StorageOwner owner_;
  Operand operand_{};
};

inline void fillIdentity(const Operand& to) {
  const ScalarSlot one = withScalarType(to.type, []<class T>() { return ScalarSlot::of(T(1)); });
  fillOperand(to, {Pattern::Kind::Diagonal, {}, one});
}

/// Calls `write` on `to`, or on a temporary that is then copied there.
template <class Write>
void writeSafely(const Operand& to, bool disturbsSource, const Write& write) {
  if (!disturbsSource) return write(to);
  const Temporary result(to);
  write(result.operand());
  copyOperand(to, result.operand());
}

/// `operand`, or if it must be copied, a copy that `holder` keeps. A copy is never marked as conjugated.
inline Operand copiedIf(bool needed, const Operand& operand, Temporary& holder) {
  if (!needed) return operand;
  holder = Temporary(operand);
  copyOperand(holder.operand(), operand);
  return holder.operand();
}

}  // namespace lazuli::detail
