set(Boost_USE_STATIC_LIBS ON) # So that the test programs can be copied to a machine with a GPU.
find_package(Boost 1.74 REQUIRED CONFIG COMPONENTS unit_test_framework)
get_property(variants GLOBAL PROPERTY LOCKSTEP_VARIANTS)

# Runs `program`, with any further arguments, once for each variant. Those that the machine lacks are skipped.
function(add_variant_tests name program)
  foreach(variant IN LISTS variants)
    add_test(NAME ${name}.${variant} COMMAND ${program} ${ARGN})
    set_tests_properties(${name}.${variant} PROPERTIES ENVIRONMENT LOCKSTEP_TEST_VARIANT=${variant} SKIP_RETURN_CODE 77
                                                       LABELS ${variant})
  endforeach()
endfunction()

# Makes a test <prefix>.NAME of each function test_NAME in the shell script, which is given lockstep-cc and NAME.
function(add_script_cases prefix script)
  file(STRINGS ${script} cases REGEX "^test_[a-z_]+\\(\\)")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${script})
  foreach(case IN LISTS cases)
    string(REGEX REPLACE "^test_([a-z_]+).*" "\\1" case "${case}")
    add_test(NAME ${prefix}.${case} COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/${script}" "$<TARGET_FILE:lockstep-cc>" ${case})
    set_tests_properties(${prefix}.${case} PROPERTIES LABELS cc SKIP_RETURN_CODE 77)
  endforeach()
endfunction()

# The options that a conformance program asks for, in a line "// Options: ...".
function(read_options source out)
  file(STRINGS "${source}" line REGEX "^// Options: ")
  string(REGEX MATCHALL "-[^ ]+" options "${line}")
  set(${out} "${options}" PARENT_SCOPE)
endfunction()

# Builds `output` with lockstep-cc, and adds it to `target`. Any further arguments are options.
function(add_cc_output target output source)
  cmake_path(ABSOLUTE_PATH source)
  add_custom_command(
    OUTPUT ${output}
    COMMAND lockstep-cc -std=c++20 -arch=sm_90 ${ARGN} -MD -MF ${output}.d "${source}" -o "${CMAKE_CURRENT_BINARY_DIR}/${output}"
    DEPENDS "${source}" lockstep-cc lockstep_cpu lockstep_checker lockstep_cublas lockstep_nvrtc
    DEPFILE ${output}.d
    COMMENT "Building ${output} for ${target}"
    COMMAND_EXPAND_LISTS VERBATIM)
  if(NOT TARGET ${target})
    add_custom_target(${target} ALL)
  endif()
  target_sources(${target} PRIVATE ${output})
endfunction()

add_library(test_main OBJECT support/main.cpp)
target_link_libraries(test_main PUBLIC Lockstep::lockstep Boost::unit_test_framework)
target_include_directories(test_main PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")

# The library's launches, as host loops and through the compiler.
function(add_kernel_tests name)
  add_executable(${name}_tests)
  lockstep_add_kernels(${name}_tests ${ARGN} support/register.cu kernel/launch_test.cu kernel/cooperation_test.cu
                       kernel/thrust_test.cu)
  target_link_libraries(${name}_tests PRIVATE test_main)
  add_variant_tests(${name} ${name}_tests)
  add_variant_tests(${name}.fault ${name}_tests --run_test=launches/a_fault_*)
  add_variant_tests(${name}.fault_at_barrier ${name}_tests --run_test=cooperation/a_fault_*)
endfunction()
add_kernel_tests(kernel HOST_LOOPS)
add_executable(architectures_test runtime/architectures_test.cpp ../core/runtime/architectures.cpp)
target_link_libraries(architectures_test PRIVATE lockstep_headers)
add_test(NAME runtime.architectures COMMAND architectures_test)
add_subdirectory(c)
add_subdirectory(stability)
add_subdirectory(cudify)
add_subdirectory(testing)

# These keep their kernels apart from Boost.Test, which is slow to compile once for each variant.
add_library(jagged_tests OBJECT jagged/assist_test.cpp jagged/reduction_test.cpp machine/sum_test.cpp)
target_link_libraries(jagged_tests PUBLIC test_main lockstep_formats)
target_compile_definitions(jagged_tests PUBLIC "LOCKSTEP_SOURCE_DATA=\"${CMAKE_CURRENT_SOURCE_DIR}/data\"")
target_compile_options(jagged_tests PRIVATE -Og)
add_executable(prover_tests field/field_test.cpp machine/machine_test.cpp sumcheck/workspace_test.cpp cli/forgery_test.cpp
                            cli/formats_test.cpp)
lockstep_add_kernels(prover_tests HOST_LOOPS field/on_device.cu machine/on_device.cu sumcheck/use_device.cu)
target_link_libraries(prover_tests PRIVATE jagged_tests test_main)
set_source_files_properties(field/field_test.cpp machine/machine_test.cpp sumcheck/workspace_test.cpp cli/forgery_test.cpp
                            cli/formats_test.cpp PROPERTIES COMPILE_OPTIONS -O0)
add_variant_tests(prover prover_tests)
add_test(NAME prover.two_devices COMMAND prover_tests --run_test=workspaces/with_two_devices_*)
set_property(TEST prover.two_devices PROPERTY ENVIRONMENT_MODIFICATION LOCKSTEP_BACKEND=set:cpu LOCKSTEP_DEVICES=set:2
                                              CUDA_VISIBLE_DEVICES=unset:)

if(LOCKSTEP_COMPILER)
  add_kernel_tests(compiled_kernel)
  target_compile_options(compiled_kernel_tests PRIVATE -O0) # Of the host's side.
  foreach(folder compiler conformance checker cpu devices libraries package rtc toolkit)
    add_subdirectory(${folder})
  endforeach()
endif()

set(program_and_data $<TARGET_FILE:lockstep_program> "${CMAKE_CURRENT_SOURCE_DIR}/data")
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=[^ ]*address")
  list(APPEND program_and_data sanitized)
else()
  add_test(NAME program.older_processors COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/cli/older_processors.sh"
                                                 ${program_and_data})
  set_tests_properties(program.older_processors PROPERTIES SKIP_RETURN_CODE 77)
  add_variant_tests(prover.out_of_memory prover_tests --run_test=reduction/a_smaller_call_*)
  add_variant_tests(prover.shards prover_tests --run_test=reduction/the_shards_*)
  foreach(variant IN LISTS variants)
    set_property(TEST prover.out_of_memory.${variant} PROPERTY RUN_SERIAL ON)
    set_property(TEST prover.shards.${variant} APPEND PROPERTY LABELS long)
  endforeach()
endif()
set(scripts command_line machine_sums reduction)
if(LOCKSTEP_COMPILER)
  list(APPEND scripts machines)
endif()
foreach(script IN LISTS scripts)
  add_test(NAME program.${script} COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/cli/${script}.sh" ${program_and_data})
endforeach()
add_test(NAME layers COMMAND "${CMAKE_COMMAND}" "-DROOT=${PROJECT_SOURCE_DIR}" -P "${CMAKE_CURRENT_SOURCE_DIR}/layers.cmake")
