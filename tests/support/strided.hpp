#pragma once

#include <array>
#include <cstdint>

#include "support/testing.hpp"

namespace lazuli::test {

enum class Layout : std::uint8_t { ColumnMajor, RowMajor, Block, RowMajorBlock, Spread, Reversed };
inline constexpr std::array allLayouts{Layout::ColumnMajor,   Layout::RowMajor, Layout::Block,
                                       Layout::RowMajorBlock, Layout::Spread,   Layout::Reversed};

/// Values laid out, at run time, inside a larger matrix. All layouts have one type, so a test compiles once for them.
template <class T>
class StridedMatrix {
 public:
  using View = Ref<MatrixX<T>, 0, Stride<Dynamic, Dynamic>>;

  StridedMatrix() = default;
  StridedMatrix(const Values& values, Layout layout) : rows_(values.rows), cols_(values.cols), layout_(layout) {
    const Placement host(Side::Host);
    const bool turned = layout == Layout::RowMajor || layout == Layout::RowMajorBlock;
    const auto room = [&](Index size) {
      return layout <= Layout::RowMajor ? size : (layout == Layout::Spread ? 2 * size : size) + 3;
    };
    all_ = MatrixX<T>::Constant(room(turned ? cols_ : rows_), room(turned ? rows_ : cols_), T(filler));
    view() = matrixOf<MatrixX<T>>(values);
  }

  View view() {
    switch (layout_) {
      case Layout::ColumnMajor: return all_;
      case Layout::RowMajor: return all_.transpose();
      case Layout::Block: return all_.block(1, 2, rows_, cols_);
      case Layout::RowMajorBlock: return all_.block(1, 2, cols_, rows_).transpose();
      case Layout::Spread: return all_(seqN(1, rows_, 2), seqN(1, cols_, 2));
      default: return all_.block(2, 1, rows_, cols_).reverse();
    }
  }

  bool surroundingsAreIntact() const {
    return (all_.toEigen().array() == T(filler)).count() == all_.size() - rows_ * cols_;
  }

 private:
  static constexpr float filler = 12345;

  Index rows_ = 0;
  Index cols_ = 0;
  Layout layout_ = Layout::ColumnMajor;
  MatrixX<T> all_;
};

}  // namespace lazuli::test
