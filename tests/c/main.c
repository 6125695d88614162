/* Tests the C ABI from C99. Usage: c_tests FOLDER_OF_KNOWN_ANSWERS */
#include <stdio.h>

#include "support.h"

int main(int argc, char** argv) {
  start_tests(argc, argv);
  test_runtime();
  test_bad_input();
  test_machines();
  test_provers();
  test_handles();
  puts("passed");
  return 0;
}
