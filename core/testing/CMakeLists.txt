# The differential kit. It is one object file, so a program that compares nothing links none of it.
add_library(lockstep_testing OBJECT bodies.cpp compare.cpp plan.cpp recording.cpp snapshot.cpp trial.cpp)
target_link_libraries(lockstep_testing PRIVATE lockstep_headers)
# Seeded inputs must be the same whatever the processor that Lockstep is built for.
target_compile_options(lockstep_testing PRIVATE -ffp-contract=off -Og)
set_target_properties(lockstep_testing PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
