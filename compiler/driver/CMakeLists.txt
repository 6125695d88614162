# Every project that adds Lockstep as a subdirectory builds this, so it is two unity files and needs no library.
add_library(lockstep_rewriter OBJECT editor.cpp merge_passes.cpp rewrite.cpp rewrite_for_checker.cpp
                                     rewrite_kernel.cpp rewrite_launch.cpp rewrite_shared.cpp syntax.cpp tokens.cpp)
target_include_directories(lockstep_rewriter INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}")
# It reads every token of every kernel source, in a debug build too.
target_compile_options(lockstep_rewriter PRIVATE -O1)

add_executable(lockstep-cc driver.cpp instrumentation.cpp main.cpp nvcc_macros.cpp options.cpp plugin.cpp
                           system.cpp translate.cpp)
add_executable(Lockstep::cc ALIAS lockstep-cc)
target_link_libraries(lockstep-cc PRIVATE lockstep_rewriter)
target_include_directories(lockstep-cc PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_compile_options(lockstep-cc PRIVATE -O0)
set_target_properties(lockstep-cc PROPERTIES EXPORT_NAME cc RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set_target_properties(lockstep_rewriter lockstep-cc PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

# What it needs in a prefix, relative to itself.
file(RELATIVE_PATH include_from_bin "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
file(RELATIVE_PATH library_from_bin "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}")
get_property(dialect_flags TARGET lockstep_cpu_dialect PROPERTY INTERFACE_COMPILE_DEFINITIONS)
get_property(dialect_options TARGET lockstep_cpu_dialect PROPERTY INTERFACE_COMPILE_OPTIONS)
list(TRANSFORM dialect_flags PREPEND -D)
list(APPEND dialect_flags ${dialect_options})
string(REGEX MATCHALL "-f(no-)?sanitize[^ ]*" sanitizer_flags "${CMAKE_CXX_FLAGS}")
find_library(LOCKSTEP_BACKTRACE libbacktrace.a PATHS ${CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES})
set(checker_libraries "")
if(LOCKSTEP_BACKTRACE)
  set(checker_libraries -lbacktrace)
endif()
set(plugin_from_bin "")
set(openmp_libraries "")
if(LOCKSTEP_SPLIT)
  get_property(plugin_from_bin TARGET lockstep_split PROPERTY FROM_BIN)
  set(openmp_libraries ${OpenMP_omp_LIBRARY})
  # What lockstep-cc has built is then rebuilt when the plugin is.
  add_dependencies(lockstep-cc lockstep_split)
  set_property(TARGET lockstep-cc PROPERTY LINK_DEPENDS "$<TARGET_FILE:lockstep_split>")
endif()
foreach(flags checker_libraries dialect_flags openmp_libraries sanitizer_flags)
  list(TRANSFORM ${flags} REPLACE ".+" "\"\\0\"")
  list(JOIN ${flags} ", " ${flags})
endforeach()
list(JOIN lockstep_export_options "\", \"" export_options)
configure_file(configuration.hpp.in configuration.hpp @ONLY)

# And in the build tree.
file(
  GENERATE
  OUTPUT "$<TARGET_FILE_DIR:lockstep-cc>/lockstep-cc.paths"
  CONTENT
    "$<TARGET_FILE:lockstep_cpu>
${PROJECT_SOURCE_DIR}/backends/cpu/toolkit/headers
${PROJECT_SOURCE_DIR}/backends/cpu/include
${PROJECT_SOURCE_DIR}/include
")
