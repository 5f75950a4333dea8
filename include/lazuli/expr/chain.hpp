#pragma once

#include <array>
#include <type_traits>

#include "lazuli/expr/product.hpp"

// Normalising a product to alpha * (factors) + beta * C, whatever its spelling.

namespace lazuli::detail {

/// A node that is a scalar times another: `Inner`, `inner(node)` and `apply(node, scale)`.
template <class N>
struct Scaling {
  static constexpr bool found = false;
};

template <class T, class Indices, class N>
struct Scaling<CwiseNode<ops::Negate, T, Indices, N>> {
  using Inner = N;
  static constexpr bool found = true;
  static const N& inner(const auto& node) { return kid<0>(node); }
  static auto apply(const auto& /*node*/, auto scale) { return -scale; }
};

template <class Operation, class T, class Indices, class X, class Y>
  requires(FieldScalar<T> && ((std::is_same_v<Operation, ops::Multiply> && (isFilled<X> || isFilled<Y>)) ||
                              (std::is_same_v<Operation, ops::Divide> && isFilled<Y>)))
struct Scaling<CwiseNode<Operation, T, Indices, X, Y>> {
  static constexpr std::size_t scalar = isFilled<Y> ? 1 : 0;
  using Inner = std::conditional_t<isFilled<Y>, X, Y>;
  static constexpr bool found = true;
  static const Inner& inner(const auto& node) { return kid<1 - scalar>(node); }
  template <class Scale>
  static Scale apply(const auto& node, Scale scale) {
    node.check("scaling");
    return Operation::apply(scale, kid<scalar>(node).value);
  }
};

/// Strips every scalar off a node, and multiplies them into `scale`.
template <class N, class T>
LAZULI_INLINE const auto& unscaled(const N& node, T& scale) {
  if constexpr (Scaling<N>::found) {
    scale = Scaling<N>::apply(node, scale);
    return unscaled(Scaling<N>::inner(node), scale);
  } else {
    return node;
  }
}

template <class N>
struct UnscaledFor {
  using Type = N;
};
template <class N>
  requires Scaling<N>::found
struct UnscaledFor<N> : UnscaledFor<typename Scaling<N>::Inner> {};
template <class N>
using Unscaled = typename UnscaledFor<N>::Type;

template <class N>
inline constexpr bool isConjugate = false;
template <class T, class Indices, class N>
inline constexpr bool isConjugate<CwiseNode<ops::Conjugate, T, Indices, N>> = true;

template <class N>
inline constexpr std::size_t factorCount = 1;
template <class L, class R>
inline constexpr std::size_t factorCount<Product<L, R>> = factorCount<Unscaled<L>> + factorCount<Unscaled<R>>;
template <class T, class Indices, class N>
inline constexpr std::size_t factorCount<CwiseNode<ops::Conjugate, T, Indices, N>> = factorCount<Unscaled<N>>;

/// The factors of a product, with the temporaries that hold those that had to be evaluated.
template <class T, std::size_t capacity>
class Chain {
 public:
  T alpha;

  explicit Chain(T scale) : alpha(scale) {}

  std::span<const Factor> factors() const { return {factors_.data(), count_}; }

  template <class N>
  LAZULI_INLINE void add(const N& scaled) {
    addUnscaled(unscaled(scaled, alpha));
  }

  /// The node as an operand with scalars of type T, which may be marked as conjugated. There is room for one a factor.
  template <class N>
  LAZULI_INLINE Operand operandOf(const N& node) {
    if constexpr (N::facts.direct && std::is_same_v<ScalarOf<N>, T>) {
      return node.operand();
    } else if constexpr (isConjugate<N>) {
      Operand plain = operandOf(kid<0>(node));
      plain.conjugate = !plain.conjugate;
      return plain;
    } else {
      auto held = Matrix<T, Dynamic, Dynamic>::of(cast<T>(node)).node();
      temporaries_[count_] = std::move(held.owner);
      return held.operand();
    }
  }

 private:
  using Structure = Factor::Structure;

  LAZULI_INLINE void push(const Operand& operand, Structure structure, Triangle triangle = Triangle::Lower) {
    factors_[count_++] = {operand, structure, triangle};
  }

  template <class N>
  LAZULI_INLINE void addUnscaled(const N& node) {
    push(operandOf(node), Structure::General);
  }

  template <class L, class R>
  LAZULI_INLINE void addUnscaled(const Product<L, R>& node) {
    node.check();
    add(node.left);
    add(node.right);
  }

  template <class U, class Indices, class N>
  LAZULI_INLINE void addUnscaled(const CwiseNode<ops::Conjugate, U, Indices, N>& node) {
    const std::size_t first = count_;
    alpha = std::conj(alpha);
    add(kid<0>(node));
    alpha = std::conj(alpha);
    for (std::size_t k = first; k < count_; ++k) factors_[k].operand.conjugate = !factors_[k].operand.conjugate;
  }

  template <class N>
  void addUnscaled(const Inverse<N>& node) {
    requireSquare("inverse", node);
    push(operandOf(node.inner), Structure::Inverse);
  }

  template <class N>
  void addUnscaled(const Diagonal<N>& node) {
    push(operandOf(node.inner), Structure::Diagonal);
  }

  template <unsigned upLo, class N>
    requires FieldScalar<T>
  void addUnscaled(const SelfAdjoint<upLo, N>& node) {
    requireSquare("selfadjointView", node);
    push(operandOf(node.inner), Structure::SelfAdjoint, node.triangle);
  }

  template <unsigned mode, class N>
    requires(FieldScalar<T> && !Triangular<mode, N>::strict)
  void addUnscaled(const Triangular<mode, N>& node) {
    if (node.rows() != node.cols()) return push(operandOf(node), Structure::General);
    push(operandOf(node.inner), Structure::Triangular, node.triangle);
  }

  std::array<Factor, capacity> factors_;
  std::array<StorageOwner, capacity> temporaries_;
  std::size_t count_ = 0;
};

template <class T, class N>
void multiplyInto(const Operand& to, const N& node, T scale, T beta) {
  static_assert(!std::is_same_v<T, bool>, "lazuli: cast bool matrices to int before multiplying them");
  Chain<T, factorCount<Unscaled<N>>> chain(scale);
  chain.add(node);
  const auto number = [](T x) { return Number(static_cast<double>(std::real(x)), static_cast<double>(std::imag(x))); };
  multiplyChain(to, number(chain.alpha), chain.factors(), number(beta));
}

template <class N>
inline constexpr bool isChain = false;
template <class L, class R>
inline constexpr bool isChain<Product<L, R>> = Product<L, R>::way == ProductWay::Chain;
template <class T, class Indices, class N>
inline constexpr bool isChain<CwiseNode<ops::Conjugate, T, Indices, N>> = isChain<Unscaled<N>>;

template <class N>
inline constexpr bool isChainPlusMatrix = false;
template <class Operation, class T, class Indices, class X, class Y>
  requires(std::is_same_v<Operation, ops::Add> || std::is_same_v<Operation, ops::Subtract>)
inline constexpr bool isChainPlusMatrix<CwiseNode<Operation, T, Indices, X, Y>> =
    isChain<Unscaled<X>> ? Unscaled<Y>::facts.direct : isChain<Unscaled<Y>> && Unscaled<X>::facts.direct;

/// A scaled product is one call.
template <class N>
  requires isChain<Unscaled<N>>
struct Accumulation<N> {
  static constexpr bool possible = true;
  static bool apply(const Operand& to, const N& node) {
    multiplyInto(to, node, ScalarOf<N>(1), ScalarOf<N>(0));
    return true;
  }
};

/// So is a scaled product plus a multiple of the destination.
template <class N>
  requires isChainPlusMatrix<Unscaled<N>>
struct Accumulation<N> {
  using T = ScalarOf<N>;
  static constexpr bool possible = true;

  static bool apply(const Operand& to, const N& node) {
    T scale(1);
    return add(to, unscaled(node, scale), scale);
  }

 private:
  template <class Operation, class U, class Indices, class X, class Y>
  static bool add(const Operand& to, const CwiseNode<Operation, U, Indices, X, Y>& sum, const T& scale) {
    constexpr std::size_t chain = isChain<Unscaled<X>> ? 0 : 1;
    sum.check(operationName(Operation::op));
    std::array<T, 2> scales{scale, std::is_same_v<Operation, ops::Subtract> ? -scale : scale};
    T& beta = scales[1 - chain];
    // With a beta of 0 the destination would not be read, and a NaN in it would be lost.
    if (!unscaled(kid<1 - chain>(sum), beta).operand().coincides(to) || beta == T(0)) return false;
    multiplyInto(to, kid<chain>(sum), scales[chain], beta);
    return true;
  }
};

}  // namespace lazuli::detail
