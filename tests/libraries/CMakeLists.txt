# What the conformance programs cannot show of CUDA's libraries on the CPU: refusals, other dialects, and older names.
set(here "${CMAKE_CURRENT_SOURCE_DIR}")

function(add_refusal_test part message)
  add_test(NAME libraries.refuses_${part} COMMAND lockstep-cc -DUSE_${part} -c "${here}/refused.cu" -o refused.o)
  set_tests_properties(libraries.refuses_${part} PROPERTIES PASS_REGULAR_EXPRESSION "error[^\n]*${message}")
endfunction()
add_refusal_test(header "device_histogram.cuh> is not supported")
add_refusal_test(class "DeviceHistogram")
add_refusal_test(key "radix sorts take integers and floating-point numbers")
add_refusal_test(cluster "clusters are not supported")

# Builds `source` with the flags that follow, and runs the shell command `check`, in which $0 is the program.
function(add_program_test name source check)
  add_test(NAME libraries.${name} COMMAND sh -c "\"$@\" -O0 -o \"$0\" && ${check}" ./${name} $<TARGET_FILE:lockstep-cc>
                                          "${source}" ${ARGN})
endfunction()
add_program_test(older_cub "${here}/older_cub.cu" "$0")
add_program_test(fp8 "${here}/fp8.cu" "$0" -std=c++11)
add_program_test(bad_tile_size "${here}/bad_tile_size.cu" "$0 2>$0.log && grep 'given the size 12' $0.log" -std=c++11)

# Before C++20, parts of cuda::std are not the standard library's.
set(program "${here}/../conformance/libraries_libcudacxx")
add_program_test(libcudacxx_17 "${program}.cu" "$0 | diff '${program}.expected' -" -std=c++17 --extended-lambda)
