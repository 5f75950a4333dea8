#pragma once

#include <cstdint>
#include <optional>

#include "lazuli/core/config.hpp"

namespace lazuli {

/// Where a matrix lies, or an operation runs.
enum class Side : std::uint8_t { Host, Device };

/// Forces this thread's operations to one side while it lives, over LAZULI_DEVICE and any enclosing Placement.
class LAZULI_API Placement {
 public:
  /// Throws DeviceError, with the reason, when asked for a GPU that is missing.
  explicit Placement(Side side);
  /// With `std::nullopt`, each operation runs where it finishes sooner.
  explicit Placement(std::optional<Side> side);
  ~Placement();

  Placement(const Placement&) = delete;
  Placement& operator=(const Placement&) = delete;

  std::optional<Side> side() const { return side_; }

 private:
  std::optional<Side> side_;
  mutable const Placement* enclosing_;
};

}  // namespace lazuli
