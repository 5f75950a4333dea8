include(${PROJECT_SOURCE_DIR}/cmake/embed_text.cmake)

set(portable ${PROJECT_SOURCE_DIR}/include/lazuli/portable)
file(GLOB kernel_text CONFIGURE_DEPENDS jit/text/*)
lazuli_embed_text(${CMAKE_CURRENT_BINARY_DIR}/embedded_text.hpp
  ${kernel_text} ${portable}/index_map.hpp ${portable}/math.hpp ${portable}/reducers.hpp)

# The part of the run-time compiler that needs no GPU, which the tests use too.
add_library(lazuli_kernel_generator STATIC jit/compiler.cpp jit/disk_cache.cpp jit/kernel_source.cpp jit/launch_plan.cpp)
lazuli_internal_code(lazuli_kernel_generator)
target_include_directories(lazuli_kernel_generator SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR} ${CUDAToolkit_INCLUDE_DIRS})
target_link_libraries(lazuli_kernel_generator PRIVATE lazuli ${LAZULI_NVRTC} ZLIB::ZLIB ${CMAKE_DL_LIBS})

file(GLOB sources CONFIGURE_DEPENDS *.cpp kernels/*.cu lu/*.cpp runtime/*.cpp vendor/*.cpp)
add_library(lazuli_cuda MODULE ${sources} jit/fused_kernels.cpp)
lazuli_internal_code(lazuli_cuda)
target_link_libraries(lazuli_cuda PRIVATE lazuli lazuli_kernel_generator CUDA::cudart_static CUDA::cublas CUDA::cusolver)
target_link_options(lazuli_cuda PRIVATE LINKER:--no-undefined LINKER:--exclude-libs,ALL)
set_target_properties(lazuli_cuda PROPERTIES INSTALL_RPATH $ORIGIN INSTALL_RPATH_USE_LINK_PATH ON)
