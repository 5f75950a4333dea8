# Strict warnings, for the library's own sources.
function(lazuli_strict_warnings target)
  target_compile_options(${target} PRIVATE
    "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wpedantic;-Wconversion;-Wno-sign-conversion;-Wshadow>"
    "$<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=-Wall,-Wextra>")
  # GCC 12 reports overlaps that cannot happen inside std::string's operator+ (its bug 105651).
  target_compile_options(${target} PRIVATE $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-restrict>)
  set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR ${LAZULI_WERROR})
endfunction()

# For code that is part of the library or its module. Only what LAZULI_API marks is exported: users choose their own
# Eigen version and instruction set, so none of our copies of Eigen's functions may stand in for theirs.
function(lazuli_internal_code target)
  lazuli_strict_warnings(${target})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_compile_definitions(${target} PRIVATE LAZULI_VERSION="${PROJECT_VERSION}")
  set_target_properties(${target} PROPERTIES
    CXX_VISIBILITY_PRESET hidden CUDA_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON
    POSITION_INDEPENDENT_CODE ON)
endfunction()
