# Reading users' files. It needs nlohmann-json's headers, so it is built only with the program.
find_package(nlohmann_json 3.11 REQUIRED GLOBAL)
add_library(lockstep_files OBJECT files.cpp json_input.cpp machine_files.cpp)
target_link_libraries(lockstep_files PRIVATE lockstep_headers nlohmann_json::nlohmann_json)
