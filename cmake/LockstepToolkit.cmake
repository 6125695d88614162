# Finds what kernel sources are compiled with. Lockstep's own build and its package file both use this.
include_guard(GLOBAL)

function(_lockstep_is_nvidias result nvcc)
  file(REAL_PATH "${nvcc}" program)
  if(program MATCHES "/lockstep-cc$")
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()

# Sets LOCKSTEP_NVCC, LOCKSTEP_CUDART and LOCKSTEP_CUDA_INCLUDE in the cache. No device is needed.
function(_lockstep_find_toolkit found)
  set(${found} FALSE PARENT_SCOPE)
  find_program(
    LOCKSTEP_NVCC nvcc
    HINTS ${CUDAToolkit_ROOT} ENV CUDAToolkit_ROOT ENV CUDA_PATH
    PATHS /usr/local/cuda
    PATH_SUFFIXES bin
    VALIDATOR _lockstep_is_nvidias)
  if(NOT LOCKSTEP_NVCC)
    return()
  endif()
  file(REAL_PATH "${LOCKSTEP_NVCC}" nvcc)
  cmake_path(GET nvcc PARENT_PATH bin)
  cmake_path(GET bin PARENT_PATH root)
  set(roots "${root}" "${root}/targets/x86_64-linux")
  find_library(LOCKSTEP_CUDART libcudart_static.a HINTS ${roots} PATH_SUFFIXES lib64 lib REQUIRED)
  find_path(LOCKSTEP_CUDA_INCLUDE crt/host_defines.h HINTS ${roots} PATH_SUFFIXES include REQUIRED)
  set(${found} TRUE PARENT_SCOPE)
endfunction()

# Sets the properties that LockstepKernels.cmake reads.
function(_lockstep_configure with_cuda)
  set(variants avx512 avx2 baseline)
  if(with_cuda)
    if(NOT LOCKSTEP_CUDA_ARCHITECTURES MATCHES "^([89][0-9]|1[0-9][0-9])(;([89][0-9]|1[0-9][0-9]))*$")
      message(FATAL_ERROR "LOCKSTEP_CUDA_ARCHITECTURES is '${LOCKSTEP_CUDA_ARCHITECTURES}': "
                          "expected compute capabilities from 80 up, such as '80;90'")
    endif()
    set(architectures ${LOCKSTEP_CUDA_ARCHITECTURES})
    list(SORT architectures COMPARE NATURAL)
    list(PREPEND variants cuda)
    set_property(GLOBAL PROPERTY LOCKSTEP_NVCC "${LOCKSTEP_NVCC}")
    set_property(GLOBAL PROPERTY LOCKSTEP_CUDA_ARCHITECTURES ${architectures})
  endif()
  set_property(GLOBAL PROPERTY LOCKSTEP_VARIANTS ${variants})
endfunction()

# Makes CMake's linker, nm and objcopy those of binutils. With clang it prefers LLVM's, which cannot seal.
macro(_lockstep_find_binutils)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    find_program(LOCKSTEP_LD NAMES ld.bfd ld REQUIRED)
    find_program(LOCKSTEP_NM nm REQUIRED)
    find_program(LOCKSTEP_OBJCOPY objcopy REQUIRED)
    set(CMAKE_LINKER "${LOCKSTEP_LD}")
    set(CMAKE_NM "${LOCKSTEP_NM}")
    set(CMAKE_OBJCOPY "${LOCKSTEP_OBJCOPY}")
  endif()
endmacro()

# Gives the target `interface` the static `library`, and NVIDIA's runtime if a further argument names it.
#
# A process must have one CPU runtime. An executable takes the library's copy, and exports it to the modules that it
# loads. A shared library takes the shared one, which therefore comes first: after NVIDIA's, whose names it has too.
function(_lockstep_link_core interface library)
  set(is_program "$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>")
  target_link_libraries(${interface} INTERFACE "$<$<NOT:${is_program}>:Lockstep::runtime>" ${library} ${ARGN})
  target_link_options(${interface} INTERFACE "$<IF:${is_program},LINKER:--export-dynamic-symbol=*lockstep*,LINKER:-ulockstep_add_unit>")
  if(ARGN)
    target_link_options(${interface} INTERFACE "$<$<NOT:${is_program}>:LINKER:-ucudaMalloc;${ARGN}>")
  endif()
endfunction()
