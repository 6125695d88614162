# The compiler plugin's own tests. In its preset, all the other tests of kernels run through it too.
if(NOT LOCKSTEP_SPLIT)
  return()
endif()
add_executable(generate generate.cpp)
target_compile_options(generate PRIVATE -O0)

function(add_split_test name script)
  add_test(NAME split.${name} COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/${script}" ${ARGN})
  set_tests_properties(split.${name} PROPERTIES LABELS split ENVIRONMENT "CMAKE=${CMAKE_COMMAND}")
endfunction()

add_split_test(prefix prefix_test "${PROJECT_BINARY_DIR}")
# The plugin has a way for each of three instruction sets. This machine's may be any of them.
set(first_seed 0)
foreach(processor x86-64 native)
  add_split_test(steps.${processor} report_test $<TARGET_FILE:lockstep-cc> -Xcompiler -march=${processor})
  add_split_test(random.${processor} random_kernels "${PROJECT_BINARY_DIR}" ${first_seed} 30 -Xcompiler -march=${processor})
  math(EXPR first_seed "${first_seed} + 30")
endforeach()
add_custom_target(split_tests DEPENDS generate lockstep-cc lockstep_cpu lockstep_c)
