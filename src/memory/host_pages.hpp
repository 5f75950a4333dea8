#pragma once

#include <cstddef>
#include <cstdint>

#include "backend/backend.hpp"

namespace lazuli::detail {

enum class Protection : std::uint8_t { ReadWrite, ReadOnly, NoAccess };

/// A host buffer on pages of its own, so that a stale reference into it can be made to fault.
class HostPages {
 public:
  /// Smaller buffers would waste too much of their pages.
  static constexpr Index leastBytes = 8192;

  HostPages() = default;
  ~HostPages();
  HostPages(const HostPages&) = delete;
  HostPages& operator=(const HostPages&) = delete;

  std::byte* allocate(Index bytes);

  /// Throws MemoryError if the system has no mappings left to do it with.
  void protect(Protection protection);

  /// Makes the pages under a view writable, or with false, gives them the buffer's protection again.
  void lift(const View& view, bool lifted);

 private:
  Scratch memory_;
  std::byte* first_ = nullptr;
  Index bytes_ = 0;
  Protection protection_ = Protection::ReadWrite;
};

}  // namespace lazuli::detail
