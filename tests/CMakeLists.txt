find_package(GTest REQUIRED)

file(GLOB suite CONFIGURE_DEPENDS api/*_test.cpp io/*_test.cpp memory/*_test.cpp products/*_test.cpp solvers/*.cpp)
add_executable(lazuli-tests ${suite} support/main.cpp support/stand_in_device.cpp support/testing.cpp)
target_include_directories(lazuli-tests PRIVATE . ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(lazuli-tests PRIVATE lazuli::lazuli GTest::gtest Threads::Threads ZLIB::ZLIB)
# Element access is checked, and the thousands of small statements compile in a third of the time. lazuli-bench, which
# checks its results, covers optimised code.
target_compile_options(lazuli-tests PRIVATE -UNDEBUG -O0)

if(LAZULI_HAS_CUDA)
  file(GLOB jit_suite CONFIGURE_DEPENDS jit/*_test.cpp)
  target_sources(lazuli-tests PRIVATE ${jit_suite} support/generated_kernels.cpp)
  target_link_libraries(lazuli-tests PRIVATE lazuli_kernel_generator)
  target_compile_definitions(lazuli-tests PRIVATE LAZULI_TEST_COMPILER="c++")
  add_dependencies(lazuli-tests lazuli_cuda)
else()
  target_sources(lazuli-tests PRIVATE support/no_generated_kernels.cpp)
endif()

# The suite, once for each backend. Compiled kernels are kept in the build tree.
function(lazuli_suite name)
  add_test(NAME ${name} COMMAND lazuli-tests ${ARGN} --gtest_brief WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 ENVIRONMENT LAZULI_CACHE_DIR=${CMAKE_CURRENT_BINARY_DIR}/kernels)
endfunction()
lazuli_suite(host host)
lazuli_suite(stand-in stand-in)
lazuli_suite(gpu gpu)
lazuli_suite(gpu-without-clusters gpu --gtest_filter=Lu*:Determinant*:Solve*)
set_property(TEST gpu-without-clusters APPEND PROPERTY ENVIRONMENT LAZULI_CLUSTERS=0)

# Whole programs.
add_executable(small-program programs/small_program.cpp)
target_link_libraries(small-program PRIVATE lazuli::lazuli)
function(lazuli_small_program name setting)
  add_test(NAME ${name} COMMAND ${CMAKE_COMMAND} -E env ${setting} $<TARGET_FILE:small-program>)
  if(ARGN)
    set_tests_properties(${name} PROPERTIES PASS_REGULAR_EXPRESSION ${ARGN})
  endif()
endfunction()
lazuli_small_program(small-programs-load-no-cuda LAZULI_DEVICE=auto)
lazuli_small_program(a-bad-setting-is-named LAZULI_DEVICE=cuda "LAZULI_DEVICE is \"cuda\", but must be auto, cpu or gpu")
lazuli_small_program(steps-are-logged "LAZULI_DEVICE=cpu;LAZULI_LOG=1" "lazuli: product \\(30 x 30, 30 x 1 -> 30 x 1\\) on the host")

add_test(NAME misuse-fails-to-compile COMMAND ${CMAKE_COMMAND}
  -DCOMPILER=${CMAKE_CXX_COMPILER} -DSOURCE=${CMAKE_CURRENT_SOURCE_DIR}/programs/refused.cpp
  "-DINCLUDES=$<TARGET_PROPERTY:small-program,INCLUDE_DIRECTORIES>" -P ${CMAKE_CURRENT_SOURCE_DIR}/programs/refused.cmake)
if(NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  add_test(NAME installed-package
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/programs/installed.sh ${PROJECT_BINARY_DIR} ${CMAKE_CXX_COMPILER} ${CMAKE_CUDA_COMPILER})
endif()

if(LAZULI_EXAMPLES)
  add_test(NAME example-vector-addition COMMAND vector_addition)
  add_test(NAME example-device-properties COMMAND device_properties)
  file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/example.mtx "%%MatrixMarket matrix array real general\n2 2\n0\n1\n1\n0\n")
  add_test(NAME example-file-determinant COMMAND file_determinant example.mtx)
  set_tests_properties(example-file-determinant PROPERTIES PASS_REGULAR_EXPRESSION "2 x 2: sign -1, log.det. 0\nresidual of a solve: 0")
  foreach(example gaussian_process principal_components implicit_stepper)
    add_test(NAME example-${example}-agrees-with-eigen
      COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/programs/agree.sh $<TARGET_FILE:${example}> $<TARGET_FILE:${example}_eigen> 100)
  endforeach()
endif()
if(LAZULI_BENCH)
  add_test(NAME bench-results-are-right COMMAND lazuli-bench --op all --size 37 --type f64,c64)
endif()
