#pragma once

#include <optional>
#include <string>

// Compiled kernels on disk, in LAZULI_CACHE_DIR or else the XDG cache folder. Any number of processes may share it.
// It is disposable: a damaged entry reads as missing, and one that cannot be written is skipped.

namespace lazuli::detail::cuda {

std::optional<std::string> readCached(const std::string& key);
void writeCached(const std::string& key, const std::string& code);

}  // namespace lazuli::detail::cuda
