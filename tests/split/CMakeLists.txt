# The compiler plugin's own tests. In its preset, all the other tests of kernels run through it too.
if(NOT LOCKSTEP_SPLIT)
  return()
endif()
add_executable(generate generate.cpp)
target_compile_options(generate PRIVATE -O0)
