#pragma once

#include <ostream>
#include <type_traits>
#include <utility>

#include "lazuli/core/comma_initializer.hpp"
#include "lazuli/core/creation_members.hpp"
#include "lazuli/expr/user_function.hpp"

namespace lazuli {
namespace detail {

/// select's branches, of which one may be a scalar.
template <class If, class Then, class Else>
LAZULI_INLINE auto selectBetween(const If& condition, Then&& then, Else&& otherwise) {
  if constexpr (Expression<Then> && Expression<Else>) {
    return select(asTruths(condition), nodeOf(std::forward<Then>(then)), nodeOf(std::forward<Else>(otherwise)));
  } else if constexpr (Expression<Then>) {
    const auto& branch = nodeOf(std::forward<Then>(then));
    return select(asTruths(condition), branch, filledLike(branch, static_cast<ScalarOf<NodeOf<Then>>>(otherwise)));
  } else if constexpr (Expression<Else>) {
    const auto& branch = nodeOf(std::forward<Else>(otherwise));
    return select(asTruths(condition), filledLike(branch, static_cast<ScalarOf<NodeOf<Else>>>(then)), branch);
  } else {
    using T = std::common_type_t<Then, Else>;
    return select(asTruths(condition), filledLike(condition, static_cast<T>(then)),
                  filledLike(condition, static_cast<T>(otherwise)));
  }
}

/// select gives the kind of its branches, as in Eigen.
template <class... Candidates>
inline constexpr bool firstKindIsArray = false;
template <class First, class... Rest>
inline constexpr bool firstKindIsArray<First, Rest...> =
    Expression<First> ? ArrayExpression<First> : firstKindIsArray<Rest...>;

/// A host copy with the format to print it in.
template <class EigenMatrix>
struct Formatted {
  EigenMatrix matrix;
  IOFormat format;

  friend std::ostream& operator<<(std::ostream& stream, const Formatted& self) {
    return stream << self.matrix.format(self.format);
  }
};

}  // namespace detail

/// What matrices, arrays and expressions of both have in common. Template your functions on it to take any of them.
template <class Derived>
class DenseBase : public detail::CreationMembers<Derived> {
  using S = typename detail::Traits<Derived>::Shape;
  static constexpr bool isArray = detail::Traits<Derived>::isArray;

 public:
  /// Any overlap of the source with the destination acts as if the source were copied first.
  template <detail::Expression E>
  LAZULI_INLINE Derived& operator=(const E& source) {
    return this->derived().assignNode(detail::nodeOf(source));
  }
  Derived& operator=(const DenseBase& source) { return this->derived().assignNode(detail::nodeOf(source)); }

  template <class E>
  LAZULI_INLINE Derived& operator+=(const E& other) {
    static_assert(isArray || detail::Expression<E>, "lazuli: use array() to add a scalar to each element");
    return update<detail::ops::Add>(other);
  }
  template <class E>
  LAZULI_INLINE Derived& operator-=(const E& other) {
    static_assert(isArray || detail::Expression<E>, "lazuli: use array() to subtract a scalar from each element");
    return update<detail::ops::Subtract>(other);
  }
  /// Of two matrices, the matrix product.
  template <class E>
  LAZULI_INLINE Derived& operator*=(const E& other) {
    if constexpr (isArray || detail::Numeric<E>) {
      return update<detail::ops::Multiply>(other);
    } else {
      return *this = this->derived() * other;
    }
  }
  template <class E>
  LAZULI_INLINE Derived& operator/=(const E& other) {
    static_assert(isArray || detail::Numeric<E> || detail::OneByOneMatrix<E>,
                  "lazuli: use cwiseQuotient() or array() to divide elements");
    return update<detail::ops::Divide>(other);
  }

  /// Accepted and ignored: overlap is always detected, and where there is none no temporary is made.
  LAZULI_INLINE Derived& noalias() { return this->derived(); }

  template <class First>
  LAZULI_INLINE CommaInitializer<Derived> operator<<(const First& first) {
    static_assert(detail::Traits<Derived>::writable, "lazuli: this expression cannot be assigned to");
    return {this->derived(), first};
  }

  /// Exchanges elements. Two whole matrices of one type exchange their storage.
  template <detail::Expression E>
  void swap(E&& other) {
    static_assert(detail::writableAs<Derived&> && detail::TraitsFor<E>::writable,
                  "lazuli: this expression cannot be assigned to");
    if constexpr (detail::Traits<Derived>::plain &&
                  std::is_same_v<typename std::remove_cvref_t<E>::DerivedType, Derived>) {
      std::swap(this->derived(), other.const_cast_derived());
    } else {
      detail::swapElements(this->derived().node(), detail::nodeOf(std::forward<E>(other)));
    }
  }

  void transposeInPlace() { this->derived().assignNode(detail::transposed(this->derived().node())); }
  void reverseInPlace() { *this = this->reverse(); }

  /// The value now, as a matrix or array of its own.
  auto eval() const { return DenseBase::PlainObject::of(this->derived().node()); }

  // clang-format off
  LAZULI_READER((), operator-(), detail::wrap<isArray>(detail::cwise<detail::ops::Negate>(self)))
  LAZULI_READER((), conjugate(), detail::wrap<isArray>(detail::conjugated(self)))
  LAZULI_READER((template <class T>), cast(), detail::wrap<isArray>(detail::cast<T>(self)))

  LAZULI_READER((), replicate(Index down, Index across),
                detail::wrap<isArray>(detail::multiplied<detail::MapKind::Repeat, Dynamic, Dynamic>(self, down, across)))
  LAZULI_READER((template <int Down, int Across>), replicate(),
                detail::wrap<isArray>(detail::multiplied<detail::MapKind::Repeat, Down, Across>(self, Down, Across)))

  /// `then` where this is true, and `otherwise` elsewhere. Either may be a scalar.
  LAZULI_READER((template <class Then, class Else>), select(Then&& then, Else&& otherwise),
                detail::wrap<detail::firstKindIsArray<Then, Else, Derived>>(
                    detail::selectBetween(self, std::forward<Then>(then), std::forward<Else>(otherwise))))

  /// Your function of each element. It runs on the host, on the calling thread.
  LAZULI_READER((template <class F>), unaryExpr(const F& function), detail::wrap<isArray>(detail::userFunction(function, self)))
  LAZULI_READER((template <detail::Expression E, class F>), binaryExpr(E&& other, const F& function),
                detail::wrap<isArray>(detail::userFunction(function, self, detail::nodeOf(std::forward<E>(other)))))
  // clang-format on

  /// A copy on the host, as the Eigen matrix or array of the same shape.
  auto toEigen() const {
    using Result = std::conditional_t<isArray, Eigen::Array<typename S::Scalar, S::rows, S::cols, S::options>,
                                      detail::EigenMatrixFor<S>>;
    const auto& value = detail::direct(this->derived().node());
    Result result;
    result.resize(value.rows(), value.cols());
    detail::readElements(S::rowMajor ? value.operand().transposed() : value.operand(), result.data());
    return result;
  }

  auto format(const IOFormat& format) const { return detail::Formatted<decltype(toEigen())>{toEigen(), format}; }

 protected:
  DenseBase() = default;
  DenseBase(const DenseBase&) = default;
  ~DenseBase() = default;

 private:
  template <class Operation, class E>
  LAZULI_INLINE Derived& update(const E& other) {
    static_assert(detail::Traits<Derived>::writable, "lazuli: this expression cannot be assigned to");
    const auto& self = this->derived().node();
    if constexpr (detail::OneByOneMatrix<E> && (isArray || std::is_same_v<Operation, detail::ops::Divide>)) {
      update<Operation>(other.value());
    } else {
      detail::assign(self, detail::cwise<Operation>(self, detail::orientedLike<S>(detail::beside(self, other))));
    }
    return this->derived();
  }
};

template <class Derived>
std::ostream& operator<<(std::ostream& stream, const DenseBase<Derived>& expression) {
  return stream << expression.toEigen();
}

/// The root of the hierarchy in Eigen.
template <class Derived>
using EigenBase = DenseBase<Derived>;

}  // namespace lazuli

// For the element-wise members of MatrixBase and ArrayBase. The other operand is an expression or a scalar.
#define LAZULI_UNARY_MEMBER(Op, name) \
  LAZULI_READER((), name(), detail::wrap<isArray>(detail::cwise<detail::ops::Op>(self)))
#define LAZULI_BINARY_MEMBER(Op, name)       \
  LAZULI_READER(                             \
      (template <class E>), name(E&& other), \
      detail::wrap<isArray>(detail::cwise<detail::ops::Op>(self, detail::beside(self, std::forward<E>(other)))))
