# The compiler: lockstep-cc, which runs when a program is built, and lockstep-finish, which runs at a kernel's first launch.
include("${PROJECT_SOURCE_DIR}/cmake/find_llvm.cmake")

set(private_folder "${lockstep_lib_folder}/lockstep")
cmake_path(GET LOCKSTEP_SLEEF PARENT_PATH sleef_folder)
string(REGEX MATCHALL "-f(no-)?sanitize[^ ]*" sanitizer_flags "${CMAKE_CXX_FLAGS}")
list(TRANSFORM sanitizer_flags REPLACE ".+" "\"\\0\"")
list(JOIN sanitizer_flags ", " sanitizer_flags)
configure_file(configuration.hpp.in configuration.hpp @ONLY)

# The bodies that kernels call, as bitcode. Their arguments may be undefined: often only one lane of a shuffle has a value.
file(GLOB bodies CONFIGURE_DEPENDS device/*.cpp)
set(parts "")
foreach(source IN LISTS bodies)
  cmake_path(GET source STEM name)
  add_custom_command(
    OUTPUT ${name}.bc
    COMMAND "${LLVM_TOOLS_BINARY_DIR}/clang++" -std=c++20 -O2 -ffp-contract=off -fno-math-errno -fno-exceptions -fno-vectorize
            -fno-slp-vectorize -fno-unroll-loops -fno-builtin -fno-strict-aliasing -fPIC -Wall -Wextra
            "$<$<BOOL:${CMAKE_COMPILE_WARNING_AS_ERROR}>:-Werror>" "-I${PROJECT_SOURCE_DIR}/backends/cpu/include" -Xclang
            -disable-llvm-passes -Xclang -no-enable-noundef-analysis -emit-llvm -MD -MF ${name}.d -c "${source}" -o ${name}.bc
    DEPENDS "${source}"
    DEPFILE ${name}.d
    COMMAND_EXPAND_LISTS VERBATIM)
  list(APPEND parts ${name}.bc)
endforeach()
add_custom_command(
  OUTPUT "${private_folder}/device.bc"
  COMMAND "${CMAKE_COMMAND}" -E make_directory "${private_folder}"
  COMMAND "${LLVM_TOOLS_BINARY_DIR}/llvm-link" ${parts} -o joined.bc
  COMMAND "${LLVM_TOOLS_BINARY_DIR}/opt" "-passes=always-inline,cgscc(inline,function(sroa,early-cse,simplifycfg)),globaldce" joined.bc
          -o "${private_folder}/device.bc"
  DEPENDS ${parts}
  VERBATIM)
add_custom_target(lockstep_device_bodies DEPENDS "${private_folder}/device.bc")

# Nearly all their time goes in LLVM, so our own code is not worth much optimising. A folder is one unit, which reads
# LLVM's headers once.
function(add_compiler_part target)
  foreach(folder IN LISTS ARGN)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    list(FILTER sources EXCLUDE REGEX "finish/main.cpp$")
    target_sources(${target} PRIVATE ${sources})
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${folder})
  endforeach()
  target_compile_options(${target} PRIVATE -Og -g0 -fno-sanitize=all)
  target_compile_definitions(${target} PRIVATE $<$<NOT:$<CONFIG:Release>>:NDEBUG>) # As LLVM itself is built.
  target_link_options(${target} PRIVATE -fno-sanitize=all)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
endfunction()

add_library(lockstep_passes STATIC marks.cpp pipelines.cpp ../backends/cpu/runtime/programs/manifest.cpp
                                   $<TARGET_OBJECTS:lockstep_support>)
add_compiler_part(lockstep_passes finish instrument link lower ptx vectorize)
target_include_directories(lockstep_passes PUBLIC . "${CMAKE_CURRENT_BINARY_DIR}" ../backends/cpu/include
                                                  ../backends/cpu/runtime ../support)
target_include_directories(lockstep_passes SYSTEM PUBLIC ${LLVM_INCLUDE_DIRS})
target_link_libraries(lockstep_passes PUBLIC "${LOCKSTEP_LIBLLVM}")

add_executable(lockstep-finish finish/main.cpp)
add_executable(lockstep-cc)
add_compiler_part(lockstep-finish)
add_compiler_part(lockstep-cc driver frontend)
add_executable(Lockstep::cc ALIAS lockstep-cc)
add_executable(Lockstep::finish ALIAS lockstep-finish)
target_link_libraries(lockstep-finish PRIVATE lockstep_passes)
target_link_libraries(lockstep-cc PRIVATE lockstep_passes "${LOCKSTEP_LIBCLANG}")
add_dependencies(lockstep-finish lockstep_device_bodies)
add_dependencies(lockstep-cc lockstep-finish)
# The cache tells one finisher from another by its file.
set_target_properties(
  lockstep-finish PROPERTIES EXPORT_NAME finish RUNTIME_OUTPUT_DIRECTORY "$<1:${private_folder}>" INSTALL_RPATH_USE_LINK_PATH ON
                             LINK_DEPENDS "${private_folder}/device.bc")
set_target_properties(lockstep-cc PROPERTIES EXPORT_NAME cc RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin"
                                             INSTALL_RPATH_USE_LINK_PATH ON)

install(TARGETS lockstep-cc EXPORT LockstepTargets)
install(TARGETS lockstep-finish EXPORT LockstepTargets DESTINATION "${CMAKE_INSTALL_LIBDIR}/lockstep")
install(FILES "${private_folder}/device.bc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/lockstep")
