# Lockstep's headers, and what all code that includes them needs.
add_library(lockstep_headers INTERFACE)
target_include_directories(
  lockstep_headers
  INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
            "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/cpu/include>"
            "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/cuda/include>"
            "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
target_compile_features(lockstep_headers INTERFACE cxx_std_20)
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
            "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/lockstep/headers>")
if(LOCKSTEP_CCCL) # Else Thrust is the system's.
  target_include_directories(lockstep_cpu_dialect SYSTEM INTERFACE "$<BUILD_INTERFACE:${LOCKSTEP_CCCL}>"
                                                                   "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/lockstep/cccl>")
  install(DIRECTORY "${LOCKSTEP_CCCL}/" DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/lockstep/cccl")
endif()
target_compile_definitions(lockstep_cpu_dialect INTERFACE THRUST_DEVICE_SYSTEM=THRUST_DEVICE_SYSTEM_OMP CCCL_DISABLE_FP16_SUPPORT)
# Kernels must inline into the loop over threads, and a frame that outgrows a fiber's stack must hit its guard.
target_compile_options(lockstep_cpu_dialect INTERFACE -fno-semantic-interposition -fstack-clash-protection
                                                      -Wno-unknown-pragmas)
target_link_libraries(lockstep_cpu_dialect INTERFACE lockstep_headers)
set_property(TARGET lockstep_cpu_dialect PROPERTY EXPORT_NAME cpu_dialect)

file(GLOB cpu_sources CONFIGURE_DEPENDS cpu/runtime/*/*.cpp cpu/toolkit/curand/*.cpp)
add_library(lockstep_cpu_backend OBJECT ${cpu_sources})
target_link_libraries(lockstep_cpu_backend PRIVATE lockstep_headers lockstep_support)
target_include_directories(lockstep_cpu_backend PRIVATE cpu/runtime)

# The checker. As one object it is linked whole, and only into the programs that were built for it.
file(GLOB check_sources CONFIGURE_DEPENDS cpu/checker/*.cpp)
add_library(lockstep_checker OBJECT ${check_sources})
target_link_libraries(lockstep_checker PRIVATE lockstep_headers lockstep_support)
target_include_directories(lockstep_checker PRIVATE cpu/runtime)
set_target_properties(lockstep_checker PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
# Descriptors keep thread-local storage cheap, and unlike initial-exec they work in a library that dlopen loads.
target_compile_options(lockstep_checker PRIVATE -O3 -fno-sanitize=all -fno-semantic-interposition
                                                $<$<CXX_COMPILER_ID:GNU>:-mtls-dialect=gnu2 -Wno-subobject-linkage>)
