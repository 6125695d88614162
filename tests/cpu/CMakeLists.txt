# Faults in kernels, in a plain program and in one with the sanitizers.
function(add_fault_program name)
  add_custom_command(
    OUTPUT ${name}
    COMMAND lockstep-cc -std=c++20 ${ARGN} -MD -MF ${name}.d "${CMAKE_CURRENT_SOURCE_DIR}/faults.cu" -o
            "${CMAKE_CURRENT_BINARY_DIR}/${name}"
    DEPENDS faults.cu lockstep-cc lockstep_cpu
    DEPFILE ${name}.d
    VERBATIM)
  add_custom_target(cpu.${name} ALL DEPENDS ${name})
endfunction()

add_fault_program(faults)
add_fault_program(sanitized_faults -O1 -Xcompiler -fsanitize=address -Xcompiler -fsanitize=undefined)

# The case must print `pattern`: plainly, and under the sanitizers with locals on the real stack and off it.
function(add_fault_test case pattern)
  add_test(NAME cpu.${case} COMMAND ./faults ${case})
  set(tests cpu.${case})
  foreach(moved 0 1)
    list(APPEND tests cpu.${case}.asan${moved})
    add_test(NAME cpu.${case}.asan${moved} COMMAND ./sanitized_faults ${case})
    set_property(TEST cpu.${case}.asan${moved} PROPERTY ENVIRONMENT ASAN_OPTIONS=detect_stack_use_after_return=${moved})
  endforeach()
  set_tests_properties(${tests} PROPERTIES PASS_REGULAR_EXPRESSION "${pattern}" TIMEOUT 60
                                           ENVIRONMENT_MODIFICATION LOCKSTEP_BACKEND=set:cpu)
  if(NOT case STREQUAL "host_crash")
    set_tests_properties(${tests} PROPERTIES FAIL_REGULAR_EXPRESSION "Sanitizer|ASan|runtime error")
  endif()
endfunction()

set(chosen "block \\(2, 0, 0\\), thread \\(37, 0, 0\\)")
add_fault_test(wild_pointer "wild: ${chosen}: illegal address.*cudaErrorIllegalAddress")
add_fault_test(wild_pointer_on_fiber "wild: ${chosen}: illegal address.*cudaErrorIllegalAddress")
add_fault_test(overflow "recurse: ${chosen}: stack overflow.*cudaErrorIllegalAddress")
add_fault_test(overflow_on_fiber "recurse: ${chosen}: stack overflow.*cudaErrorIllegalAddress")
add_fault_test(small_stack "big_locals: .* stack overflow.*OMP_STACKSIZE.*cudaErrorIllegalAddress")
add_fault_test(big_locals "^0 wrong, cudaSuccess")
add_fault_test(division "divide: ${chosen}: an integer division by zero.*cudaErrorLaunchFailure")
add_fault_test(deadlock "^lockstep: [^=]*deadlock(<int>)?: .*thread \\(33, 0, 0\\): deadlock.*cudaErrorLaunchFailure")
add_fault_test(assert "faults.cu:[0-9]+: .*block: .0,0,0., thread: .37,0,0. Assertion `threadIdx.x != faulty` failed.*cudaErrorAssert")
add_fault_test(cancelled_blocks "8 clean")
add_fault_test(host_assert "Assertion `getpid\\(\\) == 0' failed.*the program's handler ran")
add_fault_test(replaced_handler "cudaErrorIllegalAddress\nthe program's handler ran")
add_fault_test(host_crash "ended by SEGV|AddressSanitizer: SEGV")
add_fault_test(thread_orders "^876876543543210210, 18 by seed, 50 in a chain, cudaSuccess")
add_fault_test(refusals "^1 1 800 400 2 .*callback 700")

add_test(NAME cpu.small_openmp_stack COMMAND ./faults small_openmp_stack)
set_tests_properties(
  cpu.small_openmp_stack PROPERTIES ENVIRONMENT OMP_STACKSIZE=64K PASS_REGULAR_EXPRESSION
                                    "OMP_STACKSIZE=64K cannot hold.*cudaErrorLaunchOutOfResources")
