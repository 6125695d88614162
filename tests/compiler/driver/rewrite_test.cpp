#define BOOST_TEST_MODULE rewriter
#include <boost/test/unit_test.hpp>

#include "failure.hpp"
#include "rewrite.hpp"

using namespace lockstep::cc;

namespace {

/// The tokens without the space between them, and without the namespace of what the rewriter calls.
std::string squeezed(std::string_view text) {
  const token_list tokens(text);
  std::string all;
  for (std::size_t i = 0; i < tokens.size(); ++i) all += tokens[i].text;
  for (std::size_t at = 0; (at = all.find(support)) != std::string::npos;) all.erase(at, support.size());
  return all;
}

void check_becomes(const std::string& source, const std::string& expected) {
  BOOST_CHECK_EQUAL(squeezed(rewrite(source)), squeezed(expected));
}

void check_holds(const std::string& source, const std::string& part) {
  const std::string result = squeezed(rewrite(source));
  BOOST_CHECK_MESSAGE(result.find(squeezed(part)) != std::string::npos, result << " lacks " << part);
}

void check_merges(const std::string& host, const std::string& device, const std::string& expected) {
  const std::string start = "# 1 \"a.cu\"\n";
  BOOST_CHECK_EQUAL(squeezed(merge_passes(start + host, start + device)), squeezed(expected));
}

}  // namespace

BOOST_AUTO_TEST_CASE(what_only_looks_like_cuda_stays) {
  for (const char* source : {R"(auto s = "k<<<1, 1>>>() \" __global__";)", R"-(auto s = u8R"x(")<<<)" __shared__)x";)-",
                             "int a; // k<<<1, 1>>>()\n/* __device__\n <<< */", "int n = 1'000, c = '<'<<'<'; f('\"');",
                             "A<B<C<int>>>(x);", "friend S& operator<<<T>(S&, T);", "x = 0xe+1'0<<2;",
                             "__attribute__((__noinline__)) void f(); [[gnu::__noinline__]] void g();",
                             "#pragma omp parallel\n", "void f() { asm(\"nop\"); }"}) {
    BOOST_CHECK_EQUAL(rewrite(source), source);
  }
}

BOOST_AUTO_TEST_CASE(a_launch_takes_its_whole_callee_and_no_more) {
  for (const std::string before : {"", "x = 1; ", "if (a > b) ", "if constexpr (a) ", "else ", "return ", "(void)",
                                   "case 1: ", "do ", "f(), ", "{} ", "[[likely]] ", "for (;;) "}) {
    for (const std::string callee :
         {"k", "::k", "a::b<int>::k", "k<A<B<int>>, (1 > 2)>", "k<N < 4>", "k<1 << 4>", "(*p)", "(k<int>)", "t[i][j]",
          "get(1)(2)", "a.b->c", "T::template k<int>", "decltype(a)::k", "pick<int>(x)", "(*s).k", "this->k"}) {
      check_becomes(before + callee + "<<<g, b>>>(x);", joined({before, "(pending_launch(g, b), ", callee, "(x));"}));
    }
  }
}

BOOST_AUTO_TEST_CASE(a_shape_may_hold_angles_of_its_own) {
  for (const std::string shape : {"n >> 1, 1 << 5", "a < b ? a : b, 1", "a > b, 1", "f<A<B<int>>>(x), 1", "1, v<int>",
                                  "{1, 2}, dim3{3}, 0, s->get()", "1, v<A<int>>"}) {
    check_becomes("k<<<" + shape + ">>>(x);", "(pending_launch(" + shape + "), k(x));");
  }
}

BOOST_AUTO_TEST_CASE(a_kernel_hands_on_every_kind_of_parameter) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", ""},
      {"void", ""},
      {"const unsigned long a, T* __restrict__ b", ", a, b"},
      {"std::array<int, 3> a, typename T::template U<int, 2>::V b = f<1, 2>()", ", a, b"},
      {"int (*f)(int x, int y), float m[][3], int (&r)[2], int S::*p, int (S::*q)()", ", f, m, r, p, q"},
      {"struct S s, decltype(s) t, [[maybe_unused]] ::N::T u, T... rest", ", s, t, u, rest..."},
      {"const T, unsigned int, N::T*, int (*)(int), T...",
       ", lockstep_unnamed0, lockstep_unnamed1, lockstep_unnamed2, lockstep_unnamed3, lockstep_unnamed4..."}};
  for (const auto& [parameters, passed] : cases) {
    check_holds("__global__ void k(" + parameters + ") {}", "launch(lockstep_facts" + passed + ");");
  }
  check_holds("template <int N> __global__ enable_if_t<(N > 1)> k(int a) noexcept(true) {}", "(lockstep_facts, a)");
  check_holds("__launch_bounds__(N * 2, 1) __global__ void k() {}", "launch_bound(N * 2, 1)");
  check_becomes("__global__ void __launch_bounds__(1) k(int);", "void k(int);");
}

BOOST_AUTO_TEST_CASE(device_variables_belong_to_their_file_without_rdc) {
  const std::string own = "__attribute__((unused)) static ";
  check_becomes("__device__ __managed__ int a[2] = {1, 2};", own + "int a[2] = {1, 2};");
  check_becomes("__device__ int (*f)(int) = g;", own + "int (*f)(int) = g;");
  check_becomes("extern __constant__ int a; __constant__ int a;", "extern int a; int a;");
  check_becomes("__device__ T f(int); __device__ T operator+(T, T) {}", "T f(int); T operator+(T, T) {}");
  check_becomes("struct S { __device__ S(T t); __device__ ~S(); __device__ explicit operator T(); };",
                "struct S { S(T t); ~S(); explicit operator T(); };");
  check_becomes("class S { public: __device__ T& f(); virtual __device__ T g(); friend __device__ T h(); };",
                "class S { public: T& f(); virtual T g(); friend T h(); };");
  check_becomes("__device__ S::S(T t) : a{t} {} auto f = [] __device__ (int a) {};",
                "S::S(T t) : a{t} {} auto f = [] (int a) {};");
  BOOST_CHECK_EQUAL(squeezed(rewrite("__device__ int a;", true)), "inta;");
}

BOOST_AUTO_TEST_CASE(only_device_code_is_refused_assembly_and_launches) {
  check_becomes("__device__ void f() { [] { asm volatile(\"exit;\"); }; }", "void f() { [] { inline_ptx(); }; }");
  check_becomes("__device__ void f() { asm(\"\" ::: \"memory\"); }", "void f() { asm(\"\" ::: \"memory\"); }");
  check_holds("struct S { __device__ S() : a{1}, b{2} { k<<<1, 1>>>(); } };", "dynamic_parallelism()");
  check_holds("void f() { g([] __device__ {}, [] { k<<<1, 1>>>(); }); }", "{ (pending_launch");
}

BOOST_AUTO_TEST_CASE(only_short_plain_loops_keep_their_unroll_hint) {
  const auto hinted = [](const std::string& code) {
    return rewrite(code).find("#pragma GCC unroll") != std::string::npos;
  };
  BOOST_CHECK(hinted("#pragma unroll\nfor (int i = 0; i < 32; ++i) { v = f(v); }"));
  BOOST_CHECK(!hinted("#pragma unroll 1\nfor (int i = 0; i < 32; ++i) v = f(v);"));
  BOOST_CHECK(!hinted("#pragma unroll\nfor (int i = 0; i < n; ++i) v = f(v);"));
  BOOST_CHECK(!hinted("#pragma unroll\nfor (int i = 0; i < 32; ++i) v += __shfl_sync(m, v, i);"));
  BOOST_CHECK(!hinted("#pragma unroll\n"));
}

BOOST_AUTO_TEST_CASE(every_token_keeps_its_line) {
  const std::string result = rewrite(
      "# 10 \"a.cu\"\n__global__ void k(\nint a) { at11;\n#pragma unroll\nextern __shared__ int s[]; at13;\n} at14;\n"
      "a::\nk\n<<<at17,\n1>>>(R\"(\n)\", at19); at19;");
  const token_list tokens(result);
  int seen = 0;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (!tokens[i].text.starts_with("at")) continue;
    BOOST_CHECK_EQUAL(tokens.place(i), "a.cu:" + std::string(tokens[i].text.substr(2)));
    BOOST_CHECK(!tokens[i].in_system_header);
    ++seen;
  }
  BOOST_CHECK_EQUAL(seen, 6);
}

BOOST_AUTO_TEST_CASE(malformed_cuda_is_refused_with_its_place) {
  for (const std::string source : {"k<<<1, 1>>(x);", "k<<<1, 1>>>;", "<<<1, 1>>>();", "__global__ struct S {};"}) {
    BOOST_CHECK_EXCEPTION(rewrite("# 7 \"a.cu\"\n" + source), failure,
                          [](const failure& e) { return std::string_view(e.what()).starts_with("a.cu:7: error"); });
  }
}

BOOST_AUTO_TEST_CASE(each_function_gets_the_body_for_its_side) {
  check_merges("void f() {\nh;\n}", "void f() {\nd;\n}", "void f() { h; }");
  check_merges("__device__ void f() { (h); }", "__device__ void f() { d; }", "__device__ void f() { d; }");
  check_merges("void f() { g(h, [] __device__ {\nh; }); }", "void f() { g(h, [] __device__ {\nd; }); }",
               "void f() { g(h, [] __device__ { d; }); }");
  const std::string both = "__host__ __device__ int f() {";
  check_merges(both + "\nh;\n\n}", both + "\n\nd;\n}", both + "if (on_device()) __device__ { d; } else { h; } }");
  check_merges("constexpr " + both + "h; }", "constexpr " + both + "d; }", "constexpr " + both + "d; }");
}

BOOST_AUTO_TEST_CASE(declarations_of_both_sides_are_kept_unless_they_clash) {
  check_merges("int a;\n\nint f() {} struct S {} s; int h;\nint z;",
               "int a;\nlong f() {} struct S {} s; int d;\n\nint z;",
               "int a; long f() {} struct S {} s; int d; int h; int z;");
  check_merges("const int n = 1;", "const int n = 2;", "const int n = 2;");
  check_merges("static\n\nint f();", "\n__device__\nint f();", "__device__ int f();");
}

BOOST_AUTO_TEST_CASE(a_header_that_one_side_reaches_earlier_comes_once_and_first) {
  const auto source = [](bool early, const std::string& side) {
    const std::string header = "# 1 \"b.h\" 1\nstruct B {};\n";
    return (early ? header + "# 2 \"a.cu\" 2\n" : "\n") + "void f() { " + side + "; }\n" +
           (early ? "\n" : header + "# 4 \"a.cu\" 2\n") + "int z;";
  };
  for (const bool host_first : {true, false}) {
    check_merges(source(host_first, "h"), source(!host_first, "d"), "struct B {}; void f() { h; } int z;");
  }
}
