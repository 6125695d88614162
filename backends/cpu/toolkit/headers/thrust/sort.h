#pragma once
#pragma GCC system_header
#include_next <thrust/sort.h>

// Under nvcc these come with it, and programs count on that.
#include <thrust/execution_policy.h>
#include <thrust/extrema.h>
#include <thrust/iterator/constant_iterator.h>
#include <thrust/iterator/discard_iterator.h>
#include <thrust/sequence.h>
#include <thrust/tabulate.h>
#include <thrust/transform_reduce.h>
