#pragma once

#include "backend/backend.hpp"
#include "lazuli/runtime/placement.hpp"

// The one device of the process, started on first need and never stopped.

namespace lazuli::detail {

constexpr Side opposite(Side side) { return side == Side::Host ? Side::Device : Side::Host; }

/// Starts the device if need be. Throws DeviceError with the reason.
Device& device();

/// Null until the device has been started, and in a forked child.
Device* runningDevice();

/// False once the device is known to be unusable.
bool deviceMayExist();

/// Starts the device if need be; false if it cannot.
bool tryStartDevice();

inline Backend& backendOn(Side side) { return side == Side::Host ? hostBackend() : device(); }

/// Puts another module in the place of the CUDA one, for tests. It must come before any use of the device.
LAZULI_API void useDeviceModule(const DeviceModule& module);

}  // namespace lazuli::detail
