#include <cstdio>

#include "ported.hpp"

int main() {
  int values[] = {1, 2, 3};
  if (!reverse(values, 3)) return 1;
  std::printf("%d %d %d\n", values[0], values[1], values[2]);
}
