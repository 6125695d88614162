# What the conformance programs cannot show of CUDA's libraries on the CPU: faults, and other dialects.
set(here "${CMAKE_CURRENT_SOURCE_DIR}")

# Builds `source` with the flags that follow, and runs the shell command `check`, in which $0 is the program.
function(add_program_test name source check)
  add_test(NAME libraries.${name} COMMAND sh -c "\"$@\" -o \"$0\" && ${check}" ./${name} $<TARGET_FILE:lockstep-cc> "${source}"
                                          ${ARGN})
endfunction()
add_program_test(fp8 "${here}/fp8.cu" "$0" -std=c++11)
add_program_test(bad_tile_size "${here}/bad_tile_size.cu" "$0 2>$0.log && grep 'tiled_partition' $0.log" -std=c++11)

set(program "${here}/../conformance/libraries_libcudacxx")
add_program_test(libcudacxx_17 "${program}.cu" "$0 | diff '${program}.expected' -" -std=c++17 --extended-lambda -arch=sm_90)
