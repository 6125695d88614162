# The folder that serves as a CUDA toolkit, in the build folder and in a prefix. Most of it is links.
set(built "${lockstep_lib_folder}/lockstep/cuda")
set(staged "${CMAKE_CURRENT_BINARY_DIR}/staged")
file(REMOVE_RECURSE "${staged}")

function(make_link link target)
  cmake_path(GET link PARENT_PATH folder)
  file(MAKE_DIRECTORY "${folder}")
  file(CREATE_LINK "${target}" "${link}" SYMBOLIC)
endfunction()

# A link that is the same in both.
function(add_link name target)
  make_link("${built}/${name}" "${target}")
  make_link("${staged}/${name}" "${target}")
endfunction()

# One -I finds all the headers. In the build folder they are the sources themselves.
file(GLOB headers CONFIGURE_DEPENDS headers/*)
list(FILTER headers EXCLUDE REGEX "/lockstep_toolkit.h$")
configure_file(headers/lockstep_toolkit.h "${built}/include/lockstep_toolkit.h" COPYONLY)
file(GLOB own_headers CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/include/lockstep/*" "${PROJECT_SOURCE_DIR}/backends/*/include/lockstep/*")
set(folders include include/lockstep)
set(lists headers own_headers)
foreach(folder list IN ZIP_LISTS folders lists)
  foreach(header IN LISTS ${list})
    cmake_path(GET header FILENAME name)
    make_link("${built}/${folder}/${name}" "${header}")
  endforeach()
endforeach()
file(RELATIVE_PATH own_include "${CMAKE_INSTALL_FULL_LIBDIR}/lockstep/cuda/include" "${CMAKE_INSTALL_FULL_INCLUDEDIR}/lockstep")
make_link("${staged}/include/lockstep" "${own_include}")
install(DIRECTORY headers/ DESTINATION "${lockstep_toolkit}/include")
if(LOCKSTEP_CCCL)
  make_link("${built}/include/cccl" "${LOCKSTEP_CCCL}")
  install(DIRECTORY "${LOCKSTEP_CCCL}/" DESTINATION "${lockstep_toolkit}/include/cccl")
endif()
install(DIRECTORY "${staged}/" DESTINATION "${lockstep_toolkit}")
if(NOT LOCKSTEP_COMPILER)
  return()
endif()

file(RELATIVE_PATH programs "${CMAKE_INSTALL_FULL_LIBDIR}/lockstep/cuda/bin" "${CMAKE_INSTALL_FULL_BINDIR}")
add_link(bin/nvcc "${programs}/lockstep-cc")
add_link(lib lib64)
add_link(targets/x86_64-linux/include ../../include)
add_link(targets/x86_64-linux/lib ../../lib64)
foreach(name liblockstep_runtime.so.1 liblockstep_checker.so.1 liblockstep_cpu.a)
  add_link(lib64/${name} ../../../${name})
endforeach()
foreach(name cudart.so cudart.so.13 curand.so cuda.so nvToolsExt.so nvfatbin.so)
  add_link(lib64/lib${name} liblockstep_runtime.so.1)
endforeach()
add_subdirectory(cublas)
set(names nvrtc cublas cublasLt)
set(libraries nvrtc cublas cublas)
foreach(name library IN ZIP_LISTS names libraries)
  set(library liblockstep_${library}.so.1)
  add_link(lib64/${library} ../../../${library})
  add_link(lib64/lib${name}.so ${library})
  add_link(lib64/archives/${library} ../${library})
  add_link(lib64/on_path/lib${name}.so ../lib${name}.so)
endforeach()
foreach(name cuda.so nvidia-ml.so)
  add_link(lib64/stubs/lib${name} ../liblockstep_runtime.so.1)
endforeach()
foreach(name curand_static nvfatbin_static nvptxcompiler_static cufilt)
  add_link(lib64/lib${name}.a libcudart_static.a)
endforeach()

# The compiler calls the first folder its own, and the second is for LIBRARY_PATH. CMake gives a program no search path
# to either, so there each library is the archive that loads the runtime itself. They are two, since CMake leaves out
# the -L for a folder that was on LIBRARY_PATH when it configured.
foreach(folder archives on_path)
  foreach(name cudart cudart_static curand curand_static cuda nvidia-ml nvToolsExt)
    add_link(lib64/${folder}/lib${name}.a ../libcudart_static.a)
  endforeach()
  foreach(name libcudadevrt.a libculibos.a liblockstep_cpu.a liblockstep_runtime.so.1)
    add_link(lib64/${folder}/${name} ../${name})
  endforeach()
endforeach()

foreach(root "${built}" "${staged}")
  file(MAKE_DIRECTORY "${root}/nvvm/libdevice")
  configure_file(version.json.in "${root}/version.json" @ONLY)
  foreach(name cudadevrt culibos) # Build systems link these unasked.
    file(CONFIGURE OUTPUT "${root}/lib64/lib${name}.a" CONTENT "!<arch>\n")
  endforeach()
endforeach()

_lockstep_find_binutils()
add_custom_command(
  OUTPUT exports.inc
  COMMAND "${CMAKE_COMMAND}" "-DNM=${CMAKE_NM}" "-DLIBRARY=$<TARGET_FILE:lockstep_runtime>" -DOUTPUT=exports.inc -P
          "${CMAKE_CURRENT_SOURCE_DIR}/symbols/list_exports.cmake"
  DEPENDS lockstep_runtime symbols/list_exports.cmake
  VERBATIM)
add_library(lockstep_cudart_static STATIC symbols/loader.cpp exports.inc $<TARGET_OBJECTS:lockstep_cuda_names>)
target_include_directories(lockstep_cudart_static PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_compile_options(lockstep_cudart_static PRIVATE -O1 -fno-exceptions -fno-sanitize=all -fno-lto)
set_target_properties(lockstep_cudart_static PROPERTIES OUTPUT_NAME cudart_static ARCHIVE_OUTPUT_DIRECTORY "$<1:${built}/lib64>")
install(TARGETS lockstep_cudart_static DESTINATION "${lockstep_toolkit}/lib64")

add_executable(lockstep_device_query device_query.cpp)
target_link_libraries(lockstep_device_query PRIVATE lockstep_headers lockstep_runtime)
target_include_directories(lockstep_device_query PRIVATE headers)
set_target_properties(lockstep_device_query PROPERTIES OUTPUT_NAME __nvcc_device_query RUNTIME_OUTPUT_DIRECTORY "$<1:${built}/bin>"
                                                       INSTALL_RPATH "$ORIGIN/../../..")
install(TARGETS lockstep_device_query DESTINATION "${lockstep_toolkit}/bin")

add_custom_target(lockstep_toolkit ALL)
add_dependencies(lockstep_toolkit lockstep-cc lockstep_cpu lockstep_checker lockstep_cudart_static lockstep_device_query lockstep_nvrtc lockstep_cublas)
