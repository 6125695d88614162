# Each example checks its own result. In a project of your own, `find_package(Lockstep REQUIRED)` comes first.
function(add_example name)
  lockstep_add_executable(${name} ${ARGN} ${name}.cu)
  add_test(NAME example.${name} COMMAND ${name} WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
  set_tests_properties(example.${name} PROPERTIES LABELS example)
endfunction()

foreach(example 01_first_kernel 02_shared_memory 03_warps 04_streams_and_thrust 06_openfpm_macros)
  add_example(${example} ${by_default})
endforeach()

add_executable(prove_next_row prove_next_row.cpp)
target_link_libraries(prove_next_row PRIVATE Lockstep::lockstep)
add_test(NAME example.prove_next_row COMMAND prove_next_row)
set_tests_properties(example.prove_next_row PROPERTIES LABELS example)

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

# Open MPI is told to stay on this machine, in shared memory, with any number of cores, and for any user.
set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI QUIET COMPONENTS CXX)
if(MPI_CXX_FOUND AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  add_custom_command(
    OUTPUT ring
    COMMAND lockstep-cc -DOMPI_SKIP_MPICXX "-I$<JOIN:${MPI_CXX_INCLUDE_DIRS},;-I>" "${CMAKE_CURRENT_SOURCE_DIR}/09_a_rank_for_each_device.cu"
            ${MPI_CXX_LIBRARIES} -o ring
    DEPENDS 09_a_rank_for_each_device.cu lockstep-cc lockstep_cpu
    COMMAND_EXPAND_LISTS VERBATIM)
  add_custom_target(09_a_rank_for_each_device ALL DEPENDS ring)
  add_test(NAME example.09_a_rank_for_each_device
           COMMAND "${MPIEXEC_EXECUTABLE}" -n 3 --host localhost:3 --bind-to none --allow-run-as-root --mca plm isolated --mca pml ob1
                   --mca btl self,vader --mca btl_vader_single_copy_mechanism none --mca mpi_yield_when_idle 1
                   --mca oob_tcp_if_include lo ./ring)
  set_tests_properties(example.09_a_rank_for_each_device PROPERTIES LABELS example TIMEOUT 120
                                                                    ENVIRONMENT_MODIFICATION "LOCKSTEP_DEVICES=set:3;CUDA_VISIBLE_DEVICES=unset:")
endif()
