#pragma once

/// Marks a symbol that the shared library exports.
#define LAZULI_API __attribute__((visibility("default")))

/// For the steps of a small statement, which must melt into their caller to keep up with Eigen.
#ifdef __OPTIMIZE__
#define LAZULI_INLINE inline __attribute__((always_inline))
#else
#define LAZULI_INLINE inline
#endif

/// For the large-statement path, kept out of line so that it costs small statements nothing.
#define LAZULI_NOINLINE __attribute__((noinline))

/// Unrolls the next loop, whose length is a constant, so that what it indexes can live in registers.
#ifdef __CUDACC__
#define LAZULI_UNROLL
#else
#define LAZULI_UNROLL _Pragma("GCC unroll 16")
#endif

/// For code that both the host and the device backends compile.
#ifdef __CUDACC__
#define LAZULI_HOST_DEVICE __host__ __device__
#else
#define LAZULI_HOST_DEVICE
#endif
