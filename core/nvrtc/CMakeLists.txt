# The toolkit's libnvrtc.so: NVRTC's C API, over run-time compilation for the CPU.
set(shared artifact cpu_compiler cpu_source request request_key status)
list(TRANSFORM shared REPLACE ".+" "../rtc/\\0.cpp")
add_library(lockstep_nvrtc SHARED calls.cpp compilation.cpp ../runtime/error.cpp ${shared})
target_link_libraries(lockstep_nvrtc PRIVATE lockstep_headers lockstep_runtime lockstep_support)
target_include_directories(lockstep_nvrtc PRIVATE ../rtc ../../backends/cpu/runtime ../../backends/cpu/toolkit/headers)
target_compile_options(lockstep_nvrtc PRIVATE -Og)
target_link_options(lockstep_nvrtc PRIVATE "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map,--as-needed")
set_target_properties(lockstep_nvrtc PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 SOVERSION 1 BUILD_WITH_INSTALL_RPATH ON
                                                INSTALL_RPATH "$ORIGIN" LIBRARY_OUTPUT_DIRECTORY "$<1:${lockstep_lib_folder}>")
install(TARGETS lockstep_nvrtc LIBRARY NAMELINK_SKIP)
