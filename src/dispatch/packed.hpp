#pragma once

#include "backend/backend.hpp"
#include "memory/counters.hpp"

namespace lazuli::detail {

/// A view as BLAS can take it: itself if it `suits`, and otherwise a column-major copy that is not conjugated.
class Packed {
 public:
  /// With `filled` false, a copy starts with no value.
  Packed(Backend& backend, const View& view, bool suits, bool filled = true)
      : backend_(backend), original_(view), view_(view) {
    if (suits) return;
    room_ = Scratch(backend, view.bytes());
    view_ = View::columnMajor(room_.get(), view.type, view.rows, view.cols);
    if (filled) copy(view_, view);
  }

  const View& view() const { return view_; }

  void writeBack() const {
    if (room_.get() != nullptr) copy(original_, view_);
  }

 private:
  void copy(const View& to, const View& from) const {
    backend_.copy(to, from);
    countKernel(&backend_ == &hostBackend() ? Side::Host : Side::Device);
  }

  Backend& backend_;
  View original_;
  View view_;
  Scratch room_;
};

inline bool suitsBlas(const View& view) { return findBlasMatrix(view).has_value(); }
inline bool isPlainColumnMajor(const View& view) { return !view.conjugate && columnMajorLeading(view); }

/// For gemv, which takes any positive stride.
inline bool isPlainVector(const View& column) {
  return !column.conjugate && (column.rows == 1 || column.rowStride > 0);
}

/// For the matrix that trsm and trmm work in.
inline bool suitsInPlace(const View& view) { return view.cols == 1 ? isPlainColumnMajor(view) : suitsBlas(view); }

/// For the triangle that meets such a matrix.
inline bool suitsAsTriangle(const View& matrix, const View& b) {
  return suitsBlas(columnMajorLeading(b) ? matrix : matrix.transposed());
}

}  // namespace lazuli::detail
