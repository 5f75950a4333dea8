#pragma once

#include <mutex>
#include <optional>
#include <vector>

#include "lazuli/core/operand.hpp"
#include "lazuli/core/pattern.hpp"
#include "memory/host_pages.hpp"
#include "memory/residency_state.hpp"

namespace lazuli::detail {

/// An operand as a view of the buffer that starts at `memory`.
inline View viewOf(const Operand& operand, void* memory) {
  return {static_cast<std::byte*>(memory) + operand.offset * sizeOf(operand.type),
          operand.type,
          operand.rows,
          operand.cols,
          operand.rowStride,
          operand.colStride,
          operand.conjugate};
}

/// The same, once a gate has said that the operand is on the host.
inline View hostViewOf(const Operand& operand) {
  return viewOf(operand, operand.storage != nullptr ? operand.storage->host() : operand.unmanaged);
}

/// All of a storage: its two buffers, and the one state machine that makes every transfer between them.
class Residency final : public Storage {
 public:
  /// What `acquire` decided, for `commit` and `release`.
  struct Grant {
    Route route;
    bool heldNothingHere;  ///< An overwrite took this side without filling it.
    bool otherWasValid;
  };

  /// A small host buffer follows this object in its allocation.
  Residency(Index bytes, std::byte* smallBuffer);
  ~Residency();

  static Residency& of(Storage& storage) { return static_cast<Residency&>(storage); }

  /// A copy, which other threads may soon outdate.
  ResidencyState state();
  void addDebt(Side side, double seconds);

  /// Makes the storage ready for the request: on its side, or for Route::Stage on the other.
  Grant acquire(const Request& request, const Operand& window);
  /// Brings every current copy up to date with what was written to `written`, a view on the request's side.
  void commit(const Request& request, const Grant& grant, const Operand& window, const View& written);
  void release(const Request& request, const Grant& grant, const Operand& window, bool committed) noexcept;

  /// Good once a lease has made that side ready.
  void* buffer(Side side) const { return side == Side::Host ? host_ : device_; }

  /// Makes `whole` a pattern, to be written when a side needs it. False if someone is watching the memory.
  bool defer(const Operand& whole, const Pattern& pattern);

  void openForReferences();
  bool claimBlank();
  void setExposed(bool exposed);

 private:
  struct Deferred {
    Pattern pattern;
    View layout;
  };

  bool isSmall() const { return state_.bytes < HostPages::leastBytes; }
  Grant acquireLocked(const Request& request);
  void allocate(Side side);
  void makeValid(Side side);
  void noticeStaleWrites();
  void publish();

  std::mutex mutex_;
  ResidencyState state_;
  HostPages pages_;
  void* device_ = nullptr;
  std::unique_ptr<Deferred> deferred_;

  /// References have been handed out, and may be used later than was promised. A large buffer's pages are then
  /// protected while such a use would go wrong. A small one stays current on the host, and is compared with
  /// `uploaded_` before the device's copy is trusted.
  bool referenced_ = false;
  std::vector<std::byte> uploaded_;
};

}  // namespace lazuli::detail
