#include "lazuli/core/storage.hpp"

#include <cstdlib>
#include <limits>
#include <new>

#include "lazuli/core/checks.hpp"
#include "memory/residency.hpp"
#include "support/numbers.hpp"

namespace lazuli::detail {
namespace {

/// No machine has this much, and sums of such sizes still fit in an Index.
constexpr Index mostBytes = std::numeric_limits<Index>::max() / 4;

/// Of a small buffer: a cache line, so that no vector load straddles two.
constexpr Index smallAlignment = 64;

[[noreturn]] void throwTooLarge(Index rows, Index cols) {
  throw MemoryError("a " + shapeText(rows, cols) + " matrix does not fit in memory");
}

}  // namespace

Storage* Storage::create(Index rows, Index cols, Index elementBytes) {
  requireNonNegative("size", rows, cols);
  Index bytes = 0;
  if (__builtin_mul_overflow(rows, cols, &bytes) || __builtin_mul_overflow(bytes, elementBytes, &bytes) ||
      bytes > mostBytes) {
    throwTooLarge(rows, cols);
  }
  if (bytes == 0) return nullptr;
  const bool small = bytes < HostPages::leastBytes;
  auto* memory = static_cast<std::byte*>(std::malloc(sizeof(Residency) + asSize(small ? bytes + smallAlignment : 0)));
  if (memory == nullptr) throwTooLarge(rows, cols);
  std::byte* after = memory + sizeof(Residency);
  return new (memory)
      Residency(bytes, small ? after + (-reinterpret_cast<Index>(after) & (smallAlignment - 1)) : nullptr);
}

void Storage::destroy() noexcept {
  Residency* self = &Residency::of(*this);
  self->~Residency();
  std::free(self);
}

bool Storage::claimBlank() { return Residency::of(*this).claimBlank(); }

void Storage::openForReferences() { Residency::of(*this).openForReferences(); }

void Storage::setExposed(bool exposed) {
  Residency::of(*this).setExposed(exposed);
  exposed_.store(exposed, std::memory_order_release);
}

}  // namespace lazuli::detail
