#pragma once

#include <cstdint>
#include <cstring>
#include <type_traits>

#include "lazuli/core/config.hpp"
#include "lazuli/core/pattern.hpp"

// The elements of a pattern, computed by the same code on the host and the device, and so to the same bits.

namespace lazuli::detail {

struct RandomBits {
  std::uint64_t low;
  std::uint64_t high;
};

/// Philox4x32-10 (Salmon et al., 2011): the 128 bits at one place in the stream that `key` names.
LAZULI_HOST_DEVICE inline RandomBits philox(std::uint64_t key, std::uint64_t counter) {
  const auto low = [](std::uint64_t x) { return static_cast<std::uint32_t>(x); };
  const auto high = [](std::uint64_t x) { return static_cast<std::uint32_t>(x >> 32U); };
  std::uint32_t a = low(counter);
  std::uint32_t b = high(counter);
  std::uint32_t c = 0;
  std::uint32_t d = 0;
  for (std::uint32_t round = 0; round < 10; ++round) {
    const std::uint64_t first = std::uint64_t{0xD2511F53} * a;
    const std::uint64_t second = std::uint64_t{0xCD9E8D57} * c;
    a = high(second) ^ b ^ (low(key) + round * 0x9E3779B9U);
    b = low(second);
    c = high(first) ^ d ^ (high(key) + round * 0xBB67AE85U);
    d = low(first);
  }
  return {std::uint64_t{b} << 32U | a, std::uint64_t{d} << 32U | c};
}

/// Uniform on [-1, 1), exactly; or over all of an integer type.
template <class T>
LAZULI_HOST_DEVICE T uniformFrom(std::uint64_t bits) {
  const auto whole = static_cast<std::int64_t>(bits);
  if constexpr (std::is_same_v<T, double>) {
    return static_cast<double>(whole >> 11) * 0x1p-52;
  } else if constexpr (std::is_same_v<T, float>) {
    return static_cast<float>(whole >> 40) * 0x1p-23F;
  } else if constexpr (std::is_same_v<T, bool>) {
    return whole < 0;
  } else {
    return static_cast<T>(whole);
  }
}

/// A pattern for scalars made of `parts` numbers of type T: two for a complex one.
template <class T, int parts>
class PatternValue {
 public:
  /// Random elements are numbered down the columns of a matrix with this many rows.
  PatternValue(const Pattern& pattern, Index rows)
      : kind_(pattern.kind), key_(pattern.value.as<std::uint64_t>()), rows_(rows) {
    std::memcpy(value_, pattern.value.bits.data(), sizeof(value_));
    std::memcpy(diagonal_, pattern.diagonal.bits.data(), sizeof(diagonal_));
  }

  LAZULI_HOST_DEVICE void write(T* element, Index row, Index col) const {
    if (kind_ == Pattern::Kind::Random) {
      const RandomBits bits = philox(key_, static_cast<std::uint64_t>(row + col * rows_));
      for (int part = 0; part < parts; ++part) element[part] = uniformFrom<T>(part == 0 ? bits.low : bits.high);
    } else {
      const bool onDiagonal = kind_ == Pattern::Kind::Diagonal && row == col;
      for (int part = 0; part < parts; ++part) element[part] = onDiagonal ? diagonal_[part] : value_[part];
    }
  }

 private:
  Pattern::Kind kind_;
  std::uint64_t key_;
  Index rows_;
  T value_[parts];     // NOLINT(modernize-avoid-c-arrays): std::array is not for kernels
  T diagonal_[parts];  // NOLINT(modernize-avoid-c-arrays)
};

template <class Scalar>
using PatternValueFor = PatternValue<RealOf<Scalar>, isComplex<Scalar> ? 2 : 1>;

}  // namespace lazuli::detail
