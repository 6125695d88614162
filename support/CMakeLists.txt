# Files, processes and the disk cache, for the runtime, the compiler and the library alike.
file(RELATIVE_PATH bin_from_include "${CMAKE_INSTALL_FULL_INCLUDEDIR}" "${CMAKE_INSTALL_FULL_BINDIR}")
file(RELATIVE_PATH bin_from_lib "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_BINDIR}")
configure_file(folders.hpp.in folders.hpp @ONLY)

add_library(lockstep_support OBJECT cache.cpp cards.cpp installation.cpp process.cpp system.cpp)
target_include_directories(lockstep_support PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}" PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_compile_options(lockstep_support PRIVATE -Og -fno-sanitize=all $<$<CXX_COMPILER_ID:GNU>:-fno-gnu-unique>) # The compiler's programs have no sanitizer.
set_target_properties(lockstep_support PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
