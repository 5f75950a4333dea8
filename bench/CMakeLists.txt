find_package(benchmark REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS CXX)

set(LAZULI_BENCH_ARCH native CACHE STRING "The -march that lazuli-bench compiles both libraries' statements for")

add_executable(lazuli-bench
  decompositions.cpp eigen_decompositions.cpp eigen_peer.cpp host_vendor.cpp main.cpp row.cpp table.cpp trial.cpp)
lazuli_strict_warnings(lazuli-bench)
# What the optimiser warns of inside Eigen depends on the processor, so here it is never an error.
set_target_properties(lazuli-bench PROPERTIES COMPILE_WARNING_AS_ERROR OFF)
target_include_directories(lazuli-bench PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(lazuli-bench PRIVATE lazuli::lazuli benchmark::benchmark LAPACK::LAPACK OpenMP::OpenMP_CXX)
target_compile_options(lazuli-bench PRIVATE
  $<$<COMPILE_LANGUAGE:CXX>:-march=${LAZULI_BENCH_ARCH}> $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-maybe-uninitialized>)

add_executable(typical-program typical_program.cpp)
target_link_libraries(typical-program PRIVATE lazuli::lazuli)

if(LAZULI_HAS_CUDA)
  target_sources(lazuli-bench PRIVATE device_vendor.cu)
  target_link_libraries(lazuli-bench PRIVATE CUDA::cublas CUDA::cusolver)
  add_dependencies(lazuli-bench lazuli_cuda)

  add_executable(lazuli-first-use first_use.cpp)
  target_link_libraries(lazuli-first-use PRIVATE lazuli::lazuli)
else()
  target_sources(lazuli-bench PRIVATE no_device_vendor.cpp)
endif()
