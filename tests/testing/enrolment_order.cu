// nvcc and clang instantiate templates in different orders. Here the variants do, and each case must still meet itself.
#include <lockstep/lockstep.hpp>
#include <lockstep/testing/compare.hpp>

using namespace lockstep::testing;

__global__ void put(int* out, int value) { *out = value; }

template <int Value>
void put_case(trial& t) {
  lockstep::launch<put>({1, 1}, t.output<int>("out", 1), Value);
}

#ifdef __AVX2__
[[gnu::used]] static report instantiates_it_first() { return compare<put_case<2>>("two"); }
#endif

int main() {
  const report one = compare<put_case<1>>("one");
  const report two = compare<put_case<2>>("two");
  const report three = compare("three", [](trial& t) { put_case<3>(t); });
  const report four = compare("four", [](trial& t) { put_case<4>(t); });
  return conclude(one, two, three, four);
}
