# Each example checks its own result. In a project of your own, `find_package(Lockstep REQUIRED)` comes first.
function(add_example name)
  lockstep_add_executable(${name} ${ARGN} ${name}.cu)
  add_test(NAME example.${name} COMMAND ${name} WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
  set_tests_properties(example.${name} PROPERTIES LABELS example)
endfunction()

foreach(example 01_first_kernel 02_shared_memory 03_warps 04_streams_and_thrust 06_openfpm_macros)
  add_example(${example} ${by_default})
endforeach()

add_executable(prove_from_c prove_from_c.c)
target_link_libraries(prove_from_c PRIVATE Lockstep::c)
set_property(TARGET prove_from_c PROPERTY LINKER_LANGUAGE CXX) # Whose flags bring any sanitizer's runtime.
add_test(NAME c.example COMMAND prove_from_c)
set_tests_properties(c.example PROPERTIES LABELS example)

if(NOT LOCKSTEP_COMPILER)
  return()
endif()
add_example(05_unmodified_cuda)
add_example(07_a_race_mended)

if(NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize=[^ ]*address")
  lockstep_add_executable(07_a_race CHECK 07_a_race.cu)
  add_test(NAME example.07_a_race COMMAND 07_a_race)
  set_tests_properties(
    example.07_a_race PROPERTIES LABELS example ENVIRONMENT_MODIFICATION LOCKSTEP_BACKEND=set:cpu
                                 PASS_REGULAR_EXPRESSION "race: kernel differences.*07_a_race.cu:12.*07_a_race.cu:10")
endif()

add_executable(08_at_run_time 08_at_run_time.cpp)
target_link_libraries(08_at_run_time PRIVATE Lockstep::lockstep)
add_test(NAME example.08_at_run_time COMMAND 08_at_run_time)
set_tests_properties(example.08_at_run_time PROPERTIES LABELS example ENVIRONMENT LOCKSTEP_CACHE_BYTES=0)
