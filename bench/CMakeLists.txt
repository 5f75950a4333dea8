find_package(benchmark REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS CXX)

set(LAZULI_BENCH_ARCH native CACHE STRING "The -march that lazuli-bench compiles both libraries' statements for")

add_executable(lazuli-bench eigen_peer.cpp host_vendor.cpp main.cpp row.cpp table.cpp trial.cpp)
lazuli_strict_warnings(lazuli-bench)
target_include_directories(lazuli-bench PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(lazuli-bench PRIVATE lazuli::lazuli benchmark::benchmark LAPACK::LAPACK OpenMP::OpenMP_CXX)
# GCC 12 finds uninitialised values in its own AVX-512 intrinsics, once Eigen's are inlined.
target_compile_options(lazuli-bench PRIVATE
  $<$<COMPILE_LANGUAGE:CXX>:-march=${LAZULI_BENCH_ARCH}> $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-maybe-uninitialized>)

if(LAZULI_HAS_CUDA)
  target_sources(lazuli-bench PRIVATE device_vendor.cu)
  target_link_libraries(lazuli-bench PRIVATE CUDA::cublas CUDA::cusolver)
  add_dependencies(lazuli-bench lazuli_cuda)

  add_executable(lazuli-first-use first_use.cpp)
  target_link_libraries(lazuli-first-use PRIVATE lazuli::lazuli)
else()
  target_sources(lazuli-bench PRIVATE no_device_vendor.cpp)
endif()
