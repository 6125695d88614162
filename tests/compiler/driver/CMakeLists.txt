# Large real headers, for the rewriter to leave as they are.
set(thrust_flags ${LOCKSTEP_THRUST_DIRS})
list(TRANSFORM thrust_flags PREPEND -I)
add_custom_command(
  OUTPUT headers.ii
  COMMAND "${CMAKE_CXX_COMPILER}" -std=c++20 -fopenmp -E -DTHRUST_DEVICE_SYSTEM=THRUST_DEVICE_SYSTEM_OMP ${thrust_flags}
          "-I$<JOIN:$<TARGET_PROPERTY:Boost::headers,INTERFACE_INCLUDE_DIRECTORIES>,;-I>" -x c++
          "${CMAKE_CURRENT_SOURCE_DIR}/large_headers.inc" -o headers.ii
  DEPENDS large_headers.inc
  COMMAND_EXPAND_LISTS VERBATIM)
add_custom_target(large_headers DEPENDS headers.ii)

add_executable(rewriter_tests rewrite_test.cpp fuzz_test.cpp)
add_dependencies(rewriter_tests large_headers)
target_link_libraries(rewriter_tests PRIVATE lockstep_rewriter Boost::unit_test_framework)
target_compile_options(rewriter_tests PRIVATE -O0)
add_test(NAME cc.rewriter COMMAND rewriter_tests -- headers.ii "${PROJECT_SOURCE_DIR}/tests/conformance")
set_property(TEST cc.rewriter PROPERTY LABELS cc)

file(STRINGS driver_test cases REGEX "^test_[a-z_]+\\(\\)")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS driver_test)
foreach(case IN LISTS cases)
  string(REGEX REPLACE "^test_([a-z_]+).*" "\\1" case "${case}")
  add_test(NAME cc.${case} COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/driver_test" "$<TARGET_FILE:lockstep-cc>" ${case})
  set_property(TEST cc.${case} PROPERTY LABELS cc)
endforeach()
