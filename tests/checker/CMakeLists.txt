# Each test fails if there is a report that it does not expect.
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=[^ ]*address")
  return()
endif()

function(add_checked output source)
  add_cc_output(checked_programs ${output} "${source}" --check ${ARGN})
endfunction()

# The checker splits a kernel only once that pays, so these run a second time with all split that can be.
function(add_split_test name)
  add_test(NAME check.${name} COMMAND ${ARGN})
  add_test(NAME check.${name}.split COMMAND ${ARGN})
  set_property(TEST check.${name}.split PROPERTY ENVIRONMENT LOCKSTEP_SPLIT=always)
endfunction()

set(objects "")
foreach(part cases kernels memory ordering races streams waits)
  add_checked(${part}.o ${part}.cu -c)
  list(APPEND objects ${part}.o)
endforeach()
add_custom_command(OUTPUT cases COMMAND lockstep-cc ${objects} -lcublas -o cases DEPENDS ${objects} lockstep_cpu VERBATIM)
target_sources(checked_programs PRIVATE cases)
add_split_test(cases bash "${CMAKE_CURRENT_SOURCE_DIR}/run_cases" "${CMAKE_CURRENT_BINARY_DIR}/cases")
add_checked(quiet quiet.cu)
add_split_test(quiet ./quiet)
set_property(TEST check.quiet check.quiet.split PROPERTY PASS_REGULAR_EXPRESSION "^thread 6774\nthread 6774\n102 52\nquiet\n$")

add_checked(removed_barriers removed_barriers.cu -O2)
add_split_test(removed_barriers ./removed_barriers)

add_cc_output(checked_programs random_races random_races.cu -O2)
add_test(NAME check.random_races COMMAND lockstep_program check ./random_races)
set_property(TEST check.random_races PROPERTY ENVIRONMENT LOCKSTEP_SPLIT=always)

add_cc_output(checked_programs unbuilt unbuilt.cu)
add_split_test(command bash "${CMAKE_CURRENT_SOURCE_DIR}/command" $<TARGET_FILE:lockstep_program> ./unbuilt)

# The conformance programs as they are: all in which threads meet or share memory,
file(GLOB programs CONFIGURE_DEPENDS ../conformance/*.cu)
list(FILTER programs EXCLUDE REGEX "/(arithmetic_[a-z_]+|ptx_(approximations|conversions|floats|integers|video))\\.cu$")
# but for those that have faults or races, or share memory between processes.
list(FILTER programs EXCLUDE REGEX "/(driver_(contexts|memory|sharing)|runtime_(faults|limits|memory)|warps_in_step)\\.cu$")
foreach(source IN LISTS programs)
  cmake_path(GET source STEM name)
  cmake_path(REPLACE_EXTENSION source expected OUTPUT_VARIABLE expected)
  add_split_test(${name} lockstep_program check --suppressions "${CMAKE_CURRENT_SOURCE_DIR}/conformance.supp" bash
                 "${CMAKE_CURRENT_SOURCE_DIR}/../conformance/compare" ../conformance/${name} "${expected}")
endforeach()

# The provers' kernels take the place of the library's. Through the compiler they use the GPU's primitives.
foreach(source jagged/assist_launch jagged/reduction_launch jagged/read_once machine/sum_launch)
  cmake_path(GET source FILENAME kernels)
  add_checked(${kernels}.o "${PROJECT_SOURCE_DIR}/core/${source}.cu" -c -DLOCKSTEP_DETAIL_BESIDE_CUDA)
  list(APPEND prover_kernels "${CMAKE_CURRENT_BINARY_DIR}/${kernels}.o")
endforeach()
add_executable(checked_prover_tests ${prover_kernels})
add_dependencies(checked_prover_tests checked_programs)
target_link_libraries(checked_prover_tests PRIVATE jagged_tests test_main ${lockstep_compiled_libraries})
_lockstep_link_checker(checked_prover_tests)
add_test(NAME check.provers COMMAND checked_prover_tests --run_test=*/any_launch_shape_*,odd_*)
# It has a block for each thread of OpenMP, and they take turns to wait for each other.
set_property(TEST check.provers PROPERTY ENVIRONMENT OMP_NUM_THREADS=4)

get_property(tests DIRECTORY PROPERTY TESTS)
set_tests_properties(${tests} PROPERTIES LABELS check ENVIRONMENT_MODIFICATION LOCKSTEP_BACKEND=set:cpu)
