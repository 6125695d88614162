cmake_minimum_required(VERSION 3.25)
project(first LANGUAGES CXX)

if(LOCKSTEP_URL)
  include(FetchContent)
  FetchContent_Declare(Lockstep GIT_REPOSITORY "${LOCKSTEP_URL}" GIT_TAG main)
  FetchContent_MakeAvailable(Lockstep)
else()
  find_package(Lockstep REQUIRED)
endif()

lockstep_add_executable(first first.cu)

lockstep_add_kernels(ported reverse.cu transform.cu)
target_compile_definitions(ported PRIVATE OFFSET=1)

add_executable(caller caller.cpp)
target_link_libraries(caller PRIVATE ported)

add_executable(at_run_time 08_at_run_time.cpp)
target_link_libraries(at_run_time PRIVATE Lockstep::lockstep)

add_library(plugin MODULE)
lockstep_add_kernels(plugin HOST_LOOPS plugin.cu)
lockstep_add_executable(plugin_host HOST_LOOPS plugin_host.cu)
