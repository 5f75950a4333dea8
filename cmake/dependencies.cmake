# No version is asked of Eigen, since its 3.4 and 5 packages each refuse the other's number.
find_package(Eigen3 REQUIRED NO_MODULE)
if(Eigen3_VERSION VERSION_LESS 3.4)
  message(FATAL_ERROR "Lazuli needs Eigen 3.4 or later, but found ${Eigen3_VERSION}")
endif()

if(NOT DEFINED BLA_VENDOR AND NOT DEFINED ENV{BLA_VENDOR})
  set(BLA_VENDOR OpenBLAS)
endif()
find_package(LAPACK REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)

set(LAZULI_HAS_CUDA OFF)
if(LAZULI_CUDA)
  find_package(CUDAToolkit 12.8 QUIET)
  set(LAZULI_HAS_CUDA ${CUDAToolkit_FOUND})
endif()
if(NOT LAZULI_HAS_CUDA)
  message(STATUS "Lazuli: building without the CUDA module, so everything will run on the CPU "
                 "(it needs LAZULI_CUDA=ON and CUDA Toolkit 12.8 or later)")
  return()
endif()

if(NOT CMAKE_CUDA_COMPILER)
  set(CMAKE_CUDA_COMPILER ${CUDAToolkit_NVCC_EXECUTABLE})
endif()
if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
  # Code for Turing, Ampere, Ada and Hopper, and PTX for later cards.
  set(CMAKE_CUDA_ARCHITECTURES 75-real 80-real 90)
endif()
enable_language(CUDA)
# CMake 3.25.1 does not know that nvcc has C++20.
set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20)
set(CMAKE_CUDA20_EXTENSION_COMPILE_OPTION -std=c++20)
set(CMAKE_CUDA_STANDARD 20)

# By its file: the CUDA::nvrtc target also links the driver, without which nothing that uses it could start.
find_library(LAZULI_NVRTC nvrtc HINTS ${CUDAToolkit_LIBRARY_DIR} REQUIRED)
message(STATUS "Lazuli: building the CUDA module with CUDA ${CUDAToolkit_VERSION}")
