// Runs a program's test cases as one variant: the one that CTest names, and else the environment's choice.
#include <cstdlib>
#include <iostream>

#include <boost/test/unit_test.hpp>

#include <lockstep/lockstep.hpp>

[[gnu::weak]] void register_kernel_tests();

namespace {

constexpr int skipped = 77;

lockstep::variant variant_under_test() {
  const char* named = std::getenv("LOCKSTEP_TEST_VARIANT");
  for (const lockstep::variant v : lockstep::all_variants) {
    if (named != nullptr && lockstep::name(v) == named) return v;
  }
  return lockstep::current_variant();
}

}  // namespace

boost::unit_test::test_suite* init_unit_test_suite(int /*argc*/, char** /*argv*/) try {
  lockstep::current_variant();  // A run that asks for the GPU must fail without one, not skip its tests.
  const lockstep::variant variant = variant_under_test();
  const lockstep::availability& status = lockstep::probe(variant);
  std::cout << lockstep::name(variant) << ": " << status.description << '\n';
  if (!status) std::exit(skipped);

  static const lockstep::use_variant scope(variant);
  if (register_kernel_tests != nullptr) register_kernel_tests();
  return nullptr;
} catch (const lockstep::error& failure) {
  std::cerr << failure.what() << '\n';
  std::exit(3);
}
