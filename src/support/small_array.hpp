#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <span>
#include <utility>

namespace lazuli::detail {

/// A sequence whose capacity is set at construction. A small one takes no heap, and initialises only what is added.
template <class T, std::size_t inlineCapacity = 8>
class SmallArray {
 public:
  explicit SmallArray(std::size_t capacity)
      : heap_(capacity > inlineCapacity ? new std::byte[capacity * sizeof(T)] : nullptr),
        first_(reinterpret_cast<T*>(heap_ ? heap_.get() : inline_.data())) {}
  ~SmallArray() { std::destroy_n(first_, size_); }

  SmallArray(const SmallArray&) = delete;
  SmallArray& operator=(const SmallArray&) = delete;

  template <class... Arguments>
  T& add(Arguments&&... arguments) {
    std::construct_at(first_ + size_, std::forward<Arguments>(arguments)...);
    return first_[size_++];
  }

  std::size_t size() const { return size_; }
  T* begin() const { return first_; }
  T* end() const { return first_ + size_; }
  T& operator[](std::size_t index) const { return first_[index]; }
  std::span<T> span() const { return {first_, size_}; }

 private:
  alignas(T) std::array<std::byte, inlineCapacity * sizeof(T)> inline_;
  std::unique_ptr<std::byte[]> heap_;  // NOLINT(modernize-avoid-c-arrays)
  T* first_;
  std::size_t size_ = 0;
};

}  // namespace lazuli::detail
