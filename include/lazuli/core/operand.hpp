#pragma once

#include <cstddef>

#include "lazuli/core/config.hpp"
#include "lazuli/core/scalar.hpp"
#include "lazuli/core/storage.hpp"
#include "lazuli/portable/index_map.hpp"

namespace lazuli::detail {

using lazuli_portable::IndexMap;
using lazuli_portable::MapKind;
using lazuli_portable::Position;
using lazuli_portable::Window;

/// A strided part of a storage, or of host memory that the library does not manage. It owns nothing.
struct Operand {
  Storage* storage;
  std::byte* unmanaged;  ///< Where there is no storage: a Map's or a fixed-size matrix's memory.
  Index offset;          ///< Of element (0, 0). It counts elements, as the strides do.
  Index rows;
  Index cols;
  Index rowStride;
  Index colStride;
  ScalarType type;
  bool conjugate = false;

  template <class T>
  static Operand columnMajor(const T* elements, Index rows, Index cols) {
    auto* bytes = reinterpret_cast<std::byte*>(const_cast<T*>(elements));
    return {nullptr, bytes, 0, rows, cols, 1, rows, scalarTypeOf<T>()};
  }

  LAZULI_INLINE Index size() const { return rows * cols; }
  LAZULI_INLINE Index offsetOf(Position p) const { return offset + p.row * rowStride + p.col * colStride; }

  LAZULI_INLINE Operand transposed() const {
    return {storage, unmanaged, offset, cols, rows, colStride, rowStride, type, conjugate};
  }

  LAZULI_INLINE Operand through(const Window& w) const {
    const Index down = w.down.row * rowStride + w.down.col * colStride;
    const Index across = w.across.row * rowStride + w.across.col * colStride;
    return {storage, unmanaged, offsetOf(w.origin), w.rows, w.cols, down, across, type, conjugate};
  }

  LAZULI_INLINE bool readable() const { return storage == nullptr || storage->readable(); }
  LAZULI_INLINE bool writable() const { return storage == nullptr || storage->writable() || storage->claimBlank(); }

  /// Element (0, 0) on the host, once `readable` or `writable` has said that it is there.
  LAZULI_INLINE std::byte* host() const {
    return (storage != nullptr ? storage->host() : unmanaged) + offset * sizeOf(type);
  }

  /// Whether the elements are one gapless run, column after column.
  LAZULI_INLINE bool isFlat() const { return rowStride == 1 && (colStride == rows || cols == 1); }

  /// Whether every (i, j) of the two is the same element.
  LAZULI_INLINE bool coincides(const Operand& other) const {
    return storage == other.storage && unmanaged == other.unmanaged && offset == other.offset && type == other.type &&
           rows == other.rows && cols == other.cols && (rowStride == other.rowStride || rows == 1) &&
           (colStride == other.colStride || cols == 1);
  }
};

LAZULI_API bool elementsOverlap(const Operand& a, const Operand& b);

/// False only if the two share no element.
LAZULI_INLINE bool overlap(const Operand& a, const Operand& b) {
  if (a.storage != b.storage && a.storage != nullptr && b.storage != nullptr) return false;
  return elementsOverlap(Operand(a), Operand(b));  // copies, so that the common case can stay in registers
}

/// Reads or writes a small operand from wherever it is, as a column-major array on the host.
LAZULI_API void readElements(const Operand& from, void* to);
LAZULI_API void writeElements(const Operand& to, const void* from);

}  // namespace lazuli::detail
