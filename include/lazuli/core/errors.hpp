#pragma once

#include <stdexcept>

#include "lazuli/core/config.hpp"

namespace lazuli {

/// The base of everything that Lazuli throws. After a throw the sources of the statement are intact.
class LAZULI_API Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Shapes that do not fit the operation, or an index out of range.
class LAZULI_API ShapeError : public Error {
 public:
  using Error::Error;
};

/// A solve with, or an inverse of, a failed decomposition.
class LAZULI_API NumericalError : public Error {
 public:
  using Error::Error;
};

/// Host or device memory ran out, or a size can never fit.
class LAZULI_API MemoryError : public Error {
 public:
  using Error::Error;
};

/// The GPU is missing or has failed.
class LAZULI_API DeviceError : public Error {
 public:
  using Error::Error;
};

/// A file cannot be read, or is malformed.
class LAZULI_API FileError : public Error {
 public:
  using Error::Error;
};

}  // namespace lazuli
