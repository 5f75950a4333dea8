cmake_minimum_required(VERSION 3.25)
project(lazuli VERSION 0.1.0 DESCRIPTION "Dense linear algebra with Eigen's API, on the GPU or the CPU" LANGUAGES CXX)

option(LAZULI_CUDA "Build the CUDA module if a CUDA Toolkit is found" ON)
option(LAZULI_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(LAZULI_BENCH "Build lazuli-bench" ${PROJECT_IS_TOP_LEVEL})
option(LAZULI_EXAMPLES "Build the examples" ${PROJECT_IS_TOP_LEVEL})
option(LAZULI_WERROR "Treat warnings in Lazuli's own sources as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(GNUInstallDirs)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
# The library finds its CUDA module beside itself, and the build tree can be moved as a whole.
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_BUILD_RPATH_USE_ORIGIN ON)

include(cmake/dependencies.cmake)
include(cmake/compile_options.cmake)

add_subdirectory(src)
include(cmake/install.cmake)

if(LAZULI_EXAMPLES)
  add_subdirectory(examples)
endif()
if(LAZULI_BENCH)
  add_subdirectory(bench)
endif()
if(LAZULI_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
