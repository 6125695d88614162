# Plain C++ sources, which all kernels reach at run time. As one unit they compile Boost.Test's headers once.
add_executable(rtc_tests cache_test.cpp kernels_test.cpp machines_test.cpp sources_test.cpp)
lockstep_add_kernels(rtc_allow_shared allow_shared.cu) # Apart, since rtc_tests gets the toolkit's headers.
target_link_libraries(rtc_tests PRIVATE rtc_allow_shared test_main nlohmann_json::nlohmann_json)
target_compile_definitions(rtc_tests PRIVATE "LOCKSTEP_SOURCE_DATA=\"${PROJECT_SOURCE_DIR}/tests/data\"")
target_include_directories(rtc_tests PRIVATE "${PROJECT_SOURCE_DIR}/support")
target_compile_options(rtc_tests PRIVATE -O0)
set_target_properties(rtc_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
add_dependencies(rtc_tests lockstep-cc)

add_variant_tests(rtc.kernels rtc_tests --run_test=kernels,machines)
add_test(NAME rtc.sources COMMAND rtc_tests --run_test=sources)
add_test(NAME rtc.fault COMMAND rtc_tests --run_test=a_fault_*)
add_test(NAME rtc.cache COMMAND rtc_tests --run_test=cache)
add_test(NAME rtc.on_cpu COMMAND rtc_tests --run_test=on_cpu)
set(on_cpu rtc.on_cpu)

find_path(LOCKSTEP_NVRTC_INCLUDE nvrtc.h HINTS "${LOCKSTEP_CUDA_INCLUDE}" PATHS /usr/local/cuda/include)
if(LOCKSTEP_NVRTC_INCLUDE)
  target_sources(rtc_tests PRIVATE gpu_compilers_test.cpp)
  target_include_directories(rtc_tests SYSTEM PRIVATE "${LOCKSTEP_NVRTC_INCLUDE}")
  if(TARGET lockstep_ptx_compiler)
    target_include_directories(rtc_tests SYSTEM PRIVATE "${LOCKSTEP_PTX_COMPILER_INCLUDE}")
  endif()
  add_test(NAME rtc.gpu_compilers COMMAND rtc_tests --run_test=gpu_compilers)
endif()

if(NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize=[^ ]*address")
  add_library(rtc_plugin MODULE plugin.cpp)
  target_link_libraries(rtc_plugin PRIVATE Lockstep::lockstep)
  target_include_directories(rtc_plugin PRIVATE ..)
  target_compile_options(rtc_plugin PRIVATE -O0)
  add_executable(rtc_plugin_host plugin_host.cpp)
  add_test(NAME rtc.in_a_plugin COMMAND rtc_plugin_host $<TARGET_FILE:rtc_plugin>)

  add_test(NAME rtc.checked COMMAND lockstep-cc --check -std=c++20 -run "${CMAKE_CURRENT_SOURCE_DIR}/checked.cu" -o checked)
  set_tests_properties(
    rtc.checked
    PROPERTIES ENVIRONMENT LOCKSTEP_CACHE_BYTES=0 PASS_REGULAR_EXPRESSION
               "reverse<true>:\nbeyond: out of bounds in beyond at mine.cu:8\nreverse<false>: race in reverse<false> at mine.cu:[46]")
  list(APPEND on_cpu rtc.in_a_plugin rtc.checked)
endif()
set_tests_properties(${on_cpu} PROPERTIES ENVIRONMENT_MODIFICATION LOCKSTEP_BACKEND=set:cpu)
