#pragma once

#include <Eigen/Core>
#include <type_traits>

#include "lazuli/core/scalar.hpp"

namespace lazuli {

// Eigen's own constants and traits, so that a file may use both libraries.
// NOLINTBEGIN(misc-unused-using-decls)
using Eigen::Aligned16, Eigen::Aligned32, Eigen::Aligned64, Eigen::Aligned, Eigen::Unaligned;
using Eigen::aligned_allocator, Eigen::AutoAlign, Eigen::ColMajor, Eigen::DontAlign, Eigen::RowMajor;
using Eigen::AutoOrder, Eigen::AutoSize, Eigen::AutoSize_t, Eigen::NoChange, Eigen::NoChange_t;
using Eigen::ComputationInfo, Eigen::InvalidInput, Eigen::NoConvergence, Eigen::NumericalIssue, Eigen::Success;
using Eigen::DontAlignCols, Eigen::FullPrecision, Eigen::IOFormat, Eigen::StreamPrecision;
using Eigen::Dynamic, Eigen::Infinity, Eigen::NumTraits;
using Eigen::InnerStride, Eigen::OuterStride, Eigen::Stride;
using Eigen::Lower, Eigen::StrictlyLower, Eigen::StrictlyUpper, Eigen::UnitLower, Eigen::UnitUpper, Eigen::Upper;
using Eigen::OnTheLeft, Eigen::OnTheRight;
// NOLINTEND(misc-unused-using-decls)

namespace detail {

constexpr int defaultOrder(int rows, int cols) { return rows == 1 && cols != 1 ? RowMajor : ColMajor; }

constexpr bool sizesFit(int a, int b) { return a == b || a == Dynamic || b == Dynamic; }
constexpr int knownSize(int a, int b) { return a == Dynamic ? b : a; }
constexpr int sizeProduct(int a, int b) { return a == Dynamic || b == Dynamic ? Dynamic : a * b; }

/// What is known of a matrix at compile time. Name it through `Shape`.
template <class T, int Rows, int Cols, bool IsRowMajor>
struct ShapeInfo {
  using Scalar = T;
  static constexpr int rows = Rows;
  static constexpr int cols = Cols;
  static constexpr int size = sizeProduct(Rows, Cols);
  static constexpr bool rowMajor = IsRowMajor;
  static constexpr int options = IsRowMajor ? RowMajor : ColMajor;
  static constexpr bool isFixed = size != Dynamic;
  static constexpr bool isVector = Rows == 1 || Cols == 1;
  static constexpr bool isRow = Rows == 1 && Cols != 1;
  /// Worth unrolling, and evaluating in registers.
  static constexpr bool isTiny = isFixed && size > 0 && size <= 144;
};

/// A row vector is always row-major and a column vector column-major.
template <class T, int Rows, int Cols, bool IsRowMajor = false>
using Shape = ShapeInfo<T, Rows, Cols, Cols != 1 && (Rows == 1 || IsRowMajor)>;

template <class S, class T>
using WithScalar = Shape<T, S::rows, S::cols, S::rowMajor>;

template <class S>
using EigenMatrixFor = Eigen::Matrix<typename S::Scalar, S::rows, S::cols, S::options>;

/// A size, which costs no load where it is a constant.
template <int Known>
constexpr Index sizeOr(Index runTime) {
  return Known == Dynamic ? runTime : Known;
}

}  // namespace detail

template <class T, int Rows, int Cols, int Options = detail::defaultOrder(Rows, Cols)>
class Matrix;
template <class T, int Rows, int Cols, int Options = detail::defaultOrder(Rows, Cols)>
class Array;

namespace detail {

template <class S, bool IsArray = false>
using PlainFor = std::conditional_t<IsArray, Array<typename S::Scalar, S::rows, S::cols, S::options>,
                                    Matrix<typename S::Scalar, S::rows, S::cols, S::options>>;

}  // namespace detail
}  // namespace lazuli
