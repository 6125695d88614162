find_package(CLI11 2.1 REQUIRED)

# The file formats, which the tests and benchmarks read too.
add_library(lockstep_formats STATIC dense_source.cpp problem_file.cpp proof_file.cpp reduction_file.cpp sum_file.cpp)
target_include_directories(lockstep_formats PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/core/files")
target_link_libraries(lockstep_formats PUBLIC Lockstep::lockstep nlohmann_json::nlohmann_json)

add_executable(lockstep_program main.cpp check_command.cpp check_results.cpp commands.cpp env_command.cpp machine_commands.cpp)
target_link_libraries(lockstep_program PRIVATE lockstep_formats CLI11::CLI11)
target_include_directories(lockstep_program PRIVATE ../support)
if(LOCKSTEP_COMPILER)
  add_dependencies(lockstep_program lockstep_toolkit) # It compiles machines with that.
endif()
set_target_properties(lockstep_program PROPERTIES OUTPUT_NAME lockstep RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
# Nothing in these is worth the minute that optimising it takes.
set_source_files_properties(main.cpp check_command.cpp check_results.cpp commands.cpp env_command.cpp machine_commands.cpp PROPERTIES COMPILE_OPTIONS -O0)
install(TARGETS lockstep_program)

# All that `cmake --install` needs, without the tests.
add_custom_target(installable DEPENDS lockstep_program ${lockstep_libraries})
if(LOCKSTEP_COMPILER)
  add_dependencies(installable lockstep_toolkit)
endif()
