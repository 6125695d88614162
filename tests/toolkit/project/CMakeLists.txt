# A project that knows nothing of Lockstep.
cmake_minimum_required(VERSION 3.25)
project(sums LANGUAGES C CXX CUDA)
find_package(CUDAToolkit 12 REQUIRED)

set(CMAKE_CUDA_SEPARABLE_COMPILATION ON)
add_library(static_sum STATIC scale.cu sum.cu)
add_executable(with_static main.c)
target_link_libraries(with_static PRIVATE static_sum CUDA::cudart_static)

set(CMAKE_CUDA_RUNTIME_LIBRARY Shared)
add_library(shared_sum SHARED scale.cu sum.cu)
add_executable(with_shared main.c)
target_link_libraries(with_shared PRIVATE shared_sum CUDA::cudart CUDA::cuda_driver)

add_executable(in_one main.c scale.cu sum.cu)
target_link_libraries(in_one PRIVATE CUDA::cudart)

add_executable(by_default main.c empty.cpp scale.cu sum.cu)
set_property(TARGET by_default PROPERTY CUDA_RUNTIME_LIBRARY)
target_include_directories(by_default PRIVATE ${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES})
target_link_libraries(by_default PRIVATE cuda)
