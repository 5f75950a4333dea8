#include "backend/cuda/jit/disk_cache.hpp"

#include <unistd.h>
#include <zlib.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <functional>
#include <sstream>
#include <string_view>

// An entry is its whole key, the code's checksum as decimal text on a line, and the code.

namespace lazuli::detail::cuda {
namespace {

namespace fs = std::filesystem;

/// Empty where the user has no folder for it.
fs::path cacheFolder() {
  const auto folder = [](const char* name) {
    const char* value = std::getenv(name);
    return fs::path(value != nullptr ? value : "");
  };
  if (fs::path chosen = folder("LAZULI_CACHE_DIR"); !chosen.empty()) return chosen;
  if (const fs::path cache = folder("XDG_CACHE_HOME"); cache.is_absolute()) return cache / "lazuli";
  const fs::path home = folder("HOME");
  return home.empty() ? home : home / ".cache" / "lazuli";
}

fs::path entryName(const std::string& key) { return std::to_string(std::hash<std::string>{}(key)) + ".kernel"; }

std::string checksumLine(std::string_view code) {
  return std::to_string(crc32_z(0, reinterpret_cast<const Bytef*>(code.data()), code.size())) + "\n";
}

}  // namespace

std::optional<std::string> readCached(const std::string& key) {
  const fs::path folder = cacheFolder();
  if (folder.empty()) return std::nullopt;
  std::ostringstream contents;
  contents << std::ifstream(folder / entryName(key), std::ios::binary).rdbuf();
  std::string_view rest = contents.view();
  if (!rest.starts_with(key)) return std::nullopt;
  rest.remove_prefix(key.size());
  const std::string_view code = rest.substr(rest.find('\n') + 1);
  if (code.empty() || !rest.starts_with(checksumLine(code))) return std::nullopt;
  return std::string(code);
}

void writeCached(const std::string& key, const std::string& code) {
  const fs::path folder = cacheFolder();
  if (folder.empty()) return;
  std::error_code failure;
  fs::create_directories(folder, failure);
  // Written under a name of its own and then renamed, so that no reader sees half of it.
  std::string draft = folder / "draft-XXXXXX";
  const int descriptor = mkstemp(draft.data());
  if (descriptor < 0) return;
  close(descriptor);
  std::ofstream file(draft, std::ios::binary);
  file << key << checksumLine(code) << code;
  file.close();
  if (file) fs::rename(draft, folder / entryName(key), failure);
  if (!file || failure) fs::remove(draft, failure);
}

}  // namespace lazuli::detail::cuda
