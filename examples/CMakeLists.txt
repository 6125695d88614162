# Each example checks its own result. In a project of your own, `find_package(Lockstep REQUIRED)` comes first.
foreach(example 01_first_kernel 02_shared_memory 03_warps 04_streams_and_thrust 05_unmodified_cuda 06_openfpm_macros)
  lockstep_add_executable(${example} ${example}.cu)
  add_test(NAME example.${example} COMMAND ${example})
  set_tests_properties(example.${example} PROPERTIES LABELS example)
endforeach()
