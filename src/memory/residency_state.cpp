#include "memory/residency_state.hpp"

#include <algorithm>

#include "backend/rates.hpp"

namespace lazuli::detail {
namespace {

/// Enough to keep a solver's vectors beside its matrix through the cheap statements between two products.
constexpr double mostCreditSeconds = 200e-6;

/// A window that costs nearly as much as the whole is not worth moving alone.
constexpr double nearlyTheWhole = 1.25;

}  // namespace

double stagingSeconds(const Request& request) {
  return transferSeconds(request.bytes) * (request.access == Access::Write ? 2 : 1);
}

/// The side whose copy must stay the current one.
std::optional<Side> ResidencyState::ruler(const Request& request) const {
  if (exposed) return Side::Host;
  for (const Side side : {Side::Host, Side::Device}) {
    if ((request.writes() ? views : writableViews)[side] > 0) return side;
  }
  // Another thread may be writing its own part on the host at this moment, through a gate.
  const bool shared = isPartial(request) && writer != noThread && writer != thisThread();
  if (shared && (request.writes() || (valid.host && !valid.device))) return Side::Host;
  return std::nullopt;
}

bool ResidencyState::worthBuying(const Request& request) const {
  return request.hold != Hold::Loose || !isPartial(request) ||
         transferSeconds(bytes) - std::max(debt[request.side], 0.0) <= nearlyTheWhole * transferSeconds(request.bytes);
}

Route ResidencyState::route(const Request& request) const {
  const Side side = request.side;
  const Side other = opposite(side);
  const std::optional<Side> rules = ruler(request);
  if (rules == other) {
    if (request.hold == Hold::Loose || (side == Side::Device && views.host == 0)) return Route::Stage;
    throw Error(side == Side::Host ? "the matrix cannot be used on the host while a deviceView() of it is open"
                                   : "the matrix cannot be used on the device while a hostView() of it is open");
  }
  if (!valid[other] || !needsContents(request)) return Route::InPlace;
  const bool buy = rules == side || worthBuying(request);
  if (valid[side]) return request.writes() && !buy ? Route::Mirror : Route::InPlace;
  return buy ? Route::Migrate : Route::Stage;
}

Delay ResidencyState::delay(const Request& request) const {
  switch (route(request)) {
    case Route::Mirror: return {transferSeconds(request.bytes), false};
    case Route::Migrate: return {std::max(transferSeconds(bytes) - debt[request.side], 0.0), false};
    case Route::Stage: return {stagingSeconds(request), ruler(request).has_value()};
    default: return {};
  }
}

void ResidencyState::record(const Request& request, Route route) {
  const Side side = request.side;
  const Side home = route == Route::Stage ? opposite(side) : side;
  if (route == Route::Stage || route == Route::Mirror) {
    debt[side] =
        std::max(debt[side], 0.0) + (route == Route::Stage ? stagingSeconds(request) : transferSeconds(request.bytes));
  }
  setValid(home, true);
  if (request.writes() && route != Route::Mirror) setValid(opposite(home), false);

  const ThreadTag self = thisThread();
  if (request.writes()) {
    writer = isPartial(request) && writer != noThread && writer != self ? everyThread : self;
  } else if (!isPartial(request) && writer != self) {
    writer = noThread;  // nobody writes while all of it is being read
  }
}

void ResidencyState::addDebt(Side side, double seconds) {
  debt[side] = std::max(debt[side] + seconds, -mostCreditSeconds);
}

void ResidencyState::setValid(Side side, bool isValid) {
  if (valid[side] != isValid) debt = {};
  valid[side] = isValid;
}

}  // namespace lazuli::detail
