#pragma once

#include <cstdint>
#include <exception>
#include <type_traits>

#include "lazuli/core/checks.hpp"
#include "lazuli/core/operand.hpp"
#include "lazuli/runtime/placement.hpp"

namespace lazuli {

/// What a view's holder will do with the elements.
enum class Access : std::uint8_t {
  Read,       ///< Only read them.
  Write,      ///< Read and change them.
  Overwrite,  ///< Set every one before reading it, so that none need be moved.
};

namespace detail {

class Lease;

struct OpenView {
  Lease* lease;
  void* data;
  Index rowStride;
  Index colStride;
  void* stream;
};

LAZULI_API OpenView openView(const Operand& operand, Side side, Access access);
LAZULI_API void closeView(Lease* lease, bool mayThrow);

}  // namespace detail

/// A matrix's memory on one side, which stays there and current while this object lives. It is made by `hostView()`
/// and `deviceView()`. Element (i, j) is `data()[i * rowStride() + j * colStride()]`.
template <class T, Side side>
class ScopedView {
 public:
  ScopedView(const detail::Operand& operand, Access access)
      : open_(detail::openView(operand, side, access)), rows_(operand.rows), cols_(operand.cols) {}

  /// A writable device view of a Map, or of a matrix whose data() was taken, is copied back here, which may throw.
  ~ScopedView() noexcept(false) { detail::closeView(open_.lease, std::uncaught_exceptions() == 0); }

  ScopedView(const ScopedView&) = delete;
  ScopedView& operator=(const ScopedView&) = delete;

  T* data() const { return static_cast<T*>(open_.data); }
  Index rows() const { return rows_; }
  Index cols() const { return cols_; }
  Index size() const { return rows_ * cols_; }
  Index rowStride() const { return open_.rowStride; }
  Index colStride() const { return open_.colStride; }

  T& operator()(Index row, Index col) const
    requires(side == Side::Host)
  {
    detail::checkElement(*this, row, col);
    return data()[row * rowStride() + col * colStride()];
  }

  /// The cudaStream_t on which work that uses this memory must be queued.
  void* stream() const
    requires(side == Side::Device)
  {
    return open_.stream;
  }

 private:
  detail::OpenView open_;
  Index rows_;
  Index cols_;
};

}  // namespace lazuli
