#pragma once

/// @file
/// All of Lazuli: Eigen's dense matrices and expressions, run on the GPU or the CPU.

#include "lazuli/core/errors.hpp"
#include "lazuli/core/map.hpp"
#include "lazuli/core/matrix.hpp"
#include "lazuli/core/operators.hpp"
#include "lazuli/core/permutation_matrix.hpp"
#include "lazuli/core/ref.hpp"
#include "lazuli/core/structured_views.hpp"
#include "lazuli/core/vectorwise_op.hpp"
#include "lazuli/io/load.hpp"
#include "lazuli/runtime/counters.hpp"
#include "lazuli/runtime/devices.hpp"
#include "lazuli/runtime/explain.hpp"
#include "lazuli/runtime/placement.hpp"
#include "lazuli/solvers/eigen_solver.hpp"
#include "lazuli/solvers/full_piv_lu.hpp"
#include "lazuli/solvers/ldlt.hpp"
#include "lazuli/solvers/llt.hpp"
#include "lazuli/solvers/partial_piv_lu.hpp"
#include "lazuli/solvers/qr.hpp"
#include "lazuli/solvers/self_adjoint_eigen_solver.hpp"
#include "lazuli/solvers/solve.hpp"
#include "lazuli/solvers/svd.hpp"
