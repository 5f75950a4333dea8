#include "memory/residency.hpp"

#include <algorithm>
#include <cstring>

#include "memory/counters.hpp"
#include "memory/transfer.hpp"
#include "support/numbers.hpp"

namespace lazuli::detail {

Residency::Residency(Index bytes, std::byte* smallBuffer) {
  state_.bytes = bytes;
  host_ = smallBuffer;
  // A small storage starts open, so that small statements never call the library. Its elements have no value yet.
  if (smallBuffer != nullptr && withinInlineLimit(1)) {
    state_.valid.host = true;
    state_.writer = thisThread();
    hostValid_.store(true, std::memory_order_relaxed);
    writeGate_.store(state_.writer, std::memory_order_relaxed);
  }
}

Residency::~Residency() {
  if (device_ == nullptr) return;
  if (Device* device = runningDevice()) device->free(device_);
}

ResidencyState Residency::state() {
  const std::scoped_lock lock(mutex_);
  noticeStaleWrites();
  return state_;
}

void Residency::addDebt(Side side, double seconds) {
  const std::scoped_lock lock(mutex_);
  state_.addDebt(side, seconds);
}

Residency::Grant Residency::acquire(const Request& request, const Operand& window) {
  const std::scoped_lock lock(mutex_);
  const Grant grant = acquireLocked(request);
  if (grant.route == Route::Mirror && request.side == Side::Host) pages_.lift(viewOf(window, host_), true);
  if (request.hold == Hold::Pinned && grant.route != Route::Stage) {
    ++state_.views[request.side];
    state_.writableViews[request.side] += request.writes() ? 1 : 0;
  }
  return grant;
}

Residency::Grant Residency::acquireLocked(const Request& request) {
  noticeStaleWrites();
  const Route route = state_.route(request);
  const Side home = route == Route::Stage ? opposite(request.side) : request.side;
  const Grant grant{route, !state_.valid[home] && !state_.needsContents(request), state_.valid[opposite(home)]};
  if (grant.heldNothingHere) {
    allocate(home);
  } else {
    makeValid(home);
  }
  state_.record(request, route);
  publish();
  return grant;
}

void Residency::commit(const Request& request, const Grant& grant, const Operand& window, const View& written) {
  const std::scoped_lock lock(mutex_);
  deferred_.reset();
  // Beside mirrors and staged windows, this serves a copy that another thread made while the write was under way.
  for (const Side side : {Side::Host, Side::Device}) {
    if (!state_.valid[side] || (side == request.side && grant.route != Route::Stage)) continue;
    const View target = viewOf(window, buffer(side));
    if (side == Side::Host) pages_.lift(target, true);
    transfer(side, target, request.side, written);
    if (side == Side::Host) pages_.lift(target, false);
  }
  if (referenced_ && isSmall()) {
    makeValid(Side::Host);
    if (state_.valid.device) uploaded_.assign(host_, host_ + state_.bytes);
    publish();
  }
}

void Residency::release(const Request& request, const Grant& grant, const Operand& window, bool committed) noexcept {
  const bool pinned = request.hold == Hold::Pinned && grant.route != Route::Stage;
  const bool abandoned = request.writes() && !committed;
  if (!pinned && !abandoned && grant.route != Route::Mirror) return;

  const std::scoped_lock lock(mutex_);
  const Side side = request.side;
  if (pinned) {
    --state_.views[side];
    state_.writableViews[side] -= request.writes() ? 1 : 0;
  }
  if (abandoned && grant.heldNothingHere) {
    state_.setValid(side, false);
    state_.setValid(opposite(side), grant.otherWasValid);
  } else if (abandoned && grant.route == Route::Mirror && state_.valid[side]) {
    state_.setValid(opposite(side), false);
  }
  try {
    if (grant.route == Route::Mirror && side == Side::Host) pages_.lift(viewOf(window, host_), false);
    publish();
  } catch (const MemoryError&) {
    return;  // only the guard against stale references is weaker
  }
}

bool Residency::defer(const Operand& whole, const Pattern& pattern) {
  const std::scoped_lock lock(mutex_);
  const bool watched = referenced_ || state_.exposed || state_.views.host + state_.views.device > 0;
  if (watched || whole.size() * sizeOf(whole.type) != state_.bytes || whole.offset != 0) return false;
  deferred_ = std::make_unique<Deferred>(Deferred{pattern, viewOf(whole, nullptr)});
  state_.valid = {};
  state_.debt = {};
  state_.writer = noThread;
  publish();
  return true;
}

void Residency::openForReferences() {
  const std::scoped_lock lock(mutex_);
  if (!writable()) acquireLocked({Side::Host, Access::Write, 0, Hold::InPlace});
  state_.debt = {};  // what a move would have gained is lost with each change
  referenced_ = true;
  referenceGate_.store(state_.writer, std::memory_order_release);
}

bool Residency::claimBlank() {
  const std::scoped_lock lock(mutex_);
  if (state_.valid.host || state_.valid.device || deferred_) return false;
  acquireLocked({Side::Host, Access::Write, 0, Hold::InPlace});
  return true;
}

void Residency::setExposed(bool exposed) {
  const std::scoped_lock lock(mutex_);
  if (exposed && !state_.exposed) acquireLocked({Side::Host, Access::Write, state_.bytes, Hold::InPlace});
  state_.exposed = exposed;
}

void Residency::allocate(Side side) {
  if (buffer(side) != nullptr) return;
  if (side == Side::Host) {
    host_ = pages_.allocate(state_.bytes);
  } else {
    device_ = device().allocate(state_.bytes);
  }
}

void Residency::makeValid(Side side) {
  if (state_.valid[side]) return;
  allocate(side);
  const Side other = opposite(side);
  if (side == Side::Host) pages_.protect(Protection::ReadWrite);
  if (state_.valid[other]) {
    const auto bytesOn = [&](Side where) {
      return View::columnMajor(buffer(where), ScalarType::Bool, state_.bytes, 1);
    };
    transfer(side, bytesOn(side), other, bytesOn(other));
    if (referenced_ && isSmall()) uploaded_.assign(host_, host_ + state_.bytes);
  } else if (deferred_) {
    View target = deferred_->layout;
    target.data = buffer(side);
    backendOn(side).fill(target, deferred_->pattern);
    countKernel(side);
    deferred_.reset();
  }
  state_.setValid(side, true);
}

void Residency::noticeStaleWrites() {
  if (referenced_ && isSmall() && state_.valid.host && state_.valid.device && state_.views.device == 0 &&
      std::memcmp(host_, uploaded_.data(), uploaded_.size()) != 0) {
    state_.setValid(Side::Device, false);
  }
}

/// Sets the gates and the pages' protection from the state.
void Residency::publish() {
  const bool hostAlone = state_.valid.host && !state_.valid.device;
  const ThreadTag gate = hostAlone ? state_.writer : noThread;
  if (hostAlone) pages_.protect(Protection::ReadWrite);
  hostValid_.store(state_.valid.host, std::memory_order_release);
  writeGate_.store(gate, std::memory_order_release);
  referenceGate_.store(referenced_ ? gate : noThread, std::memory_order_release);
  if (referenced_ && !hostAlone) pages_.protect(state_.valid.host ? Protection::ReadOnly : Protection::NoAccess);
}

}  // namespace lazuli::detail
