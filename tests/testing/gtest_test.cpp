// CTest reads what GoogleTest makes of each outcome.
#include <lockstep/testing/gtest.hpp>

using lockstep::testing::outcome;

TEST(adapter, passes) { gtest_expect(lockstep::testing::report{outcome::passed, "", 0, {}, {}}); }
TEST(adapter, skips) { gtest_expect(lockstep::testing::report{outcome::skipped, "", 0, {}, {}}); }
TEST(adapter, fails) { gtest_expect(lockstep::testing::report{outcome::failed, "planted", 0, {}, {}}); }
