# Run-time compilation. It needs nothing of the toolkit to be built, and finds NVRTC when it runs.
set(toolkit /usr/local/cuda)
if(LOCKSTEP_NVCC)
  file(REAL_PATH "${LOCKSTEP_NVCC}" nvcc)
  cmake_path(SET toolkit NORMALIZE "${nvcc}/../..")
endif()
configure_file(rtc_configuration.hpp.in rtc_configuration.hpp @ONLY)

# NVRTC's headers. Those of the first folder stand in for the standard library's, and for Lockstep's that need a host.
set(names "")
set(files "")
macro(embed root)
  set(patterns ${ARGN})
  list(TRANSFORM patterns PREPEND "${PROJECT_SOURCE_DIR}/${root}/")
  file(GLOB_RECURSE found CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}/${root}" ${patterns})
  list(REMOVE_ITEM found "" ${names})
  list(APPEND names ${found})
  list(TRANSFORM found PREPEND "${PROJECT_SOURCE_DIR}/${root}/")
  list(APPEND files ${found})
endmacro()
embed(backends/cuda/nvrtc *)
embed(backends/cuda/include *)
embed(include lockstep/field/* lockstep/jagged/machine.hpp lockstep/rtc/parameters.hpp)
foreach(header bulk dialect dynamic_shared grid pack portable word)
  embed(include lockstep/kernel/${header}.hpp)
endforeach()
foreach(header batch_kernels batch_layout by_table less_than multilinear state_machine)
  embed(include lockstep/machine/${header}.hpp)
endforeach()
add_custom_command(
  OUTPUT built_in_headers.cpp
  COMMAND "${CMAKE_COMMAND}" -DOUTPUT=built_in_headers.cpp "-DNAMES=${names}" "-DFILES=${files}" -P
          "${CMAKE_CURRENT_SOURCE_DIR}/embed_headers.cmake"
  DEPENDS embed_headers.cmake ${files}
  VERBATIM)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(lockstep_rtc OBJECT ${sources} ../machine/machine_source.cpp built_in_headers.cpp)
target_link_libraries(lockstep_rtc PRIVATE lockstep_headers lockstep_support)
target_include_directories(lockstep_rtc PRIVATE . "${CMAKE_CURRENT_BINARY_DIR}" ../../backends/cpu/runtime)
target_compile_options(lockstep_rtc PRIVATE -Og)
set_target_properties(lockstep_rtc PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

# nvPTXCompiler is a large static library, so it gets a module of its own. Some toolkits lack it.
set(roots ${LOCKSTEP_PTX_COMPILER_ROOT} $ENV{LOCKSTEP_PTX_COMPILER_ROOT} "${toolkit}" "${toolkit}/targets/x86_64-linux")
find_path(LOCKSTEP_PTX_COMPILER_INCLUDE nvPTXCompiler.h HINTS ${roots} PATH_SUFFIXES include)
find_library(LOCKSTEP_PTX_COMPILER libnvptxcompiler_static.a HINTS ${roots} PATH_SUFFIXES lib64 lib)
if(LOCKSTEP_PTX_COMPILER AND LOCKSTEP_PTX_COMPILER_INCLUDE)
  add_library(lockstep_ptx_compiler MODULE ptx_module/module.cpp)
  target_include_directories(lockstep_ptx_compiler SYSTEM PRIVATE "${LOCKSTEP_PTX_COMPILER_INCLUDE}")
  target_link_libraries(lockstep_ptx_compiler PRIVATE "${LOCKSTEP_PTX_COMPILER}" Threads::Threads)
  target_link_options(lockstep_ptx_compiler PRIVATE LINKER:--exclude-libs,ALL,--strip-all)
  set_target_properties(
    lockstep_ptx_compiler PROPERTIES PREFIX "" OUTPUT_NAME ptx_compiler CXX_VISIBILITY_PRESET hidden
                                     LIBRARY_OUTPUT_DIRECTORY "${lockstep_lib_folder}/lockstep")
  add_dependencies(lockstep_rtc lockstep_ptx_compiler)
  install(TARGETS lockstep_ptx_compiler DESTINATION "${CMAKE_INSTALL_LIBDIR}/lockstep")
endif()
