file(GLOB sources CONFIGURE_DEPENDS
  algorithms/*.cpp backend/*.cpp backend/host/*.cpp dispatch/*.cpp io/*.cpp memory/*.cpp support/*.cpp)
add_library(lazuli SHARED ${sources})
add_library(lazuli::lazuli ALIAS lazuli)
lazuli_internal_code(lazuli)
target_compile_features(lazuli PUBLIC cxx_std_20)
target_include_directories(lazuli PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(lazuli PUBLIC Eigen3::Eigen PRIVATE LAPACK::LAPACK Threads::Threads ZLIB::ZLIB ${CMAKE_DL_LIBS})
target_compile_definitions(lazuli PRIVATE LAZULI_CUDA_MODULE="liblazuli_cuda.so")
# Its loops are vectorised by hand, and the compiler's own attempts at the rest only slow their short runs.
set_source_files_properties(backend/host/small_product.cpp PROPERTIES COMPILE_OPTIONS "-O2;-ffp-contract=fast")
# It is never unloaded, since its threads and its device outlive any one user.
target_link_options(lazuli PRIVATE LINKER:-z,nodelete LINKER:-Bsymbolic-functions)
set_target_properties(lazuli PROPERTIES
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR} INSTALL_RPATH_USE_LINK_PATH ON)

if(LAZULI_HAS_CUDA)
  add_subdirectory(backend/cuda)
endif()
