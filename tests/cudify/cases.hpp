// Uses of the macros, which cases.cu makes in each kind of build and cudify_test.cpp judges.
#pragma once

#include <map>
#include <string>
#include <vector>

#include <lockstep/status.h>

namespace cases {

using numbers = std::vector<int>;

bool is_checked();
bool says_cuda();

/// For each launch macro, the number that each thread of a 2 x 3 grid of 4 x 2 blocks finds for itself.
std::map<std::string, numbers> thread_numbers();
/// What kernels wrote that were named, and given their arguments, in the ways that a call allows: 1, 2, 3 and so on.
numbers call_forms();
numbers unbraced_branches(bool first);
/// How often the shape, an argument and a conversion were evaluated, and the sum of the threads' changed copies.
numbers evaluations();
/// The threads that ran, and the last error.
numbers empty_grids();
/// How many of its launches gave a wrong result.
int wrong_launches(unsigned blocks, unsigned threads);
/// What the hooks saw.
std::string hook_calls();
/// cub::BlockScan's exclusive sums of 0 to 63.
numbers block_scan();
/// The sum of 0 to 31, by a warp that counts on running in step.
int warp_sum();

// These set `line` to that of the macro under test.

void launch_too_many_threads(int& line);
void launch_after_a_failed_call(int& line);
void check_after_a_failed_call(int& line);
void launch_failing_assertion(int& line);
int take_last_error();

struct thrust_failure {
  int code = 0;
  bool is_cuda_category = false;
  std::string what;
};

/// From line 7 of "a folder/a file.cu".
thrust_failure unwrap(int code);
lockstep_status ok(int code, int& evaluations, bool& went_on);
lockstep_status allocate_too_much();
void safe_call(int code);
void safe_call_before_a_fault_shows();

}  // namespace cases
