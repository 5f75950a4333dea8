#pragma once

/// Compiles a function for the baseline instruction set and for AVX with FMA, and has the loader choose.
#if defined(__x86_64__) && !defined(__SANITIZE_THREAD__)
#define LAZULI_FOR_EACH_CPU __attribute__((target_clones("fma", "default")))
#else
#define LAZULI_FOR_EACH_CPU
#endif
