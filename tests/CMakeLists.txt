set(Boost_USE_STATIC_LIBS ON) # So that the test programs can be copied to a machine with a GPU.
find_package(Boost 1.74 REQUIRED CONFIG COMPONENTS unit_test_framework)
get_property(variants GLOBAL PROPERTY LOCKSTEP_VARIANTS)

add_subdirectory(compiler/driver)
add_subdirectory(conformance)
add_subdirectory(libraries)
add_subdirectory(package)
add_subdirectory(compiler/vectorize)
add_subdirectory(stability)

# The kernel sources below are plain C++ for the CPU, as the library's own are: lockstep-cc does not rewrite them.
set(_lockstep_plain_sources TRUE)

# Runs `program`, with any further arguments, once for each variant. Those that the machine lacks are skipped.
function(add_variant_tests name program)
  foreach(variant IN LISTS variants)
    add_test(NAME ${name}.${variant} COMMAND ${program} ${ARGN})
    set_tests_properties(${name}.${variant} PROPERTIES ENVIRONMENT LOCKSTEP_TEST_VARIANT=${variant} SKIP_RETURN_CODE 77
                                                       LABELS ${variant})
  endforeach()
endfunction()

add_library(test_main OBJECT support/main.cpp)
target_link_libraries(test_main PUBLIC Lockstep::lockstep Boost::unit_test_framework)
target_include_directories(test_main PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")

add_executable(kernel_tests)
lockstep_add_kernels(kernel_tests support/register.cu kernel/launch_test.cu kernel/cooperation_test.cu
                     kernel/thrust_test.cu)
target_link_libraries(kernel_tests PRIVATE test_main)
add_variant_tests(kernel kernel_tests)
add_variant_tests(kernel.fault kernel_tests --run_test=launches/a_fault_*)
add_variant_tests(kernel.fault_at_barrier kernel_tests --run_test=cooperation/a_fault_*)
add_subdirectory(c)
add_subdirectory(cpu)
add_subdirectory(cudify)
add_subdirectory(testing)

# These keep their kernels apart from Boost.Test, which is slow to compile once for each variant.
add_library(jagged_tests OBJECT jagged/assist_test.cpp jagged/reduction_test.cpp)
target_link_libraries(jagged_tests PUBLIC test_main lockstep_formats)
target_compile_definitions(jagged_tests PUBLIC "LOCKSTEP_SOURCE_DATA=\"${CMAKE_CURRENT_SOURCE_DIR}/data\"")
target_compile_options(jagged_tests PRIVATE -Og)
add_executable(prover_tests field/field_test.cpp machine/machine_test.cpp cli/forgery_test.cpp cli/formats_test.cpp)
lockstep_add_kernels(prover_tests field/on_device.cu machine/on_device.cu)
target_link_libraries(prover_tests PRIVATE jagged_tests test_main)
set_source_files_properties(field/field_test.cpp machine/machine_test.cpp cli/forgery_test.cpp cli/formats_test.cpp
                            PROPERTIES COMPILE_OPTIONS -O0)
add_variant_tests(prover prover_tests)
add_subdirectory(checker)
add_subdirectory(rtc)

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
foreach(script command_line machines reduction)
  add_test(NAME program.${script} COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/cli/${script}.sh" ${program_and_data})
endforeach()
add_test(NAME layers COMMAND "${CMAKE_COMMAND}" "-DROOT=${PROJECT_SOURCE_DIR}" -P "${CMAKE_CURRENT_SOURCE_DIR}/layers.cmake")
