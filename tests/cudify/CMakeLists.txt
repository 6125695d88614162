# cases.cu in checked and in release builds: as plain C++ for each variant, and through lockstep-cc.
add_library(cudify_assertions OBJECT cudify_test.cpp)
target_link_libraries(cudify_assertions PUBLIC test_main)

set(checked_macro_plain CUDA_CHECK_LAUNCH)
set(checked_macro_rewritten SE_CLASS1)
set(output_assertion "cases.cu:[0-9]+: .*block: .1,0,0., thread: .2,0,0. Assertion .own_number.*No errors detected")
set(output_safe_call_no_sync "cases.cu:[0-9]+: static_cast<cudaError_t>.code. failed: invalid argument.*SIGABRT")
set(output_safe_call "cases.cu:[0-9]+: waiting for the device after cudaSuccess failed: device-side assert.*SIGABRT")

foreach(build release checked)
  foreach(way plain rewritten)
    set(program cudify_${build}_${way})
    set(name cudify.${build}.${way})
    set(definition "$<$<STREQUAL:${build},checked>:-D${checked_macro_${way}}>")
    add_executable(${program})
    target_link_libraries(${program} PRIVATE cudify_assertions test_main)
    if(way STREQUAL "plain")
      lockstep_add_kernels(${program} cases.cu)
      target_compile_options(${program} PRIVATE ${definition})
      set(tested ${variants})
    else()
      add_custom_command(
        OUTPUT ${program}.o
        COMMAND lockstep-cc -std=c++20 --extended-lambda -O1 ${definition} -MD -MF ${program}.d -c
                "${CMAKE_CURRENT_SOURCE_DIR}/cases.cu" -o "${CMAKE_CURRENT_BINARY_DIR}/${program}.o"
        DEPENDS cases.cu lockstep-cc
        DEPFILE ${program}.d
        COMMAND_EXPAND_LISTS VERBATIM)
      target_sources(${program} PRIVATE ${program}.o)
      set(tested baseline)
    endif()

    block()
      set(variants ${tested})
      add_variant_tests(${name} ${program})
      list(FILTER variants INCLUDE REGEX "cuda|baseline")
      foreach(case assertion safe_call_no_sync safe_call)
        add_variant_tests(${name}.${case} ${program} --run_test=${case})
        list(TRANSFORM variants PREPEND ${name}.${case}. OUTPUT_VARIABLE tests)
        set_tests_properties(${tests} PROPERTIES PASS_REGULAR_EXPRESSION "${output_${case}}")
      endforeach()
    endblock()
  endforeach()
endforeach()

add_test(NAME cudify.status_is_c99 COMMAND "${CMAKE_CXX_COMPILER}" -x c -std=c99 -pedantic-errors -fsyntax-only
                                           "-I${PROJECT_SOURCE_DIR}/include"
                                           "${PROJECT_SOURCE_DIR}/include/lockstep/cudify/sp1_status.h")
