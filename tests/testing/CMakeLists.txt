# The differential kit: Lockstep's kernels against recordings of a GPU, and the kit against planted differences.
function(add_kit_test name expected)
  add_test(NAME testing.${name} COMMAND ${ARGN})
  set_tests_properties(
    testing.${name} PROPERTIES LABELS testing ENVIRONMENT "LOCKSTEP_RECORDINGS=${PROJECT_SOURCE_DIR}/tests/data/recordings")
  if(expected)
    set_tests_properties(testing.${name} PROPERTIES PASS_REGULAR_EXPRESSION "${expected}")
  endif()
endfunction()

add_executable(kit_tests compare_test.cpp)
lockstep_add_kernels(kit_tests HOST_LOOPS planted.cu) # Which tell the variants apart by their macros.
target_link_libraries(kit_tests PRIVATE test_main)
set_source_files_properties(compare_test.cpp gtest_test.cpp PROPERTIES COMPILE_OPTIONS -O0)
add_kit_test(planted "" kit_tests)
add_kit_test(boost "1 test case out of [0-9]+ passed.* 1 test case out of [0-9]+ failed.* 2 assertions out of 3 failed" kit_tests
             --run_test=adapter --report_level=short --color_output=no)

lockstep_add_executable(enrolment_order HOST_LOOPS enrolment_order.cu)
add_kit_test(enrolment_order "" enrolment_order)

if(CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  return()
endif()
lockstep_add_executable(recorded_tests STRICT ${by_default} recorded.cu)
add_kit_test(recorded "" recorded_tests)
add_kit_test(recorded.on_fibers "" recorded_tests)
set_property(TEST testing.recorded.on_fibers APPEND PROPERTY ENVIRONMENT LOCKSTEP_SPLIT=off)
add_kit_test(recorded.planted "the recording .NVIDIA H100.*output \"horner\": [0-9]+ of 200" recorded_tests plant)

if("cuda" IN_LIST variants)
  return()
endif()
find_package(GTest CONFIG)
if(GTest_FOUND)
  add_executable(gtest_adapter gtest_test.cpp)
  target_link_libraries(gtest_adapter PRIVATE lockstep_headers GTest::gtest_main)
  add_kit_test(gtest "OK . adapter.passes.*SKIPPED . adapter.skips.*planted.*FAILED  . adapter.fails" gtest_adapter
               --gtest_color=no)
endif()
