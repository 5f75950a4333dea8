#pragma once

#include <compare>
#include <iterator>
#include <type_traits>

#include "lazuli/expr/elements.hpp"

namespace lazuli::detail {

/// Walks a vector whose element k is `source(k)`.
template <class Source>
class ElementIterator {
 public:
  using iterator_category = std::random_access_iterator_tag;
  using difference_type = Index;
  using reference = std::invoke_result_t<const Source&, Index>;
  using value_type = std::remove_cvref_t<reference>;

  ElementIterator() = default;
  ElementIterator(Source source, Index index) : source_(source), index_(index) {}

  reference operator*() const { return source_(index_); }
  reference operator[](Index offset) const { return source_(index_ + offset); }
  auto* operator->() const { return &source_(index_); }

  ElementIterator& operator+=(Index offset) {
    index_ += offset;
    return *this;
  }
  ElementIterator& operator-=(Index offset) { return *this += -offset; }
  ElementIterator& operator++() { return *this += 1; }
  ElementIterator& operator--() { return *this -= 1; }
  ElementIterator operator++(int) { return {source_, index_++}; }
  ElementIterator operator--(int) { return {source_, index_--}; }

  friend ElementIterator operator+(ElementIterator it, Index offset) { return it += offset; }
  friend ElementIterator operator+(Index offset, ElementIterator it) { return it += offset; }
  friend ElementIterator operator-(ElementIterator it, Index offset) { return it -= offset; }
  friend Index operator-(const ElementIterator& a, const ElementIterator& b) { return a.index_ - b.index_; }
  friend bool operator==(const ElementIterator& a, const ElementIterator& b) { return a.index_ == b.index_; }
  friend auto operator<=>(const ElementIterator& a, const ElementIterator& b) { return a.index_ <=> b.index_; }

 private:
  Source source_{};
  Index index_ = 0;
};

template <class T>
struct StridedSource {
  T* first;
  Index stride;
  T& operator()(Index k) const { return first[k * stride]; }
};

template <class N, bool writable>
struct NodeSource {
  const N* node;
  decltype(auto) operator()(Index k) const {
    if constexpr (writable && HasReferences<N>) {
      return referenceAt(*node, linearPosition(*node, k));
    } else {
      return valueAt(*node, linearPosition(*node, k));
    }
  }
};

/// A node that is not direct must outlive the iterator.
template <bool writable, class N>
auto iteratorAt(const N& node, Index index) {
  static_assert(N::Shape::isVector, "lazuli: only vectors can be iterated; use reshaped() on a matrix");
  using T = std::conditional_t<writable, ScalarOf<N>, const ScalarOf<N>>;
  if constexpr (N::facts.direct && N::facts.flat) {
    return static_cast<T*>(exposedData(node)) + index;
  } else if constexpr (N::facts.direct) {
    return ElementIterator(StridedSource<T>{exposedData(node), asColumn(node).operand().rowStride}, index);
  } else {
    return ElementIterator(NodeSource<N, writable>{&node}, index);
  }
}

}  // namespace lazuli::detail
