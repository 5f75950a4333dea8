#include "memory/host_pages.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <string>
#include <system_error>

#include "support/numbers.hpp"

namespace lazuli::detail {
namespace {

constexpr Index hugePageBytes = Index{2} << 20;

Index pageBytes() {
  static const Index bytes = sysconf(_SC_PAGESIZE);
  return bytes;
}

void setProtection(std::byte* first, Index bytes, Protection protection) {
  const int readable = protection == Protection::NoAccess ? PROT_NONE : PROT_READ;
  if (mprotect(first, asSize(bytes), protection == Protection::ReadWrite ? PROT_READ | PROT_WRITE : readable) != 0) {
    throw MemoryError("protecting a matrix's host copy: " + std::generic_category().message(errno));
  }
}

}  // namespace

HostPages::~HostPages() {
  if (protection_ != Protection::ReadWrite) mprotect(first_, asSize(bytes_), PROT_READ | PROT_WRITE);
}

std::byte* HostPages::allocate(Index bytes) {
  // Huge pages make first touches, transfers and protection several times cheaper.
  const bool huge = bytes >= 4 * hugePageBytes;
  const Index mask = (huge ? hugePageBytes : pageBytes()) - 1;
  // Buffers start at different places in their pages: loads wait for earlier stores to the same place in any page.
  static thread_local Index buffersMade = 0;
  const Index skipped = ++buffersMade * 23 % 64 * 64;
  bytes_ = (skipped + bytes + mask) & ~mask;
  // Aligned by hand: aligned_alloc is slower, and keeps malloc from reusing the block.
  memory_ = Scratch(hostBackend(), bytes_ + mask + 1);
  first_ = static_cast<std::byte*>(memory_.get()) + (-reinterpret_cast<Index>(memory_.get()) & mask);
  if (huge) madvise(first_, asSize(bytes_), MADV_HUGEPAGE);
  return first_ + skipped;
}

void HostPages::protect(Protection protection) {
  if (protection == protection_ || first_ == nullptr) return;
  setProtection(first_, bytes_, protection);
  protection_ = protection;
}

void HostPages::lift(const View& view, bool lifted) {
  if (protection_ == Protection::ReadWrite) return;
  const auto [low, high] = view.byteRange();
  const Index start = static_cast<std::byte*>(view.data) - first_;
  const Index firstPage = (start + low) / pageBytes() * pageBytes();
  setProtection(first_ + firstPage, roundUp(start + high, pageBytes()) - firstPage,
                lifted ? Protection::ReadWrite : protection_);
}

}  // namespace lazuli::detail
