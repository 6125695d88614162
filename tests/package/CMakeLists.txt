# An outside project, built against a prefix and from a git URL.
function(add_package_test way)
  add_test(NAME package.${way} COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/package_test" ${way} "${PROJECT_BINARY_DIR}")
  set_tests_properties(
    package.${way} PROPERTIES LABELS package TIMEOUT 900 SKIP_RETURN_CODE 77
                              ENVIRONMENT "CMAKE=${CMAKE_COMMAND};CCCL=${LOCKSTEP_CCCL};CXX=${CMAKE_CXX_COMPILER};CXXFLAGS=${CMAKE_CXX_FLAGS} -O0")
endfunction()

add_package_test(prefix)
# This way builds all of Lockstep from its sources, whatever this build's settings are. Once is enough.
if(NOT "cuda" IN_LIST variants AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  add_package_test(git)
endif()

# The installed programs and C library. A clone is a whole second build, so only `ctest -C full` makes one.
if(NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  set(script "${CMAKE_CURRENT_SOURCE_DIR}/installed_test")
  add_test(NAME package.deb COMMAND bash "${script}" deb "${PROJECT_BINARY_DIR}")
  add_test(NAME package.clone CONFIGURATIONS full
           COMMAND bash "${script}" clone "-DCMAKE_CXX_COMPILER_LAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER}"
                   "-DCMAKE_COMPILE_WARNING_AS_ERROR=${CMAKE_COMPILE_WARNING_AS_ERROR}")
  set_tests_properties(package.deb package.clone PROPERTIES LABELS package TIMEOUT 900 SKIP_RETURN_CODE 77
                                                            ENVIRONMENT "CMAKE=${CMAKE_COMMAND};CXX=${CMAKE_CXX_COMPILER}")
endif()
