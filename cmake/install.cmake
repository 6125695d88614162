# What `cmake --install` puts in a prefix. Nothing there refers to the source or build tree.
include(CMakePackageConfigHelpers)

set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/Lockstep")

install(TARGETS lockstep_headers lockstep_cpu_dialect ${lockstep_libraries} EXPORT LockstepTargets)
install(EXPORT LockstepTargets NAMESPACE Lockstep:: DESTINATION "${package_dir}")
install(DIRECTORY include/ backends/cpu/include/ backends/cuda/include/ TYPE INCLUDE)
install(DIRECTORY backends/cpu/host_loops/headers/ DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/lockstep/host_loops")

configure_package_config_file(cmake/LockstepConfig.cmake.in LockstepConfig.cmake INSTALL_DESTINATION "${package_dir}")
write_basic_package_version_file(LockstepConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(
  FILES "${PROJECT_BINARY_DIR}/LockstepConfig.cmake" "${PROJECT_BINARY_DIR}/LockstepConfigVersion.cmake"
        cmake/LockstepKernels.cmake cmake/LockstepToolkit.cmake cmake/nvcc-launcher cmake/seal.cmake cmake/seal.ld
        cmake/entries.s.in
  DESTINATION "${package_dir}")
install(FILES LICENSE TYPE DOC)
