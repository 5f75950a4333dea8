#include "dispatch/placement.hpp"

#include <algorithm>
#include <atomic>

#include "dispatch/narration.hpp"
#include "memory/lease.hpp"
#include "support/thread_pool.hpp"

namespace lazuli::detail {
namespace {

/// What a running GPU would have saved the process so far.
constinit std::atomic<double> secondsLostUnstarted{0};

double runningSeconds(const Rates& rates, const Work& work, double bytes, ScalarType type) {
  const double memory = bytes / (bytes <= rates.cacheBytes ? rates.cachedBytes : rates.bytes);
  const double arithmetic = work.additions / rates.elementAdditions +
                            work.flops / (isDoublePrecision(type) ? rates.doubleFlops : rates.singleFlops);
  return rates.start + (work.flops > 0 ? rates.vendorStart : 0) + work.columns * rates.column +
         std::max(memory, arithmetic);
}

}  // namespace

Estimate::Estimate(const Step& step) : accounts_(step.uses.size()) {
  double bytes = 0;
  for (const auto& [operand, access] : step.uses) {
    if (operand.size() == 0) continue;
    Request request = requestFor(operand, Side::Device, access);
    const Index touched = std::min(request.bytes / sizeOf(operand.type), step.work.touched);
    bytes += static_cast<double>(touched * sizeOf(operand.type)) * (access == Access::Write ? 2 : 1);
    if (operand.storage == nullptr) {
      running_.device += stagingSeconds(request);
      continue;
    }
    const ResidencyState state = stateOf(*operand.storage);
    Account* account = std::ranges::find(accounts_, operand.storage, &Account::storage);
    if (account == accounts_.end()) account = &accounts_.add(Account{operand.storage, {}});
    for (const Side side : {Side::Host, Side::Device}) {
      request.side = side;
      const Delay delay = state.delay(request);
      if (delay.lasting) running_[side] += delay.seconds;
      if (!delay.lasting) account->delay[side] = std::max(account->delay[side], delay.seconds);
    }
  }
  for (const Account& account : accounts_) {
    moving_.host += account.delay.host;
    moving_.device += account.delay.device;
  }
  const ScalarType type = step.uses.front().operand.type;
  const Device* device = runningDevice();
  running_.host += std::min(runningSeconds(hostRates(1), step.work, bytes, type),
                            runningSeconds(hostRates(hostThreads()), step.work, bytes, type) + forkSeconds);
  running_.device += runningSeconds(device != nullptr ? device->rates() : unknownCardRates, step.work, bytes, type);
}

Side Estimate::choose() const {
  const double gain = running_.host + moving_.host - running_.device - moving_.device;
  if (gain <= 0) return Side::Host;
  if (runningDevice() != nullptr) return Side::Device;
  const double lost = gain + (isRehearsing() ? secondsLostUnstarted.load() : secondsLostUnstarted.fetch_add(gain));
  return lost >= deviceStartSeconds && tryStartDevice() ? Side::Device : Side::Host;
}

void Estimate::settle(Side side) const {
  const Side other = opposite(side);
  const double lost = running_[side] - running_[other];
  for (const Account& account : accounts_) {
    // A gain ties every storage to this side. A loss is shared by those that kept the step from the other.
    if (lost <= 0) Residency::of(*account.storage).addDebt(other, lost);
    if (lost > 0 && account.delay[other] > 0) {
      Residency::of(*account.storage).addDebt(other, lost * account.delay[other] / moving_[other]);
    }
  }
}

}  // namespace lazuli::detail
