#pragma once

#include "operations.hpp"

// The vendors' libraries, called directly and at their best: every buffer and workspace is allocated beforehand.

namespace lazuli::bench {

struct VendorProblem {
  Baseline baseline;
  ScalarType type;
  Index n;        ///< The order.
  Index bytes;    ///< To copy or upload.
  const void* a;  ///< Column-major and on the vendor's side; it stands for every operand. It must outlive the trial.
};

/// A factorisation's digest is its log|det|.
Trial hostVendorTrial(const VendorProblem& problem);
Trial deviceVendorTrial(const VendorProblem& problem);

struct VendorDecomposition {
  Baseline baseline;
  ScalarType type;
  Index rows;
  Index cols;
  const void* a;  ///< As in VendorProblem.
};

/// The host's takes real scalars.
Trial hostVendorTrial(const VendorDecomposition& problem);
Trial deviceVendorTrial(const VendorDecomposition& problem);

/// The sum of log|x| over n scalars on the host.
double sumOfLogs(const void* first, ScalarType type, Index n, Index stride);

}  // namespace lazuli::bench
