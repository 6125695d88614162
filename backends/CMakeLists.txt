# Lockstep's headers, and what all code that includes them needs.
add_library(lockstep_headers INTERFACE)
target_include_directories(
  lockstep_headers
  INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
            "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/cpu/include>"
            "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/cuda/include>"
            "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
target_compile_features(lockstep_headers INTERFACE cxx_std_20)
target_compile_definitions(lockstep_headers INTERFACE LOCKSTEP_DETAIL_BESIDE_CUDA)
target_link_libraries(lockstep_headers INTERFACE OpenMP::OpenMP_CXX Threads::Threads)
set_property(TARGET lockstep_headers PROPERTY EXPORT_NAME headers)

# What makes a host compiler take kernels as host loops: headers under CUDA's names, and Thrust's OpenMP system.
add_library(lockstep_cpu_dialect INTERFACE)
add_library(Lockstep::cpu_dialect ALIAS lockstep_cpu_dialect)
target_include_directories(
  lockstep_cpu_dialect
  INTERFACE "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/cpu/host_loops/headers>"
            "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/cpu/toolkit/headers>"
            "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/lockstep/host_loops>"
            "$<INSTALL_INTERFACE:${lockstep_toolkit}/include>")
if(LOCKSTEP_CCCL) # Else Thrust is the system's.
  target_include_directories(lockstep_cpu_dialect SYSTEM INTERFACE "$<BUILD_INTERFACE:${LOCKSTEP_CCCL}>"
                                                                   "$<INSTALL_INTERFACE:${lockstep_toolkit}/include/cccl>")
endif()
target_compile_definitions(lockstep_cpu_dialect INTERFACE LOCKSTEP_DETAIL_HOST_LOOPS THRUST_DEVICE_SYSTEM=THRUST_DEVICE_SYSTEM_OMP
                                                          CCCL_DISABLE_FP16_SUPPORT)
# Kernels must inline into the loop over threads, and a frame that outgrows a fiber's stack must hit its guard.
target_compile_options(lockstep_cpu_dialect INTERFACE -fno-semantic-interposition -fstack-clash-protection
                                                      -Wno-unknown-pragmas)
target_link_libraries(lockstep_cpu_dialect INTERFACE lockstep_headers)
set_property(TARGET lockstep_cpu_dialect PROPERTY EXPORT_NAME cpu_dialect)

# The runtime. Its few thread-local variables lie at fixed offsets, as a switch of fibers needs for speed.
function(add_runtime_sources target)
  set(cpu "${PROJECT_SOURCE_DIR}/backends/cpu")
  file(GLOB sources CONFIGURE_DEPENDS "${cpu}/runtime/*/*.cpp" "${cpu}/toolkit/driver/*.cpp")
  foreach(source IN LISTS sources) # Most of the time goes on the headers that a folder's files share.
    string(REGEX REPLACE ".*/([^/]+)/[^/]+" "\\1" folder "${source}")
    set_property(SOURCE "${source}" PROPERTY UNITY_GROUP ${folder})
  endforeach()
  file(GLOB libraries CONFIGURE_DEPENDS "${cpu}/toolkit/curand/*.cpp")
  target_sources(${target} PRIVATE ${sources} ${libraries} "${cpu}/toolkit/symbols/lacking.cpp" "${cpu}/toolkit/symbols/per_thread_calls.cpp"
                                   "${cpu}/toolkit/symbols/driver_entries.cpp")
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  target_link_libraries(${target} PRIVATE lockstep_headers)
  target_include_directories(${target} PRIVATE "${cpu}/runtime" "${cpu}/toolkit/symbols" "${PROJECT_SOURCE_DIR}/support")
  target_compile_options(${target} PRIVATE -ftls-model=initial-exec -fno-semantic-interposition -fno-lto
                                           "$<$<CXX_COMPILER_ID:GNU>:-fno-gnu-unique;-Wno-subobject-linkage>")
endfunction()
add_library(lockstep_runtime_parts OBJECT)
add_runtime_sources(lockstep_runtime_parts)

# As one object with only its own names, it is linked whole or not at all, and never for the sake of a std::string.
_lockstep_find_binutils()
set(joined "${CMAKE_CURRENT_BINARY_DIR}/runtime.o")
set(parts "$<TARGET_OBJECTS:lockstep_runtime_parts>" "$<TARGET_OBJECTS:lockstep_support>")
add_custom_command(
  OUTPUT "${joined}"
  COMMAND "${CMAKE_LINKER}" -r --force-group-allocation ${parts} -o "${joined}"
  COMMAND "${CMAKE_OBJCOPY}" --wildcard --keep-global-symbol=*lockstep* --localize-symbol=*8lockstep7support* "${joined}"
  DEPENDS lockstep_runtime_parts lockstep_support ${parts}
  COMMAND_EXPAND_LISTS VERBATIM)
add_custom_target(lockstep_join_runtime DEPENDS "${joined}")
add_library(lockstep_runtime_object OBJECT IMPORTED GLOBAL)
set_property(TARGET lockstep_runtime_object PROPERTY IMPORTED_OBJECTS "${joined}")

add_library(lockstep_cuda_names OBJECT cpu/toolkit/symbols/cuda_names.cpp)
target_link_libraries(lockstep_cuda_names PRIVATE lockstep_headers)
target_include_directories(lockstep_cuda_names PRIVATE cpu/toolkit/symbols)

# What each module of a program has for itself, and only if it asks.
add_library(lockstep_per_module OBJECT cpu/checker/linked/check_from_start.cpp cpu/host_loops/dynamic_shared.cpp)
target_link_libraries(lockstep_per_module PRIVATE lockstep_headers)

function(add_shared_part name)
  add_library(lockstep_${name} SHARED ${ARGN})
  add_library(Lockstep::${name} ALIAS lockstep_${name})
  target_link_libraries(lockstep_${name} PRIVATE lockstep_headers)
  # Workers and signal handlers outlive a dlclose.
  target_link_options(lockstep_${name} PRIVATE LINKER:-z,nodelete)
  set_target_properties(lockstep_${name} PROPERTIES EXPORT_NAME ${name} SOVERSION 1 LIBRARY_OUTPUT_DIRECTORY "$<1:${lockstep_lib_folder}>"
                                                    BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH "$ORIGIN")
  set(lockstep_libraries ${lockstep_libraries} lockstep_${name} PARENT_SCOPE)
endfunction()

add_shared_part(runtime $<TARGET_OBJECTS:lockstep_runtime_object> $<TARGET_OBJECTS:lockstep_cuda_names> cpu/checker/linked/check_on_request.cpp)
add_dependencies(lockstep_runtime lockstep_join_runtime)
# With a version on each symbol, neither NVIDIA's runtime nor ours can answer a call that was linked to the other.
target_link_options(lockstep_runtime PRIVATE LINKER:--default-symver)

# The runtime loads the checker, in a program that was built for it.
if(LOCKSTEP_COMPILER)
  file(GLOB sources CONFIGURE_DEPENDS cpu/checker/*.cpp)
  add_shared_part(checker ${sources})
  find_library(LOCKSTEP_BACKTRACE libbacktrace.a PATHS ${CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES} REQUIRED)
  target_link_libraries(lockstep_checker PRIVATE lockstep_runtime lockstep_support "${LOCKSTEP_BACKTRACE}")
  target_include_directories(lockstep_checker PRIVATE cpu/runtime)
  set_target_properties(lockstep_checker PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_compile_options(lockstep_checker PRIVATE -O3 -fno-sanitize=all -fvisibility=hidden -fno-plt -ftls-model=initial-exec
                                                  $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
  # The program's copy of a template is instrumented, so the checker must call its own.
  target_link_options(lockstep_checker PRIVATE LINKER:-Bsymbolic-functions)
endif()
set(lockstep_libraries ${lockstep_libraries} PARENT_SCOPE)
