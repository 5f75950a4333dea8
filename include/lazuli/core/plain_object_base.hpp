#pragma once

#include <algorithm>
#include <initializer_list>
#include <type_traits>
#include <utility>

#include "lazuli/core/expr.hpp"
#include "lazuli/core/plain_elements.hpp"

namespace lazuli {

template <class Plain, int Alignment = Unaligned, class StrideType = Stride<0, 0>>
class Map;

template <int Size, int MaxSize = Size, class StorageIndex = int>
class PermutationMatrix;

/// What Matrix and Array share: they own their elements. Fixed sizes hold them inline, on the host.
template <class Derived>
class PlainObjectBase : public detail::BaseFor<Derived> {
  using Base = detail::BaseFor<Derived>;
  using S = typename detail::Traits<Derived>::Shape;
  using T = typename S::Scalar;
  using Elements = detail::PlainElements<S>;
  static_assert(detail::SupportedScalar<T>,
                "lazuli: scalars are float, double, their complex forms, int, int64_t and bool");

 public:
  static constexpr int Options = S::options;

  PlainObjectBase() = default;
  PlainObjectBase(PlainObjectBase&& other) noexcept : Base(), elements_(std::move(other.elements_)) {}
  LAZULI_INLINE PlainObjectBase(const PlainObjectBase& other) : Base() { assignNode(other.node()); }
  ~PlainObjectBase() = default;

  template <detail::Expression E>
  LAZULI_INLINE PlainObjectBase(const E& source) {
    assignNode(detail::nodeOf(source));
  }
  template <int Size, int MaxSize, class I>
  PlainObjectBase(const PermutationMatrix<Size, MaxSize, I>& source)
      : PlainObjectBase(source.template toDenseMatrix<T>()) {}

  /// A vector's size, or the element of a 1 x 1 matrix. Elements start with no value.
  template <detail::Numeric A>
  LAZULI_INLINE explicit PlainObjectBase(const A& a) {
    if constexpr (S::size == 1) {
      elements_.values = {static_cast<T>(a)};
    } else {
      resize(asSize(a));
    }
  }

  /// Rows and columns, or the elements of a fixed-size vector of two.
  template <detail::Numeric A, detail::Numeric B>
  LAZULI_INLINE PlainObjectBase(const A& a, const B& b) {
    if constexpr (S::size == 2) {
      elements_.values = {static_cast<T>(a), static_cast<T>(b)};
    } else {
      resize(asSize(a), asSize(b));
    }
  }

  /// The elements of a fixed-size vector.
  template <class... Rest>
    requires(S::isVector && S::size == 3 + sizeof...(Rest))
  LAZULI_INLINE PlainObjectBase(const T& x, const T& y, const T& z, const Rest&... rest)
      : elements_{{x, y, z, static_cast<T>(rest)...}} {}

  /// The elements of a fixed size, in storage order.
  explicit PlainObjectBase(const T* elements)
    requires(S::isFixed)
  {
    std::copy_n(elements, S::size, elements_.values.begin());
  }

  /// Rows of elements, as in {{1, 2}, {3, 4}}. A column vector may be given as one row.
  PlainObjectBase(std::initializer_list<std::initializer_list<T>> rows) {
    const auto height = static_cast<Index>(rows.size());
    const auto width = static_cast<Index>(height > 0 ? rows.begin()->size() : 0);
    const bool turned = S::cols == 1 && height == 1;
    resize(turned ? width : height, turned ? 1 : width);
    for (Index i = 0; i < height; ++i) {
      const auto& row = rows.begin()[i];
      if (std::ssize(row) != width) detail::throwMismatch("rows of a list", 1, width, 1, std::ssize(row));
      for (Index j = 0; j < width; ++j) this->setCoeff(turned ? j : i, turned ? 0 : j, row.begin()[j]);
    }
  }

  /// A copy of an Eigen matrix, array or expression.
  template <class E>
  explicit PlainObjectBase(const Eigen::EigenBase<E>& source) {
    const bool turned = S::isVector && E::IsVectorAtCompileTime &&
                        S::isRow != (E::RowsAtCompileTime == 1 && E::ColsAtCompileTime != 1) && S::size != 1;
    resize(turned ? source.cols() : source.rows(), turned ? source.rows() : source.cols());
    const auto view = this->template hostView<Access::Overwrite>();
    Eigen::Map<Eigen::Matrix<T, Dynamic, Dynamic, S::options>>(view.data(), source.rows(), source.cols()) =
        source.derived();
  }

  using Base::operator=;
  LAZULI_INLINE PlainObjectBase& operator=(const PlainObjectBase& other) {
    assignNode(other.node());
    return *this;
  }
  PlainObjectBase& operator=(PlainObjectBase&& other) noexcept {
    elements_ = std::move(other.elements_);
    return *this;
  }

  /// The elements are kept only if their number stays the same. One size may be NoChange.
  LAZULI_INLINE void resize(auto... sizes) {
    [[maybe_unused]] const detail::Position wanted = changedShape(sizes...);
    if constexpr (!S::isFixed) {
      if (!elements_.fits(wanted)) elements_ = Elements(wanted);
      elements_.shape = wanted;
    }
  }

  template <detail::Expression E>
  void resizeLike(const E& other) {
    const auto& like = detail::orientedLike<S>(detail::nodeOf(other));
    resize(like.rows(), like.cols());
  }

  /// Keeps the elements that both shapes have. One size may be NoChange.
  void conservativeResize(auto... sizes) {
    const detail::Position wanted = changedShape(sizes...);
    if (wanted.row != this->rows() || wanted.col != this->cols()) keepIn(uninitialized(wanted.row, wanted.col));
  }

  /// The same, with the new elements taken from `other`.
  template <detail::Expression E>
  void conservativeResizeLike(const E& other) {
    keepIn(other);
  }

  /// Ends the effect of data() and of iterators, whose pointers must not be used afterwards.
  void releaseData() const {
    if (detail::Storage* storage = elements_.operand().storage) storage->unexpose();
  }

  const Derived& eval() const& { return this->derived(); }
  Derived eval() && { return std::move(this->derived()); }

  static auto Map(T* elements, auto... sizes) { return lazuli::Map<Derived>(elements, sizes...); }
  static auto Map(const T* elements, auto... sizes) { return lazuli::Map<const Derived>(elements, sizes...); }

  /// @cond internal
  LAZULI_INLINE auto node() const& { return detail::Whole<const Elements*>{&elements_}; }
  LAZULI_INLINE auto node() const&& { return owningNode(elements_); }
  LAZULI_INLINE auto node() && { return owningNode(std::move(elements_)); }

  LAZULI_INLINE static Derived uninitialized(Index rows, Index cols) {
    Derived result;
    result.resize(rows, cols);
    return result;
  }

  template <class N>
  LAZULI_INLINE static Derived of(const N& source) {
    Derived result;
    result.assignNode(source);
    return result;
  }

  /// The storage is kept unless the number of elements changes; then the old one lives until the source is read.
  template <class N>
  LAZULI_INLINE Derived& assignNode(const N& source) {
    constexpr detail::Facts facts = decltype(node())::facts;
    const auto& from = detail::orientedLike<S>(source);
    const detail::Position wanted = detail::checkedShape<S>("assignment", from.rows(), from.cols());
    if constexpr (S::isFixed) {
      detail::assignOperand<S, facts>(elements_.operand(), from);
    } else {
      const bool keep = elements_.fits(wanted);
      detail::StorageOwner fresh =
          keep ? detail::StorageOwner() : detail::StorageOwner(wanted.row, wanted.col, sizeof(T));
      detail::assignOperand<S, facts>(
          detail::packedOperand<S>((keep ? elements_.owner : fresh).get(), nullptr, wanted.row, wanted.col), from);
      if (!keep) std::swap(elements_.owner, fresh);
      elements_.shape = wanted;
    }
    return this->derived();
  }
  /// @endcond

 private:
  template <class A>
  LAZULI_INLINE static Index asSize(const A& value) {
    static_assert(std::is_integral_v<A> || std::is_enum_v<A>,
                  "lazuli: sizes are integers; use {{...}} or << for elements");
    return static_cast<Index>(value);
  }

  template <class Held>
  LAZULI_INLINE static auto owningNode(Held&& elements) {
    if constexpr (S::isFixed) {
      return detail::Whole<Elements>{elements};
    } else {
      const detail::Operand whole = elements.operand();
      return detail::Strided<S, detail::Backing::Storage, true, detail::StorageOwner>{
          whole, std::forward<Held>(elements).owner};
    }
  }

  LAZULI_INLINE detail::Position changedShape(Index count) const { return Base::shape(count); }
  LAZULI_INLINE detail::Position changedShape(Index rows, Index cols) const { return Base::shape(rows, cols); }
  detail::Position changedShape(NoChange_t /*rows*/, Index cols) const { return Base::shape(this->rows(), cols); }
  detail::Position changedShape(Index rows, NoChange_t /*cols*/) const { return Base::shape(rows, this->cols()); }

  void keepIn(Derived resized) {
    const Index rows = std::min(resized.rows(), this->rows());
    const Index cols = std::min(resized.cols(), this->cols());
    resized.topLeftCorner(rows, cols) = this->topLeftCorner(rows, cols);
    elements_ = std::move(resized.elements_);
  }

  Elements elements_;
};

}  // namespace lazuli
