foreach(example vector_addition device_properties file_determinant)
  add_executable(${example} ${example}.cpp)
  target_link_libraries(${example} PRIVATE lazuli::lazuli)
  lazuli_strict_warnings(${example})
endforeach()

# These are built against Eigen too, from the same source.
option(LAZULI_TUNED_EIGEN "Build the examples' Eigen twins with -O3 -march=native and OpenMP, to compare speeds" OFF)
foreach(example gaussian_process principal_components implicit_stepper)
  add_executable(${example} ${example}.cpp)
  target_link_libraries(${example} PRIVATE lazuli::lazuli)
  lazuli_strict_warnings(${example})

  add_executable(${example}_eigen ${example}.cpp)
  target_link_libraries(${example}_eigen PRIVATE Eigen3::Eigen)
  target_compile_definitions(${example}_eigen PRIVATE USE_EIGEN)
  if(LAZULI_TUNED_EIGEN)
    find_package(OpenMP REQUIRED COMPONENTS CXX)
    target_link_libraries(${example}_eigen PRIVATE OpenMP::OpenMP_CXX)
    target_compile_options(${example}_eigen PRIVATE -O3 -march=native)
  else()
    target_compile_options(${example}_eigen PRIVATE -O0)  # which builds several times sooner
  endif()
endforeach()
