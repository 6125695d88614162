# Each NAME.cu is plain CUDA, and NAME.expected is what it printed on a GPU: see tools/record-conformance.
file(GLOB programs CONFIGURE_DEPENDS *.cu)
foreach(source IN LISTS programs)
  cmake_path(GET source STEM name)
  read_options("${source}" options)
  add_cc_output(conformance.${name} ${name} "${source}" --extended-lambda ${options})
  foreach(test ${name} ${name}.on_fibers)
    add_test(NAME conformance.${test} COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/compare" ./${name}
                                              "${CMAKE_CURRENT_SOURCE_DIR}/${name}.expected")
    set_property(TEST conformance.${test} PROPERTY LABELS conformance)
  endforeach()
  set_property(TEST conformance.${name}.on_fibers PROPERTY ENVIRONMENT LOCKSTEP_SPLIT=off)
endforeach()

# Whatever makes progress does so on one core.
foreach(name progress_residents progress_waits)
  add_test(NAME conformance.${name}.one_core COMMAND bash -c "taskset -c \"$(cut -d ' ' -f 39 /proc/self/stat)\" bash \"$@\"" -
                                                     "${CMAKE_CURRENT_SOURCE_DIR}/compare" ./${name} "${CMAKE_CURRENT_SOURCE_DIR}/${name}.expected")
  set_property(TEST conformance.${name}.one_core PROPERTY LABELS conformance)
endforeach()

# A result depends neither on the instruction set nor on the cores.
foreach(name arithmetic_maths arithmetic_operators tensor_ptx)
  add_test(NAME conformance.${name}.baseline COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/compare" ./${name}
                                                     "${CMAKE_CURRENT_SOURCE_DIR}/${name}.expected")
  set_tests_properties(conformance.${name}.baseline PROPERTIES LABELS conformance ENVIRONMENT
                                                               "LOCKSTEP_CPU_ISA=baseline;OMP_NUM_THREADS=3")
endforeach()

# With nothing inlined, and all variables in memory.
add_cc_output(conformance.warps_in_step warps_in_step_for_debugger warps_in_step.cu --extended-lambda -G)
add_test(NAME conformance.warps_in_step.for_debugger
         COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/compare" ./warps_in_step_for_debugger
                 "${CMAKE_CURRENT_SOURCE_DIR}/warps_in_step.expected")
set_property(TEST conformance.warps_in_step.for_debugger PROPERTY LABELS conformance)
