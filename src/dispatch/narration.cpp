#include "dispatch/narration.hpp"

#include <cstdio>
#include <string>
#include <unordered_map>
#include <utility>

#include "dispatch/settings.hpp"
#include "lazuli/expr/statements.hpp"
#include "memory/lease.hpp"
#include "support/numbers.hpp"

namespace lazuli::detail {
namespace {

using States = std::unordered_map<Storage*, ResidencyState>;

struct Rehearsal;
thread_local Rehearsal* rehearsal = nullptr;

struct Rehearsal {
  std::string text;
  States states;
  Rehearsal* enclosing = std::exchange(rehearsal, this);

  Rehearsal() { forgetInlineLimit(); }
  ~Rehearsal() {
    rehearsal = enclosing;
    forgetInlineLimit();
  }
  Rehearsal(const Rehearsal&) = delete;
  Rehearsal& operator=(const Rehearsal&) = delete;
};

void say(const std::string& line) {
  if (rehearsal != nullptr) {
    rehearsal->text += line + '\n';
  } else {
    std::fprintf(stderr, "lazuli: %s\n", line.c_str());
  }
}

std::string transferText(Side to, Index bytes) {
  return (to == Side::Device ? "; upload " : "; download ") + std::to_string(bytes) + " bytes";
}

/// The transfers of one use, whose effect is noted in `states`.
std::string transfersOf(const Use& use, const Request& request, States& states) {
  const Side side = request.side;
  Route route = side == Side::Host ? Route::InPlace : Route::Stage;
  if (Storage* storage = use.operand.storage) {
    ResidencyState& state = states.try_emplace(storage, Residency::of(*storage).state()).first->second;
    route = state.route(request);
    state.record(request, route);
    if (route == Route::Migrate) return transferText(side, state.bytes);
  }
  std::string text = route == Route::Stage && request.reads() ? transferText(side, request.bytes) : "";
  if (route != Route::InPlace && request.writes()) text += transferText(opposite(side), request.bytes);
  return text;
}

}  // namespace

bool isRehearsing() { return rehearsal != nullptr; }

bool isNarrated() { return isRehearsing() || loggingIsOn(); }

bool narrate(Side side, const Step& step) {
  States thisStep;
  std::string sources;
  std::string results;
  std::string transfers;
  for (const Use& use : step.uses) {
    if (use.operand.size() == 0) continue;
    std::string& list = use.access == Access::Read ? sources : results;
    list += (list.empty() ? "" : ", ") + shapeText(use.operand.rows, use.operand.cols);
    transfers += transfersOf(use, requestFor(use.operand, side, use.access, step.hold),
                             isRehearsing() ? rehearsal->states : thisStep);
  }
  say(step.name + (" (" + sources) + (sources.empty() ? "-> " : " -> ") + results + ") on the " +
      (side == Side::Host ? "host" : "device") + transfers);
  return !isRehearsing();
}

ResidencyState stateOf(Storage& storage) {
  if (isRehearsing()) {
    if (const auto found = rehearsal->states.find(&storage); found != rehearsal->states.end()) return found->second;
  }
  return Residency::of(storage).state();
}

void narrateDeferral(const Operand& whole) {
  if (isRehearsing()) rehearsal->states.erase(whole.storage);
  say("fill (-> " + shapeText(whole.rows, whole.cols) + ") on the side that first needs it");
}

std::string rehearse(FunctionRef<void()> statements) {
  Rehearsal current;
  statements();
  return std::move(current.text);
}

}  // namespace lazuli::detail
