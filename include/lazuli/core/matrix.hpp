#pragma once

#include <complex>

#include "lazuli/core/plain_object_base.hpp"

namespace lazuli {

/// A dense matrix or vector. Rows and Cols are numbers or Dynamic, and Options is ColMajor or RowMajor.
template <class T, int Rows, int Cols, int Options>
class Matrix : public PlainObjectBase<Matrix<T, Rows, Cols, Options>> {
 public:
  using PlainObjectBase<Matrix>::PlainObjectBase;
  using PlainObjectBase<Matrix>::operator=;
};

/// The same elements, with operators that work element by element.
template <class T, int Rows, int Cols, int Options>
class Array : public PlainObjectBase<Array<T, Rows, Cols, Options>> {
 public:
  using PlainObjectBase<Array>::PlainObjectBase;
  using PlainObjectBase<Array>::operator=;
};

/// The Lazuli matrix or array with the value of an Eigen expression.
template <class E>
auto fromEigen(const Eigen::DenseBase<E>& source) {
  using S = detail::Shape<typename E::Scalar, E::RowsAtCompileTime, E::ColsAtCompileTime, E::IsRowMajor>;
  return detail::PlainFor<S, std::is_base_of_v<Eigen::ArrayBase<E>, E>>(source);
}

template <class T, int Size>
using Vector = Matrix<T, Size, 1>;
template <class T, int Size>
using RowVector = Matrix<T, 1, Size>;

// Eigen's names: MatrixXd, Vector3f, RowVectorXcd, MatrixX3i, ArrayXd, ArrayXXd, MatrixX<T> and so on.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define LAZULI_SQUARE_NAMES(head, T, suffix, size, n)   \
  head using Matrix##n##suffix = Matrix<T, size, size>; \
  head using Vector##n##suffix = Matrix<T, size, 1>;    \
  head using RowVector##n##suffix = Matrix<T, 1, size>; \
  head using Array##n##suffix = Array<T, size, 1>;      \
  head using Array##n##n##suffix = Array<T, size, size>;
#define LAZULI_FIXED_NAMES(head, T, suffix, n)             \
  LAZULI_SQUARE_NAMES(head, T, suffix, n, n)               \
  head using Matrix##n##X##suffix = Matrix<T, n, Dynamic>; \
  head using MatrixX##n##suffix = Matrix<T, Dynamic, n>;   \
  head using Array##n##X##suffix = Array<T, n, Dynamic>;   \
  head using ArrayX##n##suffix = Array<T, Dynamic, n>;
#define LAZULI_NAMES(head, T, suffix)              \
  LAZULI_SQUARE_NAMES(head, T, suffix, Dynamic, X) \
  LAZULI_FIXED_NAMES(head, T, suffix, 2)           \
  LAZULI_FIXED_NAMES(head, T, suffix, 3)           \
  LAZULI_FIXED_NAMES(head, T, suffix, 4)

// clang-format off
LAZULI_NAMES(, float, f)
LAZULI_NAMES(, double, d)
LAZULI_NAMES(, std::complex<float>, cf)
LAZULI_NAMES(, std::complex<double>, cd)
LAZULI_NAMES(, int, i)
LAZULI_NAMES(template <class T>, T, )
// clang-format on
// NOLINTEND(bugprone-macro-parentheses)

#undef LAZULI_NAMES
#undef LAZULI_FIXED_NAMES
#undef LAZULI_SQUARE_NAMES

}  // namespace lazuli
