#pragma once

#include <zlib.h>

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lazuli/core/scalar.hpp"

namespace lazuli::detail {

/// The lines of a text file, gzipped or not, with any of the three line endings.
class LineReader {
 public:
  explicit LineReader(std::string path);

  /// Good until the next call. Empty at the end of the file.
  std::optional<std::string_view> next();

  /// Throws FileError with the file and the latest line.
  [[noreturn]] void fail(const std::string& cause) const;

 private:
  struct Close {
    void operator()(gzFile file) const { gzclose(file); }
  };

  void refill();

  std::string path_;
  std::unique_ptr<gzFile_s, Close> file_;
  std::vector<char> buffer_;
  std::string_view unread_;
  Index line_ = 0;
  bool ended_ = false;
};

}  // namespace lazuli::detail
