# liblockstep.so: the C ABI, over the static library's objects.
add_library(lockstep_c_calls OBJECT boundary.cpp field.cpp jagged.cpp machine.cpp runtime.cpp)
target_link_libraries(lockstep_c_calls PRIVATE lockstep_cpu_dialect)
target_compile_options(lockstep_c_calls PRIVATE -O1) # They only check and copy.
set_target_properties(lockstep_c_calls PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

lockstep_add_kernels(lockstep_c_kernels HOST_LOOPS handles.cu stream_query.cu)

add_library(lockstep_c SHARED $<TARGET_OBJECTS:lockstep_c_calls>)
add_library(Lockstep::c ALIAS lockstep_c)
target_link_libraries(lockstep_c PRIVATE lockstep_c_kernels)
target_include_directories(lockstep_c INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
                                                "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
# It is never unloaded: OpenMP's threads and the CPU backend's signal handlers outlive a dlclose.
set(exports "${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
target_link_options(lockstep_c PRIVATE "LINKER:--version-script=${exports}" LINKER:-z,nodelete)
set_target_properties(
  lockstep_c PROPERTIES OUTPUT_NAME lockstep EXPORT_NAME c SOVERSION 1 VERSION 1.${PROJECT_VERSION}
                        LINK_DEPENDS "${exports}" LIBRARY_OUTPUT_DIRECTORY "${lockstep_lib_folder}" INSTALL_RPATH "$ORIGIN")

# pkg-config's file finds the prefix from where it lies, so a prefix may move.
file(RELATIVE_PATH include_from_library "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
configure_file("${PROJECT_SOURCE_DIR}/cmake/lockstep.pc.in" lockstep.pc @ONLY)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/lockstep.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
