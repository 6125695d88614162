# Programs that are built for the checker. Each test fails if there is a report that it does not expect.
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=[^ ]*address")
  return()
endif()
add_custom_target(checked_programs ALL)

# add_checked(<output> <source> <option>...)
function(add_checked output source)
  cmake_path(ABSOLUTE_PATH source)
  add_custom_command(
    OUTPUT ${output}
    COMMAND lockstep-cc --check -std=c++20 -arch=sm_90 ${ARGN} -MD -MF ${output}.d "${source}" -o
            "${CMAKE_CURRENT_BINARY_DIR}/${output}"
    DEPENDS "${source}" lockstep-cc lockstep_cpu
    DEPFILE ${output}.d
    COMMENT "Building ${output} for the checker"
    VERBATIM)
  target_sources(checked_programs PRIVATE ${output})
endfunction()

function(add_cases name)
  set(objects "")
  foreach(part cases memory races waits)
    add_checked(${name}.${part}.o ${part}.cu -c ${ARGN})
    list(APPEND objects ${name}.${part}.o)
  endforeach()
  add_custom_command(OUTPUT ${name} COMMAND lockstep-cc ${ARGN} ${objects} -o ${name} DEPENDS ${objects} lockstep_cpu VERBATIM)
  target_sources(checked_programs PRIVATE ${name})
  add_test(NAME check.${name} COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/run_cases" "${CMAKE_CURRENT_BINARY_DIR}/${name}")
  add_checked(quiet_${name} quiet.cu ${ARGN})
  add_test(NAME check.quiet_${name} COMMAND ./quiet_${name})
  set_property(TEST check.quiet_${name} PROPERTY PASS_REGULAR_EXPRESSION "^thread 6774\nthread 6774\n102 52\nquiet\n$")
endfunction()

add_cases(cases)
find_program(LOCKSTEP_CLANG clang++-19)
if(LOCKSTEP_CLANG AND EXISTS /usr/lib/llvm-19/lib/libomp.so)
  add_cases(cases_by_clang -ccbin "${LOCKSTEP_CLANG}")
endif()

add_checked(removed_barriers removed_barriers.cu -O2)
add_test(NAME check.removed_barriers COMMAND ./removed_barriers)

# All but the two that make faults on purpose.
file(GLOB programs CONFIGURE_DEPENDS ../conformance/*.cu)
list(FILTER programs EXCLUDE REGEX "runtime_(faults|memory)")
foreach(source IN LISTS programs)
  cmake_path(GET source STEM name)
  cmake_path(REPLACE_EXTENSION source expected OUTPUT_VARIABLE expected)
  add_checked(${name} "${source}")
  add_test(NAME check.${name} COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/../conformance/compare" ./${name} "${expected}")
endforeach()

# The provers' kernels take the place of the library's. For baseline x86-64 a pack is one word, as on a GPU.
foreach(kernels assist_launch reduction_launch read_once)
  add_checked(${kernels}.o "${PROJECT_SOURCE_DIR}/core/jagged/${kernels}.cu" -c)
  list(APPEND prover_kernels "${CMAKE_CURRENT_BINARY_DIR}/${kernels}.o")
endforeach()
add_executable(checked_prover_tests ${prover_kernels})
add_dependencies(checked_prover_tests checked_programs)
target_link_libraries(checked_prover_tests PRIVATE jagged_tests test_main)
_lockstep_link_checker(checked_prover_tests)
add_test(NAME check.provers COMMAND checked_prover_tests --run_test=*/any_launch_shape_*,odd_*)
# It has a block for each thread of OpenMP, and they take turns to wait for each other.
set_property(TEST check.provers PROPERTY ENVIRONMENT OMP_NUM_THREADS=4)

get_property(tests DIRECTORY PROPERTY TESTS)
set_tests_properties(${tests} PROPERTIES LABELS check ENVIRONMENT_MODIFICATION LOCKSTEP_BACKEND=set:cpu)
