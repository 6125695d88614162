# The card, several devices, and the limits of control groups. One GPU cannot record these, so what is expected comes from
# the documentation of CUDA and of Linux.
add_compile_options(-O0)
add_cc_output(devices.programs describe describe.cu -arch=sm_75)
add_cc_output(devices.programs several several.cu)
add_executable(at_run_time at_run_time.cpp)
target_link_libraries(at_run_time PRIVATE Lockstep::lockstep)
add_script_cases(devices cards_test)

add_executable(host_loops_variable host_loops.cpp)
target_link_libraries(host_loops_variable PRIVATE Lockstep::cpu_dialect lockstep_runtime)
add_test(NAME devices.host_loops COMMAND host_loops_variable)
add_test(NAME devices.several COMMAND ./several)
set_tests_properties(devices.several devices.host_loops PROPERTIES ENVIRONMENT_MODIFICATION
                                                                   "LOCKSTEP_DEVICES=set:3;CUDA_VISIBLE_DEVICES=unset:")

add_executable(cgroup_test cgroup_test.cpp)
target_include_directories(cgroup_test PRIVATE "${PROJECT_SOURCE_DIR}/backends/cpu/runtime")
target_link_libraries(cgroup_test PRIVATE lockstep_runtime lockstep_support)
add_test(NAME devices.cgroups COMMAND cgroup_test)
