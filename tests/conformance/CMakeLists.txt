# Each NAME.cu is plain CUDA, and NAME.expected is what it printed on a GPU: see tools/record-conformance.
file(GLOB programs CONFIGURE_DEPENDS *.cu)
foreach(source IN LISTS programs)
  cmake_path(GET source STEM name)
  add_custom_command(
    OUTPUT ${name}
    COMMAND lockstep-cc -std=c++20 --extended-lambda -arch=sm_90 "$<$<CONFIG:Debug>:-O1>" -MD -MF ${name}.d "${source}"
            -o "${CMAKE_CURRENT_BINARY_DIR}/${name}"
    DEPENDS "${source}" lockstep-cc lockstep_cpu
    DEPFILE ${name}.d
    COMMENT "Building conformance program ${name}"
    COMMAND_EXPAND_LISTS VERBATIM)
  add_custom_target(conformance.${name} ALL DEPENDS ${name})
  add_test(NAME conformance.${name} COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/compare" ./${name}
                                            "${CMAKE_CURRENT_SOURCE_DIR}/${name}.expected")
  set_tests_properties(conformance.${name} PROPERTIES LABELS conformance TIMEOUT 120)
endforeach()
