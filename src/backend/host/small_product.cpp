#include "backend/host/small_product.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <type_traits>

#include "backend/host/cpu.hpp"
#include "backend/host/tasks.hpp"
#include "lazuli/portable/math.hpp"

namespace lazuli::detail::host {
namespace {

template <class T>
LAZULI_INLINE T times(T x, T y) {
  if constexpr (isComplex<T>) {
    return {x.real() * y.real() - x.imag() * y.imag(), x.real() * y.imag() + x.imag() * y.real()};
  } else {
    return x * y;
  }
}

/// A typed view whose members the optimiser can keep in registers.
template <class T>
struct Strided {
  T* first;
  Index down;
  Index across;
  bool conjugate;

  LAZULI_INLINE static Strided of(const View& view) {
    return {static_cast<T*>(view.data), view.rowStride, view.colStride, view.conjugate};
  }
  LAZULI_INLINE Strided transposed() const { return {first, across, down, conjugate}; }
  LAZULI_INLINE T* at(Index i, Index j) const { return first + i * down + j * across; }
  LAZULI_INLINE T operator()(Index i, Index j) const {
    using lazuli_portable::conj;
    return isComplex<T> && conjugate ? conj(*at(i, j)) : *at(i, j);
  }
};

template <class T>
struct SmallProduct {
  T alpha;
  T beta;
  Strided<T> a;
  Strided<T> b;
  Strided<T> c;
  Index rows;
  Index cols;
  Index depth;

  LAZULI_INLINE static SmallProduct of(const Gemm& p) {
    return {scalarFrom<T>(p.alpha),
            scalarFrom<T>(p.beta),
            Strided<T>::of(p.a),
            Strided<T>::of(p.b),
            Strided<T>::of(p.c),
            p.c.rows,
            p.c.cols,
            p.a.cols};
  }

  LAZULI_INLINE SmallProduct transposed() const {
    return {alpha, beta, b.transposed(), a.transposed(), c.transposed(), cols, rows, depth};
  }

  LAZULI_INLINE void store(Index i, Index j, T sum) const {
    if (!isComplex<T> || alpha != T(1)) sum = times(alpha, sum);
    *c.at(i, j) = beta == T(0) ? sum : sum + times(beta, *c.at(i, j));
  }

  LAZULI_INLINE void byElements() const {
    for (Index j = 0; j < cols; ++j) {
      for (Index i = 0; i < rows; ++i) {
        T sum(0);
#pragma GCC unroll 1
        for (Index k = 0; k < depth; ++k) sum += times(a(i, k), b(k, j));
        store(i, j, sum);
      }
    }
  }
};

// NOLINTBEGIN(modernize-avoid-c-arrays): a vector type loses its attributes as a template argument

/// Real products with blocks of the result held in vector registers.
template <class T>
struct VectorProduct : SmallProduct<T> {
  using Vector [[gnu::vector_size(32)]] = T;
  static constexpr Index width = 32 / sizeof(T);
  using SmallProduct<T>::alpha, SmallProduct<T>::beta, SmallProduct<T>::a, SmallProduct<T>::b, SmallProduct<T>::c;
  using SmallProduct<T>::rows, SmallProduct<T>::cols, SmallProduct<T>::depth;

  LAZULI_INLINE static void load(Vector& to, const T* from) { std::memcpy(&to, from, sizeof(to)); }

  /// Rows from `done` on of a vector's worth that starts at row `first`.
  LAZULI_INLINE void storeVector(Index done, Index first, Index j, const Vector& sums) const {
    if (c.down == 1 && (first == done || beta == 0)) {
      Vector result = alpha * sums;
      if (beta != 0) {
        Vector old;
        load(old, c.at(first, j));
        result += beta * old;
      }
      std::memcpy(c.at(first, j), &result, sizeof(result));
    } else {
      T values[width];
      std::memcpy(values, &sums, sizeof(values));
#pragma GCC unroll 1
      for (Index i = done; i < first + width; ++i) this->store(i, j, values[i - first]);
    }
  }

  /// `tall` vectors down by `wide` columns, from (i, j). The last vector is moved up if it would pass the end.
  template <int tall, int wide>
  LAZULI_INLINE void block(Index i, Index j) const {
    const auto firstOf = [&](int v) { return v + 1 < tall ? i + v * width : std::min(i + v * width, rows - width); };
    Vector sums[tall][wide] = {};
#pragma GCC unroll 1
    for (Index k = 0; k < depth; ++k) {
      LAZULI_UNROLL
      for (int v = 0; v < tall; ++v) {
        Vector column;
        load(column, a.first + firstOf(v) + k * a.across);
        LAZULI_UNROLL
        for (int w = 0; w < wide; ++w) sums[v][w] += column * b(k, j + w);
      }
    }
    LAZULI_UNROLL
    for (int n = 0; n < tall * wide; ++n)
      storeVector(i + n % tall * width, firstOf(n % tall), j + n / tall, sums[n % tall][n / tall]);
  }

  template <int tall, int wide>
  LAZULI_INLINE void strip(Index i, Index j) const {
    for (; rows - i > (tall - 1) * width; i += tall * width) block<tall, wide>(i, j);
    if constexpr (tall > 1) strip<tall / 2, wide>(i, j);
  }

  /// For an `a` whose columns are adjacent in memory.
  LAZULI_INLINE void byColumns() const {
    Index j = 0;
    for (; j + 4 <= cols; j += 4) strip<2, 4>(0, j);
    for (; j < cols; ++j) strip<8, 1>(0, j);
  }

  template <int count>
  LAZULI_INLINE void dots(Index i, Index j) const {
    Vector sums[count] = {};
    const Index whole = depth / width * width;
    for (Index k = 0; k < whole; k += width) {
      Vector x;
      load(x, b.first + k + j * b.across);
      LAZULI_UNROLL
      for (int n = 0; n < count; ++n) {
        Vector row;
        load(row, a.first + (i + n) * a.down + k);
        sums[n] += row * x;
      }
    }
    LAZULI_UNROLL
    for (int n = 0; n < count; ++n) {
      T sum = 0;
      LAZULI_UNROLL
      for (int lane = 0; lane < width; ++lane) sum += sums[n][lane];
#pragma GCC unroll 1
      for (Index k = whole; k < depth; ++k) sum += a(i + n, k) * b(k, j);
      this->store(i + n, j, sum);
    }
  }

  /// For rows of `a` and columns of `b` that are adjacent in memory.
  LAZULI_INLINE void byDots() const {
    for (Index j = 0; j < cols; ++j) {
      Index i = 0;
      for (; i + 4 <= rows; i += 4) dots<4>(i, j);
      for (; i < rows; ++i) dots<1>(i, j);
    }
  }
};

// NOLINTEND(modernize-avoid-c-arrays)

template <class T>
LAZULI_INLINE void multiplyReal(const Gemm& product) {
  constexpr Index width = VectorProduct<T>::width;
  constexpr Index packedElements = 4096;
  VectorProduct<T> p{SmallProduct<T>::of(product)};
  if (p.rows < width && p.cols < width && p.depth < 2 * width) return p.byElements();
  if (p.rows == 1 || (p.cols >= width && (p.rows < width || (p.a.down != 1 && p.b.across == 1)))) p = {p.transposed()};

  alignas(32) std::array<T, packedElements> packed;
  if (p.a.down != 1 && p.rows >= width && p.cols >= 4 && p.rows * p.depth <= packedElements) {
    for (Index k = 0; k < p.depth; ++k) {
#pragma GCC unroll 1
      for (Index i = 0; i < p.rows; ++i) packed[static_cast<std::size_t>(i + k * p.rows)] = p.a(i, k);
    }
    p.a = {packed.data(), 1, p.rows, false};
  }
  if (p.a.down == 1 && p.rows >= width) return p.byColumns();
  if (p.a.across == 1 && p.b.down == 1) return p.byDots();
  p.byElements();
}

LAZULI_FOR_EACH_CPU void multiplyFloats(const Gemm& product) { multiplyReal<float>(product); }
LAZULI_FOR_EACH_CPU void multiplyDoubles(const Gemm& product) { multiplyReal<double>(product); }

}  // namespace

void multiplyDirectly(const Gemm& product) {
  withScalarType(product.c.type, [&]<class T>() {
    if constexpr (std::is_same_v<T, double>) {
      multiplyDoubles(product);
    } else if constexpr (std::is_same_v<T, float>) {
      multiplyFloats(product);
    } else if constexpr (std::is_same_v<T, int>) {
      multiplyReal<int>(product);
    } else if constexpr (!std::is_same_v<T, bool>) {
      SmallProduct<T>::of(product).byElements();
    }
  });
}

void multiplyInBlocks(const Gemm& product) {
  constexpr Index side = 64;
  const Index depth = product.a.cols;
  Grid{Window::whole(product.c.rows, product.c.cols), side, side}.forEachInParallel([&](const Window& w) {
    const auto [row, col] = w.origin;
    for (Index k = 0; k < depth; k += side) {
      const Index count = std::min(side, depth - k);
      multiplyDirectly({product.alpha, product.a.block(row, k, w.rows, count), product.b.block(k, col, count, w.cols),
                        k == 0 ? product.beta : 1, product.c.block(row, col, w.rows, w.cols)});
    }
  });
}

}  // namespace lazuli::detail::host
