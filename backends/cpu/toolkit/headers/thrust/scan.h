#pragma once
#pragma GCC system_header
#include_next <thrust/scan.h>

// Under nvcc these come with it, and programs count on that.
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/discard_iterator.h>
