#include "io/line_reader.hpp"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <system_error>
#include <utility>

#include "lazuli/core/errors.hpp"

namespace lazuli::detail {
namespace {

/// Also the longest line.
constexpr std::size_t bufferBytes = std::size_t{1} << 20;

}  // namespace

LineReader::LineReader(std::string path) : path_(std::move(path)), file_(gzopen(path_.c_str(), "rbe")) {
  if (!file_) fail(std::generic_category().message(errno));
  buffer_.resize(bufferBytes);
}

std::optional<std::string_view> LineReader::next() {
  const auto lineLength = [&] {
    return static_cast<std::size_t>(std::ranges::find_if(unread_, [](char c) { return c == '\n' || c == '\r'; }) -
                                    unread_.begin());
  };
  std::size_t length = lineLength();
  if (length + 1 >= unread_.size() && !ended_) {  // the line, or the second byte of its ending, may be to come
    refill();
    length = lineLength();
  }
  if (unread_.empty()) return std::nullopt;
  ++line_;
  if (length + 1 >= unread_.size() && !ended_) fail("the line is longer than 1 MiB");
  const std::string_view line = unread_.substr(0, length);
  unread_.remove_prefix(length);
  unread_.remove_prefix(unread_.starts_with("\r\n") ? 2 : std::min<std::size_t>(unread_.size(), 1));
  return line;
}

void LineReader::refill() {
  const std::size_t kept = unread_.size();
  std::memmove(buffer_.data(), kept > 0 ? unread_.data() : buffer_.data(), kept);
  const std::size_t added = gzfread(buffer_.data() + kept, 1, buffer_.size() - kept, file_.get());
  int status = Z_OK;
  const std::string_view message = gzerror(file_.get(), &status);
  if (status != Z_OK)
    fail("cannot be read: " +
         std::string(message.substr(std::min(message.size(), path_.size() + 2))));  // zlib puts the path first
  ended_ = kept + added < buffer_.size();
  unread_ = {buffer_.data(), kept + added};
}

void LineReader::fail(const std::string& cause) const {
  throw FileError(path_ + (line_ > 0 ? ":" + std::to_string(line_) : "") + ": " + cause);
}

}  // namespace lazuli::detail
