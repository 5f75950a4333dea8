#pragma once

// Every element-wise operation, once. A body is compiled for host scalars, for Eigen arrays where the line says
// Vector, and as text in GPU kernels. Cost is in additions. The domains are the concepts of portable/math.hpp.

// clang-format off

/// Each line also makes `array.name()` and `lazuli::name(array)`.
#define LAZULI_ARRAY_FUNCTIONS(X)                                              \
  /* Op        name       domain        form    cost  body */                 \
  X(Abs,       abs,       AnyNumber,    Vector,   1,  abs(x))                  \
  X(Abs2,      abs2,      AnyNumber,    Vector,   1,  abs2(x))                 \
  X(Square,    square,    AnyNumber,    Vector,   1,  x * x)                   \
  X(Cube,      cube,      AnyNumber,    Vector,   2,  x * x * x)               \
  X(Inverse,   inverse,   Floating,     Vector,   4,  inverse(x))              \
  X(Sqrt,      sqrt,      Floating,     Vector,   6,  sqrt(x))                 \
  X(Rsqrt,     rsqrt,     Floating,     Vector,  10,  inverse(sqrt(x)))        \
  X(Exp,       exp,       Floating,     Vector,  20,  exp(x))                  \
  X(Expm1,     expm1,     RealFloating, Vector,  40,  expm1(x))                \
  X(Log,       log,       Floating,     Vector,  30,  log(x))                  \
  X(Log1p,     log1p,     RealFloating, Vector,  40,  log1p(x))                \
  X(Log2,      log2,      RealFloating, Vector,  30,  log2(x))                 \
  X(Log10,     log10,     Floating,     Vector,  40,  log10(x))                \
  X(Sin,       sin,       Floating,     Vector,  60,  sin(x))                  \
  X(Cos,       cos,       Floating,     Vector,  60,  cos(x))                  \
  X(Tan,       tan,       Floating,     Vector,  60,  tan(x))                  \
  X(Asin,      asin,      RealFloating, Vector,  60,  asin(x))                 \
  X(Acos,      acos,      RealFloating, Vector,  60,  acos(x))                 \
  X(Atan,      atan,      RealFloating, Vector,  60,  atan(x))                 \
  X(Sinh,      sinh,      Floating,     Vector,  60,  sinh(x))                 \
  X(Cosh,      cosh,      Floating,     Vector,  60,  cosh(x))                 \
  X(Tanh,      tanh,      Floating,     Vector,  60,  tanh(x))                 \
  X(Erf,       erf,       RealFloating, Scalar,  60,  erf(x))                  \
  X(Floor,     floor,     RealFloating, Vector,   1,  floor(x))                \
  X(Ceil,      ceil,      RealFloating, Vector,   1,  ceil(x))                 \
  X(Round,     round,     RealFloating, Vector,   2,  round(x))                \
  X(Rint,      rint,      RealFloating, Vector,   1,  rint(x))                 \
  X(Sign,      sign,      AnyNumber,    Scalar,   4,  sign(x))                 \
  X(Arg,       arg,       Floating,     Scalar,  60,  arg(x))                  \
  X(IsNaN,     isNaN,     AnyNumber,    Scalar,   1,  isNaN(x))                \
  X(IsInf,     isInf,     AnyNumber,    Scalar,   2,  !isFinite(x) && !isNaN(x)) \
  X(IsFinite,  isFinite,  AnyNumber,    Scalar,   1,  isFinite(x))

/// Operations that operators and other members stand for.
#define LAZULI_OPERATORS(X)                                                    \
  /* Op        operands   domain        form    cost  body */                 \
  X(Cast,      1,         AnyNumber,    Vector,   1,  x)                       \
  X(Negate,    1,         AnyNumber,    Vector,   1,  -x)                      \
  X(Conjugate, 1,         AnyNumber,    Vector,   1,  conj(x))                 \
  X(Real,      1,         AnyNumber,    Scalar,   1,  real(x))                 \
  X(Imag,      1,         AnyNumber,    Scalar,   1,  imag(x))                 \
  X(Not,       1,         Ordered,      Scalar,   1,  !x)                      \
  X(Add,       2,         AnyNumber,    Vector,   1,  x + y)                   \
  X(Subtract,  2,         AnyNumber,    Vector,   1,  x - y)                   \
  X(Multiply,  2,         AnyNumber,    Vector,   1,  x * y)                   \
  X(Divide,    2,         AnyNumber,    Vector,   4,  x / y)                   \
  X(Pow,       2,         AnyNumber,    Scalar,  80,  power(x, y))             \
  X(Min,       2,         Ordered,      Vector,   1,  smaller(x, y))           \
  X(Max,       2,         Ordered,      Vector,   1,  larger(x, y))            \
  X(Less,      2,         Ordered,      Scalar,   1,  x < y)                   \
  X(AtMost,    2,         Ordered,      Scalar,   1,  x <= y)                  \
  X(Greater,   2,         Ordered,      Scalar,   1,  x > y)                   \
  X(AtLeast,   2,         Ordered,      Scalar,   1,  x >= y)                  \
  X(Equal,     2,         AnyNumber,    Scalar,   1,  x == y)                  \
  X(Unequal,   2,         AnyNumber,    Scalar,   1,  x != y)                  \
  X(And,       2,         Ordered,      Scalar,   1,  x && y)                  \
  X(Or,        2,         Ordered,      Scalar,   1,  x || y)                  \
  X(Select,    3,         AnyNumber,    Scalar,   2,  x ? y : z)

// clang-format on
