#include "dispatch/settings.hpp"

#include <cstdlib>
#include <string>
#include <string_view>

#include "backend/registry.hpp"
#include "dispatch/narration.hpp"
#include "lazuli/core/storage.hpp"

namespace lazuli {
namespace detail {
namespace {

/// About 4 us of host work: no more than queuing a kernel takes, and too little to share between cores.
constexpr Index inlineElements = Index{1} << 14;

thread_local const Placement* innermost = nullptr;

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

std::optional<Side> readForcedSide() {
  const std::string_view setting = environment("LAZULI_DEVICE");
  if (setting.empty() || setting == "auto") return std::nullopt;
  if (setting == "cpu") return Side::Host;
  if (setting == "gpu") return Side::Device;
  throw Error("LAZULI_DEVICE is \"" + std::string(setting) + "\", but must be auto, cpu or gpu");
}

}  // namespace

__thread Index inlineLimit = -1;

std::optional<Side> forcedSide() {
  if (innermost != nullptr) return innermost->side();
  static const std::optional<Side> process = readForcedSide();
  return process;
}

bool loggingIsOn() {
  static const bool on = !environment("LAZULI_LOG").empty() && environment("LAZULI_LOG") != "0";
  return on;
}

Index readInlineLimit() noexcept {
  try {
    inlineLimit = forcedSide() == Side::Device || isNarrated() ? 0 : inlineElements;
  } catch (const Error&) {
    inlineLimit = 0;  // the first statement will report it
  }
  return inlineLimit;
}

void forgetInlineLimit() { inlineLimit = -1; }

}  // namespace detail

Placement::Placement(Side side) : Placement(std::optional(side)) {}

Placement::Placement(std::optional<Side> side) : side_(side), enclosing_(detail::innermost) {
  if (side == Side::Device) detail::device();
  detail::innermost = this;
  detail::forgetInlineLimit();
}

Placement::~Placement() {
  // Scopes nest, but objects on the heap may end in any order.
  for (const Placement** link = &detail::innermost; *link != nullptr; link = &(*link)->enclosing_) {
    if (*link == this) {
      *link = enclosing_;
      break;
    }
  }
  detail::forgetInlineLimit();
}

}  // namespace lazuli
