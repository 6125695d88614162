# The toolkit's libcublas.so and libcublasLt.so, over OpenBLAS.
find_library(LOCKSTEP_OPENBLAS libopenblas.so.0 PATH_SUFFIXES openblas-pthread NO_CMAKE_SYSTEM_PATH PATHS "/usr/lib/${CMAKE_LIBRARY_ARCHITECTURE}")
if(NOT LOCKSTEP_OPENBLAS)
  message(FATAL_ERROR "cuBLAS needs a build of OpenBLAS that threads may share: on Debian, libopenblas0-pthread. -DLOCKSTEP_OPENBLAS=PATH names another.")
endif()

set(loops numbers.cpp epilogue.cpp lt_products.cpp)
set(rest handles.cpp lt_descriptors.cpp openblas.cpp operands.cpp product.cpp request.cpp entries.cpp)
add_library(lockstep_cublas SHARED ${loops} ${rest} ../symbols/cuda_names.cpp ../symbols/lacking.cpp)
set_source_files_properties(${loops} PROPERTIES UNITY_GROUP loops)
set_source_files_properties(${rest} PROPERTIES UNITY_GROUP rest)
target_link_libraries(lockstep_cublas PRIVATE lockstep_headers lockstep_runtime)
target_include_directories(lockstep_cublas PRIVATE . ../headers ../../runtime)
target_compile_definitions(lockstep_cublas PRIVATE "LOCKSTEP_OPENBLAS=\"${LOCKSTEP_OPENBLAS}\"")
target_compile_options(lockstep_cublas PRIVATE -O1 -ftree-vectorize -fno-semantic-interposition)
target_link_options(lockstep_cublas PRIVATE "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map,--as-needed,-z,nodelete")
set_target_properties(lockstep_cublas PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP SOVERSION 1 BUILD_WITH_INSTALL_RPATH ON
                                                 INSTALL_RPATH "$ORIGIN" LIBRARY_OUTPUT_DIRECTORY "$<1:${lockstep_lib_folder}>")
install(TARGETS lockstep_cublas LIBRARY NAMELINK_SKIP)
