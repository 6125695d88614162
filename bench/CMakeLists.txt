# docs/performance.md says how to run these.
add_executable(assist_bench assist.cpp)
lockstep_add_kernels(assist_bench HOST_LOOPS floors.cu)
target_link_libraries(assist_bench PRIVATE lockstep_formats)
set_source_files_properties(assist.cpp PROPERTIES COMPILE_OPTIONS -fno-tree-vectorize)
add_executable(reduction_bench EXCLUDE_FROM_ALL reduction.cpp)
target_link_libraries(reduction_bench PRIVATE lockstep_formats)
add_executable(sum_bench EXCLUDE_FROM_ALL sums.cpp)
target_link_libraries(sum_bench PRIVATE lockstep_formats)
add_custom_target(bench DEPENDS assist_bench reduction_bench sum_bench)
if(NOT LOCKSTEP_COMPILER)
  return()
endif()

add_executable(machine_bench EXCLUDE_FROM_ALL machines.cpp)
lockstep_add_kernels(machine_bench HOST_LOOPS machine_kernels.cu)
target_link_libraries(machine_bench PRIVATE lockstep_formats)
add_dependencies(machine_bench lockstep-cc)

# The host's options serve only the plain loops that the kernels are held against. Where there is OpenCL, it times that too.
find_package(OpenCL QUIET)
set(opencl "")
if(OpenCL_FOUND)
  set(opencl "-DLOCKSTEP_BENCH_SOURCES=\"${CMAKE_CURRENT_SOURCE_DIR}\"" "-I${OpenCL_INCLUDE_DIR}" "${OpenCL_LIBRARY}")
endif()
function(add_cc_bench name source)
  add_custom_command(
    OUTPUT ${name}
    COMMAND lockstep-cc -std=c++20 -O3 -MD -MF ${name}.d "${CMAKE_CURRENT_SOURCE_DIR}/${source}" ${ARGN} -o "${CMAKE_CURRENT_BINARY_DIR}/${name}"
    DEPENDS ${source} lockstep-cc lockstep_cpu
    DEPFILE ${name}.d
    VERBATIM)
  target_sources(bench PRIVATE ${name})
endfunction()
add_cc_bench(kernel_bench kernels.cu -Xcompiler -march=native,-fno-wrapv "-I${PROJECT_SOURCE_DIR}/cli" ${opencl})
add_cc_bench(thrust_bench thrust.cu -Xcompiler -march=native,-fno-wrapv "-I${PROJECT_SOURCE_DIR}/cli")
add_cc_bench(lock_bench lock.cu "-I${PROJECT_SOURCE_DIR}/cli")
add_cc_bench(launch_bench launches.cu)
add_dependencies(bench machine_bench)
