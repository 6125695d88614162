#include <bits/stdc++.h>
#include <immintrin.h>

#include <boost/multiprecision/cpp_int.hpp>
#include <boost/spirit/include/qi.hpp>
#include <boost/test/included/unit_test.hpp>

#include <thrust/device_vector.h>
#include <thrust/sort.h>
