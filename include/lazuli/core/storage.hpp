#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "lazuli/core/config.hpp"
#include "lazuli/core/scalar.hpp"

namespace lazuli::detail {

/// The most elements that a statement on this thread may have and still run at once, unplaced, on the host.
/// It is 0 while every statement must reach the compiled library, and negative until the settings are read.
LAZULI_API extern __thread Index inlineLimit __attribute__((tls_model("initial-exec")));

LAZULI_API Index readInlineLimit() noexcept;

LAZULI_INLINE bool withinInlineLimit(Index elements) {
  return elements <= inlineLimit || (inlineLimit < 0 && elements <= readInlineLimit());
}

/// Tells live threads apart.
using ThreadTag = std::uintptr_t;
inline constexpr ThreadTag noThread = 0;
inline constexpr ThreadTag everyThread = 1;
LAZULI_INLINE ThreadTag thisThread() { return reinterpret_cast<ThreadTag>(&inlineLimit); }

/// The elements of one dynamic matrix, on the host, the device or both. This is the part that inline code sees: gates
/// that say when the host copy can be used with no call into the library, which opens and closes them.
class LAZULI_API Storage {
 public:
  /// Null for an empty shape. Throws ShapeError for a negative one, and MemoryError for one that cannot be addressed.
  static Storage* create(Index rows, Index cols, Index elementBytes);

  Storage(const Storage&) = delete;
  Storage& operator=(const Storage&) = delete;

  void retain() noexcept { owners_.fetch_add(1, std::memory_order_relaxed); }
  void release() noexcept {
    if (owners_.load(std::memory_order_acquire) == 1 || owners_.fetch_sub(1, std::memory_order_acq_rel) == 1) destroy();
  }

  bool readable() const { return hostValid_.load(std::memory_order_acquire); }
  bool writable() const { return isOpen(writeGate_); }

  /// The host copy, once a gate has said that it may be used.
  std::byte* host() const { return host_; }

  /// The host copy, for references that last until the next statement.
  LAZULI_INLINE std::byte* reference() {
    if (!isOpen(referenceGate_)) [[unlikely]] {
      openForReferences();
    }
    return host_;
  }

  /// Makes a storage that holds nothing yet writable on the host. False if it holds something.
  bool claimBlank();

  /// The host copy, which rules from now until `unexpose`.
  std::byte* expose() {
    if (!exposed_.load(std::memory_order_acquire)) setExposed(true);
    return host_;
  }
  void unexpose() { setExposed(false); }

 protected:
  Storage() = default;
  ~Storage() = default;

  std::byte* host_ = nullptr;
  std::atomic<ThreadTag> writeGate_{noThread};
  std::atomic<ThreadTag> referenceGate_{noThread};
  std::atomic<bool> hostValid_{false};

 private:
  LAZULI_INLINE static bool isOpen(const std::atomic<ThreadTag>& gate) {
    const ThreadTag tag = gate.load(std::memory_order_acquire);
    return __builtin_expect(static_cast<long>(tag == thisThread()), 1) != 0 || tag == everyThread;
  }

  __attribute__((cold)) void openForReferences();
  void setExposed(bool exposed);
  void destroy() noexcept;

  std::atomic<bool> exposed_{false};
  std::atomic<int> owners_{1};
};

/// Keeps a storage alive. Copies share it.
class StorageOwner {
 public:
  StorageOwner() = default;
  StorageOwner(Index rows, Index cols, Index elementBytes) : storage_(Storage::create(rows, cols, elementBytes)) {}
  LAZULI_INLINE StorageOwner(const StorageOwner& other) : storage_(other.storage_) {
    if (storage_ != nullptr) storage_->retain();
  }
  StorageOwner(StorageOwner&& other) noexcept : storage_(std::exchange(other.storage_, nullptr)) {}
  StorageOwner& operator=(StorageOwner other) noexcept {
    std::swap(storage_, other.storage_);
    return *this;
  }
  LAZULI_INLINE ~StorageOwner() {
    if (storage_ != nullptr) storage_->release();
  }

  Storage* get() const { return storage_; }

 private:
  Storage* storage_ = nullptr;
};

}  // namespace lazuli::detail
