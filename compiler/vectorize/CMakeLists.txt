# The plugin that splits kernels. It takes LLVM from the clang that loads it, so it links to none.
if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang" OR NOT CMAKE_CXX_COMPILER_VERSION MATCHES "^19\\.")
  message(FATAL_ERROR "LOCKSTEP_SPLIT needs clang 19, not ${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}")
endif()
file(REAL_PATH "${CMAKE_CXX_COMPILER}" clang)
cmake_path(GET clang PARENT_PATH clang_bin)
find_path(LOCKSTEP_LLVM_INCLUDE llvm/Passes/PassPlugin.h HINTS "${clang_bin}/../include" /usr/lib/llvm-19/include
          NO_DEFAULT_PATH)
if(NOT LOCKSTEP_LLVM_INCLUDE)
  message(FATAL_ERROR "LOCKSTEP_SPLIT needs the headers of LLVM 19: on Debian, llvm-19-dev")
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(lockstep_split MODULE ${sources})
target_include_directories(lockstep_split SYSTEM PRIVATE "${LOCKSTEP_LLVM_INCLUDE}")
# Its own code takes a few hundredths of a kernel's compile time, even without optimisation.
target_compile_options(lockstep_split PRIVATE -O0 -fno-exceptions -fno-sanitize=all)
target_link_options(lockstep_split PRIVATE -fno-sanitize=all)

# lockstep-cc finds it at the same place, relative to itself, in a prefix and in the build tree.
set(folder "${CMAKE_INSTALL_LIBDIR}/lockstep")
file(RELATIVE_PATH from_bin "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}/lockstep")
cmake_path(SET built NORMALIZE "${PROJECT_BINARY_DIR}/bin/${from_bin}")
set_target_properties(
  lockstep_split
  PROPERTIES PREFIX "" OUTPUT_NAME split LIBRARY_OUTPUT_DIRECTORY "$<1:${built}>" CXX_VISIBILITY_PRESET hidden
             UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 FROM_BIN "${from_bin}/split.so")
install(TARGETS lockstep_split DESTINATION "${folder}")
