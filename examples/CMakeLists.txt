# Each example checks its own result. In a project of your own, `find_package(Lockstep REQUIRED)` comes first.
foreach(example 01_first_kernel 02_shared_memory 03_warps 04_streams_and_thrust 05_unmodified_cuda 06_openfpm_macros)
  lockstep_add_executable(${example} ${example}.cu)
  add_test(NAME example.${example} COMMAND ${example})
  set_tests_properties(example.${example} PROPERTIES LABELS example)
endforeach()

lockstep_add_executable(07_a_race_mended 07_a_race_mended.cu)
add_test(NAME example.07_a_race_mended COMMAND 07_a_race_mended WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
set_tests_properties(example.07_a_race_mended PROPERTIES LABELS example)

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

add_executable(prove_from_c prove_from_c.c)
target_link_libraries(prove_from_c PRIVATE Lockstep::c)
set_property(TARGET prove_from_c PROPERTY LINKER_LANGUAGE CXX) # Whose flags bring any sanitizer's runtime.
add_test(NAME c.example COMMAND prove_from_c)
set_tests_properties(c.example PROPERTIES LABELS example)
