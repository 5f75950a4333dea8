#include "memory/counters.hpp"

#include <atomic>

#include "backend/backend.hpp"

namespace lazuli {
namespace {

constinit Counters totals;

void add(std::int64_t& total, std::int64_t amount) {
  std::atomic_ref(total).fetch_add(amount, std::memory_order_relaxed);
}
std::int64_t read(std::int64_t& total) { return std::atomic_ref(total).load(std::memory_order_relaxed); }

}  // namespace

Counters counters() {
  return {read(totals.uploads),         read(totals.downloads), read(totals.bytesUploaded),
          read(totals.bytesDownloaded), read(totals.kernels),   read(totals.compilations)};
}

void detail::countKernel(Side side) {
  if (side == Side::Device) add(totals.kernels, 1);
}

void detail::countTransfer(Side to, Index bytes) {
  add(to == Side::Device ? totals.uploads : totals.downloads, 1);
  add(to == Side::Device ? totals.bytesUploaded : totals.bytesDownloaded, bytes);
}

void detail::countCompilation() { add(totals.compilations, 1); }

}  // namespace lazuli
