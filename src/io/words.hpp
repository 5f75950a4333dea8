#pragma once

#include <algorithm>
#include <charconv>
#include <cmath>
#include <string>
#include <string_view>

#include "io/line_reader.hpp"

namespace lazuli::detail {

/// The words of one line, as numbers or as text, in any locale. What is missing or malformed is a FileError.
class Words {
 public:
  Words(std::string_view line, const LineReader& reader) : rest_(line), reader_(reader) { skipSpace(); }

  bool empty() const { return rest_.empty(); }
  bool startsWith(char first) const { return rest_.starts_with(first); }

  std::string_view word(const char* what) {
    if (empty()) reader_.fail(std::string("the line ends before ") + what);
    const std::string_view found(rest_.begin(), std::ranges::find_if(rest_, isSpace));
    rest_.remove_prefix(found.size());
    skipSpace();
    return found;
  }

  Index integer(const char* what) {
    const std::string_view text = word(what);
    Index value = 0;
    if (const std::errc status = parse(text, value); status != std::errc())
      reject(what, text, status, "a whole number");
    return value;
  }

  /// Takes Fortran's D exponents too. A number too small for a double is 0.
  double real(const char* what) {
    const std::string_view text = word(what);
    double value = 0;
    if (parse(text, value) == std::errc()) return value;
    std::string plain(text);
    std::ranges::replace_if(plain, [](char c) { return c == 'd' || c == 'D'; }, 'e');
    long double wide = 0;
    std::errc status = parse(plain, value);
    if (status == std::errc::result_out_of_range && parse(plain, wide) == std::errc() && std::abs(wide) < 1)
      return static_cast<double>(wide);
    if (status != std::errc()) reject(what, text, status, "a number");
    return value;
  }

  /// A comment may follow.
  void requireEnd(const char* after) {
    if (!empty() && !startsWith('%')) reader_.fail(quoted(word("")) + " is not expected after " + after);
  }

  static std::string quoted(std::string_view text) {
    std::string shown(text.substr(0, 40));
    std::ranges::replace_if(shown, [](char c) { return c < ' ' || c > '~'; }, '?');
    return '"' + shown + (text.size() > shown.size() ? "...\"" : "\"");
  }

 private:
  static bool isSpace(char c) { return c == ' ' || c == '\t'; }

  template <class T>
  static std::errc parse(std::string_view text, T& value) {
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    const auto [end, status] = std::from_chars(text.data(), text.data() + text.size(), value);
    return end == text.data() + text.size() ? status : std::errc::invalid_argument;
  }

  [[noreturn]] void reject(const char* what, std::string_view text, std::errc status, const char* wanted) const {
    const std::string cause = status == std::errc::result_out_of_range ? "out of range" : std::string("not ") + wanted;
    reader_.fail(what + (", " + quoted(text)) + ", is " + cause);
  }

  void skipSpace() {
    while (!rest_.empty() && isSpace(rest_.front())) rest_.remove_prefix(1);
  }

  std::string_view rest_;
  const LineReader& reader_;
};

}  // namespace lazuli::detail
