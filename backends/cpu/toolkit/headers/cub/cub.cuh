#pragma once

#include <lockstep/cpu/cub/allocator.hpp>
#include <lockstep/cpu/cub/block_io.hpp>
#include <lockstep/cpu/cub/block_radix_sort.hpp>
#include <lockstep/cpu/cub/block_reduce.hpp>
#include <lockstep/cpu/cub/device_reduce.hpp>
#include <lockstep/cpu/cub/device_scan.hpp>
#include <lockstep/cpu/cub/device_segmented_sort.hpp>
#include <lockstep/cpu/cub/device_select.hpp>
#include <lockstep/cpu/cub/iterators.hpp>
#include <lockstep/cpu/cub/traits.hpp>
#include <lockstep/cpu/cub/warp.hpp>

// Under nvcc these come with it, and programs count on that.
#if __has_include(<thrust/version.h>)
#include <thrust/iterator/constant_iterator.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/discard_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#endif
