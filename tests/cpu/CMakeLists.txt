# Faults in kernels, in a plain program and in one with the sanitizers.
add_cc_output(cpu.faults faults faults.cu)
add_cc_output(cpu.faults sanitized_faults faults.cu -O1 -Xcompiler -fsanitize=address -Xcompiler -fsanitize=undefined)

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
add_fault_test(small_stack "^0 wrong, cudaSuccess")
add_fault_test(big_locals "^0 wrong, cudaSuccess")
add_fault_test(deadlock "^lockstep: [^=]*deadlock(<int>)?: .*thread \\(33, 0, 0\\): deadlock.*cudaErrorLaunchFailure")
add_fault_test(assert "faults.cu:[0-9]+: .*block: .0,0,0., thread: .37,0,0. Assertion `threadIdx.x != faulty` failed.*cudaErrorAssert")
add_fault_test(cancelled_blocks "8 clean")
add_fault_test(host_assert "Assertion `getpid\\(\\) == 0' failed.*the program's handler ran")
add_fault_test(replaced_handler "cudaErrorIllegalAddress\nthe program's handler ran")
add_fault_test(host_crash "ended by SEGV|AddressSanitizer: SEGV")
add_fault_test(thread_orders "^876876543543210210, 18 by seed, 50 in a chain, cudaSuccess")
add_fault_test(refusals "^1 1 800 400 2 .*callback 700")

# These run only plainly.
function(add_wait_test case pattern)
  add_test(NAME cpu.${case} COMMAND ./faults ${case})
  set_tests_properties(cpu.${case} PROPERTIES PASS_REGULAR_EXPRESSION "${pattern}" TIMEOUT 120)
endfunction()
foreach(case crowd crowd_on_old_linux)
  add_wait_test(${case} "block \\(33, 0, 0\\), thread \\(37, 0, 0\\): stack overflow.*cudaErrorIllegalAddress")
endforeach()
add_wait_test(launch_blocking "^5, .*the launch gave 700")
add_wait_test(idle "^asleep, cudaSuccess")
set(waiting "lockstep: wait_in_vain: block .0, 0, 0., thread")
set(place "still waiting at [^\n]*faults.cu:[0-9]+[^\n]*\n")
add_wait_test(long_wait "^${waiting}s .0, 0, 0. to .31, 0, 0.: ${place}${waiting} .40, 0, 0.: ${place}cudaSuccess")

add_cc_output(cpu.graphs graphs graphs.cu)
add_test(NAME cpu.graphs COMMAND ./graphs)
set(lacking "lockstep: [^\n]*DeviceLaunch[^\n]*\nlockstep: [^\n]*external semaphores[^\n]*\n")
set_tests_properties(cpu.graphs PROPERTIES ENVIRONMENT LOCKSTEP_DEVICES=2 TIMEOUT 60 PASS_REGULAR_EXPRESSION
                                           "^${lacking}lockstep: [^\n]*a handle that no graph has[^\n]*\npassed\n$")

# The runtime under ThreadSanitizer, in the place of the usual one. Fibers never return, so it keeps no call stacks.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  add_library(raced_runtime SHARED $<TARGET_OBJECTS:lockstep_cuda_names>)
  add_runtime_sources(raced_runtime)
  target_compile_options(raced_runtime PRIVATE -O0 -g1 -fsanitize=thread -Wno-tsan --param=tsan-instrument-func-entry-exit=0)
  # Of each template, its own instrumented copy must be the one that it calls.
  target_link_libraries(raced_runtime PRIVATE $<TARGET_OBJECTS:lockstep_support>)
  add_dependencies(raced_runtime lockstep_support)
  target_link_options(raced_runtime PRIVATE LINKER:--default-symver,-Bsymbolic-functions)
  set_target_properties(raced_runtime PROPERTIES OUTPUT_NAME lockstep_runtime SOVERSION 1)
  find_library(LOCKSTEP_TSAN libtsan.so PATHS ${CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES} REQUIRED)
  foreach(name streams_order streams_per_thread streams_random progress_residents groups_collectives graphs_capture
               graphs_nodes)
    # It has a fixed map of memory, which wide randomising would disturb.
    add_test(NAME cpu.no_races.${name} COMMAND setarch -R env "LD_PRELOAD=${LOCKSTEP_TSAN}:$<TARGET_FILE:raced_runtime>"
                                               ../conformance/${name})
    set_tests_properties(cpu.no_races.${name} PROPERTIES FAIL_REGULAR_EXPRESSION "ThreadSanitizer")
  endforeach()
endif()

# The switch of fibers, in a function that has more registers than its file.
add_executable(registers_test registers.cpp)
target_link_libraries(registers_test PRIVATE Lockstep::cpu_dialect lockstep_runtime)
target_compile_options(registers_test PRIVATE -O2)
add_test(NAME cpu.registers.avx512 COMMAND registers_test)
set_property(TEST cpu.registers.avx512 PROPERTY SKIP_RETURN_CODE 77)
get_directory_property(llvm_tools DIRECTORY "${PROJECT_SOURCE_DIR}/compiler" DEFINITION LLVM_TOOLS_BINARY_DIR)
add_test(NAME cpu.registers.apx
         COMMAND "${llvm_tools}/clang++" -O2 -S "${CMAKE_CURRENT_SOURCE_DIR}/apx_registers.cpp" -o -
                 "-I${PROJECT_SOURCE_DIR}/backends/cpu/include" "-I${PROJECT_SOURCE_DIR}/backends/cpu/toolkit/headers")
set_property(TEST cpu.registers.apx PROPERTY PASS_REGULAR_EXPRESSION "movq\t%r20, .*jmpq\t.*, %r20")
