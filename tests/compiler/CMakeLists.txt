add_script_cases(cc driver/driver_test)
add_script_cases(frontend frontend/frontend_test)
add_script_cases(finish finish/finish_test)
add_script_cases(ptx ptx/ptx_test)

add_executable(ptx_fuzz_test ptx/fuzz_test.cpp)
target_link_libraries(ptx_fuzz_test PRIVATE lockstep_passes Boost::unit_test_framework)
target_compile_options(ptx_fuzz_test PRIVATE -O0)
add_test(NAME ptx.fuzz COMMAND ptx_fuzz_test -- "${PROJECT_SOURCE_DIR}/tests/conformance")
set_property(TEST ptx.fuzz PROPERTY LABELS cc)

add_executable(generate vectorize/generate.cpp)
target_compile_options(generate PRIVATE -O0)

function(add_split_test name isa script)
  add_test(NAME split.${name}.${isa} COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/vectorize/${script}" ${ARGN})
  set_tests_properties(split.${name}.${isa} PROPERTIES LABELS split)
  if(NOT isa STREQUAL "native")
    set_property(TEST split.${name}.${isa} PROPERTY ENVIRONMENT LOCKSTEP_CPU_ISA=${isa})
  endif()
endfunction()

# The vectoriser has a way for each of three instruction sets. This machine's may be any of them.
set(first_seed 0)
foreach(isa baseline avx2 native)
  add_split_test(steps ${isa} report_test $<TARGET_FILE:lockstep-cc>)
  add_split_test(random ${isa} random_kernels "${PROJECT_BINARY_DIR}" ${first_seed} 12)
  math(EXPR first_seed "${first_seed} + 12")
endforeach()
