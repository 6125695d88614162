# The compiled library, in two forms: with the CPU's variants alone, and with the CUDA variant too.
get_property(variants GLOBAL PROPERTY LOCKSTEP_VARIANTS)

add_library(
  lockstep_dispatch OBJECT runtime/allocation.cpp runtime/architectures.cpp runtime/backend.cpp runtime/check.cpp runtime/device_api.cpp
                          runtime/entry.cpp runtime/error.cpp runtime/probe_cpu.cpp runtime/status.cpp)
target_link_libraries(lockstep_dispatch PRIVATE lockstep_cpu_dialect)
target_compile_definitions(lockstep_dispatch PRIVATE LOCKSTEP_API_NAME=cpu_api)

add_library(lockstep_host OBJECT jagged/assist.cpp jagged/layout.cpp jagged/reduction.cpp jagged/reduction_plan.cpp
                                 jagged/verify.cpp machine/diagram.cpp machine/move_graph.cpp machine/sum.cpp
                                 machine/table_machine.cpp machine/verify.cpp sumcheck/workspace.cpp)
target_link_libraries(lockstep_host PRIVATE lockstep_headers)
_lockstep_compile_variants(lockstep_kernels lockstep_host "${variants}" jagged/assist_launch.cu
                           jagged/reduction_launch.cu jagged/read_once.cu machine/sum_launch.cu machine/table_kernel.cu)

add_subdirectory(rtc)
if(LOCKSTEP_COMPILER)
  add_subdirectory(nvrtc)
endif()
add_subdirectory(testing)
if(LOCKSTEP_BUILD_PROGRAM OR LOCKSTEP_BUILD_TESTS)
  add_subdirectory(files)
endif()

function(add_core_library form)
  set(target lockstep_${form})
  add_library(${target} STATIC $<TARGET_OBJECTS:lockstep_dispatch> $<TARGET_OBJECTS:lockstep_runtime_object>
                               $<TARGET_OBJECTS:lockstep_per_module> $<TARGET_OBJECTS:lockstep_host>
                               $<TARGET_OBJECTS:lockstep_testing> $<TARGET_OBJECTS:lockstep_rtc>
                               $<TARGET_OBJECTS:lockstep_support> ${ARGN})
  add_dependencies(${target} lockstep_join_runtime lockstep_runtime)
  if(TARGET lockstep_files)
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:lockstep_files>)
  endif()
  target_link_libraries(${target} PUBLIC lockstep_headers)
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${form}_library ARCHIVE_OUTPUT_DIRECTORY "$<1:${lockstep_lib_folder}>")
  set(lockstep_libraries ${lockstep_libraries} ${target} PARENT_SCOPE)
endfunction()

add_library(lockstep_interface INTERFACE)
add_library(Lockstep::lockstep ALIAS lockstep_interface)

add_core_library(cpu runtime/no_cuda.cpp $<TARGET_OBJECTS:lockstep_cuda_names>)
_lockstep_seal(lockstep_kernels lockstep_cpu avx512 avx2 baseline)

if("cuda" IN_LIST variants)
  add_library(lockstep_cuda_runtime OBJECT runtime/device_api.cpp runtime/library_api.cu runtime/probe_cuda.cu)
  set_source_files_properties(runtime/library_api.cu runtime/probe_cuda.cu PROPERTIES LANGUAGE CXX)
  target_link_libraries(lockstep_cuda_runtime PRIVATE lockstep_headers)
  target_compile_definitions(lockstep_cuda_runtime PRIVATE LOCKSTEP_API_NAME=cuda_api)
  _lockstep_use_nvcc(lockstep_cuda_runtime)

  add_core_library(gpu $<TARGET_OBJECTS:lockstep_cuda_runtime>)
  _lockstep_seal(lockstep_kernels lockstep_gpu ${variants})
  target_link_libraries(lockstep_gpu PRIVATE ${CMAKE_DL_LIBS} rt)
  _lockstep_link_core(lockstep_interface lockstep_gpu "${LOCKSTEP_CUDART}")
else()
  _lockstep_link_core(lockstep_interface lockstep_cpu)
endif()

set(lockstep_libraries ${lockstep_libraries} PARENT_SCOPE)
