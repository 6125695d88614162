# The toolkit, as the build systems and the languages that use CUDA see it.
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  return()
endif()
add_script_cases(toolkit headers_test)
add_script_cases(toolkit builds_test)
add_script_cases(toolkit linking_test)
add_script_cases(toolkit driver_api_test)
