# docs/performance.md says how to run these.
set(_lockstep_plain_sources TRUE)
add_executable(assist_bench assist.cpp)
lockstep_add_kernels(assist_bench floors.cu)
target_link_libraries(assist_bench PRIVATE lockstep_formats)
set_source_files_properties(assist.cpp PROPERTIES COMPILE_OPTIONS -fno-tree-vectorize)
