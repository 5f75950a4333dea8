#include "dispatch/step.hpp"

#include <algorithm>

#include "dispatch/narration.hpp"
#include "dispatch/placement.hpp"
#include "dispatch/settings.hpp"
#include "memory/counters.hpp"
#include "memory/lease.hpp"
#include "support/small_array.hpp"

namespace lazuli::detail {
namespace {

/// Whether this thread's latest step has changed its destination, after which it must not be tried again. A body
/// allocates all that it needs before it writes.
thread_local bool bodyRan = false;

/// Whether a step is as small as the statements that run inline, with its operands as ready.
bool passesGates(const Step& step) {
  auto elements = static_cast<Index>(std::min(step.work.flops / 16 + step.work.additions / 4, 1e18)) + 1;
  for (const Use& use : step.uses) elements = std::max(elements, std::min(use.operand.size(), step.work.touched));
  return withinInlineLimit(elements) && std::ranges::all_of(step.uses, [](const Use& use) {
           return use.access == Access::Read ? use.operand.readable() : use.operand.writable();
         });
}

void runUnleased(const Step& step, StepBody body) {
  SmallArray<View> views(step.uses.size());
  for (const Use& use : step.uses) views.add(hostViewOf(use.operand));
  body(hostBackend(), views.span());
}

void runLeased(Side side, const Step& step, StepBody body) {
  if (isNarrated() && !narrate(side, step)) return;
  Backend& backend = backendOn(side);
  SmallArray<Lease> leases(step.uses.size());
  SmallArray<View> views(step.uses.size());
  for (const Use& use : step.uses) {
    // An operand that is read twice is staged once.
    const auto same =
        std::ranges::find_if(step.uses, [&](const Use& other) { return &other == &use || isSameRead(other, use); });
    views.add(&*same == &use ? leases.add(use.operand, side, use.access, step.hold).view()
                             : views[static_cast<std::size_t>(same - step.uses.begin())]);
  }
  body(backend, views.span());
  bodyRan = true;
  countKernel(side);
  for (Lease& lease : leases) lease.commit();
}

}  // namespace

void run(const Step& step, StepBody body) {
  if (passesGates(step)) return runUnleased(step, body);
  onBestSide(step, [&](Side side) { runLeased(side, step, body); });
}

void runOn(Side side, const Step& step, StepBody body) {
  if (side == Side::Host && passesGates(step)) return runUnleased(step, body);
  runLeased(side, step, body);
}

void onBestSide(const Step& step, FunctionRef<void(Side)> action) {
  const std::optional<Side> forced = forcedSide();
  if (step.work.hostOnly || (forced != Side::Device && !deviceMayExist())) return action(Side::Host);
  const Estimate estimate(step);
  const Side side = forced ? *forced : estimate.choose();
  bodyRan = false;
  try {
    action(side);
  } catch (const MemoryError&) {
    if (forced || side == Side::Host || bodyRan) throw;
    return action(Side::Host);
  }
  if (!isRehearsing()) estimate.settle(side);
}

}  // namespace lazuli::detail
