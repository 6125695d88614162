// What a source may hold, and what is said when it is wrong. Runs once on each backend.
#include <boost/test/unit_test.hpp>

#include "support.hpp"

using rtc::cuda_cpp_status;

namespace {

rtc::compile_error refusal_of(const rtc::cuda_source& source) {
  try {
    static_cast<void>(rtc::cuda_program(source).kernel(source.kernels.at(0)));
  } catch (const rtc::compile_error& failure) {
    return failure;
  }
  throw std::logic_error("the source compiled");
}

bool has_line(const std::string& log, const std::string& file, const std::string& line) {
  return log.find(file + ":" + line + ":") != std::string::npos ||
         log.find(file + "(" + line + ")") != std::string::npos;
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(sources, sandbox)

BOOST_AUTO_TEST_CASE(an_error_has_the_users_names_and_lines) {
  const rtc::compile_error failure =
      refusal_of({.text = "#include \"my/part.h\"\n\n__global__ void k() { second_mistake(); }",
                  .kernels = {"k"},
                  .name = "my kernel.cu",
                  .headers = {{"my/part.h", "\n__device__ int f() { return first_mistake; }"}},
                  .options = {"-DA=1", "-DB=2"}});
  BOOST_CHECK(failure.code() == cuda_cpp_status::compilation_failure);
  BOOST_CHECK_MESSAGE(has_line(failure.log(), "my/part.h", "2") && has_line(failure.log(), "my kernel.cu", "3"),
                      failure.log());
  BOOST_CHECK(mentions(failure, "first_mistake") && mentions(failure, "second_mistake") && !mentions(failure, "/tmp/"));
}

BOOST_AUTO_TEST_CASE(a_kernel_or_function_that_is_missing_is_named) {
  BOOST_CHECK(mentions(refusal_of({"__global__ void k() {}", {"absent<int>"}}), "absent"));
  BOOST_CHECK(mentions(refusal_of(writing("absent()", "extern __device__ int absent();")), "absent"));
}

BOOST_AUTO_TEST_CASE(bad_input_is_refused_before_a_compiler_sees_it) {
  const auto status_with = [](auto change) {
    rtc::cuda_source source = writing("1");
    change(source);
    return refusal_of(source).code();
  };
  for (const char* option : {"--no-such-option", "-o", "other.cu", "-I", "-DA\n#error", ""}) {
    if (*option == '\0' && lockstep::current_backend() == lockstep::backend::cuda) continue;
    BOOST_CHECK_MESSAGE(status_with([&](auto& s) { s.options = {option}; }) == cuda_cpp_status::invalid_option, option);
  }
  for (const char* name : {"../up.h", "/root.h", "", "folder/", "a\nb"}) {
    BOOST_CHECK_MESSAGE(status_with([&](auto& s) { s.headers = {{name, ""}}; }) == cuda_cpp_status::invalid_input,
                        name);
  }
  BOOST_CHECK(status_with([](auto& s) { s.headers = {{"a.h", ""}, {"./a.h", ""}}; }) == cuda_cpp_status::invalid_input);
  BOOST_CHECK(status_with([](auto& s) { s.text += '\0'; }) == cuda_cpp_status::invalid_input);
  BOOST_CHECK(status_with([](auto& s) { s.kernels = {"k\n"}; }) == cuda_cpp_status::name_expression_not_valid);
}

BOOST_AUTO_TEST_CASE(options_and_paths_stay_text_and_keep_their_order) {
  const setting work("TMPDIR", folder);
  write("first/a.h", "#define A 1");
  write("second/a.h", "#define A 2");
  write("second/b.h", "#include \"c.h\"");
  write("second/c.h", "#define B 3");
  write("second/given.h", "#error");
  write("second/early.h", "#define EARLY 4");
  rtc::cuda_source source =
      writing("A + 10 * B + 100 * EARLY + 1000 * sizeof(TEXT) + 100000 * (T)(N + SUM(2, 3)) + 0 * sizeof(__FILE__)",
              "#include <a.h>\n#include <b.h>\n#include <given.h>\n#ifdef GONE\n#error\n#endif");
  source.name = "-$(false), 'b'.cu";
  source.headers = {{"given.h", ""}};
  source.options = {"-I" + (folder / "first").string(),
                    "--include-path",
                    folder / "second",
                    "--pre-include=early.h",
                    "-DTEXT=\"$(false), `x`\"",
                    "-DT=int",
                    "-D",
                    "N",
                    "-DSUM(a,b)=a+b",
                    "-DGONE",
                    "-UGONE",
                    "--std=c++11",
                    "--maxrregcount=32"};
  BOOST_CHECK_EQUAL(result_of(rtc::cuda_program(source)), 614431);
}

BOOST_AUTO_TEST_CASE(programs_with_the_same_names_stay_apart_and_kernels_outlive_them) {
  const auto program = [](const char* value) {
    return rtc::cuda_program(
        {std::string("template <class T> __global__ void k(T* out) { static __device__ T count = ") + value +
             "; *out = count++; }",
         {"k<int>"}});
  };
  const rtc::kernel kept = program("10").kernel("k<int>");
  const auto open_files = [] { return std::distance(fs::directory_iterator("/proc/self/fd"), {}); };
  const auto before = open_files();
  for (int turn = 0; turn < 3; ++turn) BOOST_CHECK_EQUAL(result_of(program("20"), "k<int>"), 20);
  BOOST_CHECK_EQUAL(open_files(), before);
  lockstep::buffer<int> out(1);
  lockstep::launch(kept, {1, 1}, out.data());
  BOOST_CHECK_EQUAL(out.to_host()[0], 10);
}

BOOST_AUTO_TEST_CASE(the_key_covers_all_that_goes_in) {
  write("second/a.h", "#include \"inner.h\"");
  write("second/inner.h", "#define A 1");
  rtc::cuda_source source = writing("A + B + C", "#include <a.h>\n#include \"b.h\"");
  source.headers = {{"b.h", "#define B 10"}};
  source.options = {"-DC=100", "-I", folder / "first", "-I", folder / "second"};
  const auto expect = [&](int value, bool from_cache) {
    const rtc::cuda_program program(source);
    BOOST_CHECK_EQUAL(result_of(program), value);
    BOOST_CHECK_EQUAL(program.from_cache(), from_cache);
  };
  expect(111, false);
  expect(111, true);
  write("second/inner.h", "#define A 2");
  expect(112, false);
  write("first/a.h", "#define A 3");
  expect(113, false);
  source.headers[0].text = "#define B 20";
  expect(123, false);
  source.options[0] = "-DC=200";
  expect(223, false);

  for (const auto& entry : fs::directory_iterator(cache)) fs::resize_file(entry, fs::file_size(entry) - 1);
  expect(223, false);
  expect(223, true);
}

BOOST_AUTO_TEST_CASE(a_header_that_a_macro_names_is_never_stale) {
  write("a.h", "");
  rtc::cuda_source source = writing("1", "#define NAME <a.h>\n#  include NAME");
  source.options = {"-I", folder};
  BOOST_CHECK_EQUAL(result_of(rtc::cuda_program(source)), 1);
  BOOST_CHECK(!rtc::cuda_program(source).from_cache());
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_FIXTURE_TEST_SUITE(on_cpu, sandbox)

BOOST_AUTO_TEST_CASE(all_of_the_runtime_is_there) {
  rtc::cuda_source source = writing("probe(out)", R"(#include <curand_kernel.h>
__device__ int probe(int* out) {
  curandStatePhilox4_32_10_t state;
  curand_init(1, 2, 3, &state);
  float* const heap = static_cast<float*>(malloc(8));
  *heap = __fadd_rd(erfinvf(curand_uniform(&state)), static_cast<float>(clock64()));
  atomicAdd(heap, 1e-40F);
  if (*heap < 0) printf("%f\n", *heap);
  free(heap);
  return 5 + __isShared(out) + EXTRA;
})");
  write("extra.h", "#define EXTRA 1");
  source.host_options = {"-O0", "-iquote", folder, "-include", "extra.h"};
  BOOST_CHECK_EQUAL(result_of(rtc::cuda_program(source)), 6);
  BOOST_CHECK(rtc::cuda_program(source).from_cache());
  write("extra.h", "#define EXTRA 11");
  BOOST_CHECK_EQUAL(result_of(rtc::cuda_program(source)), 16);
}

BOOST_AUTO_TEST_CASE(what_is_missing_is_named) {
  const auto expect = [](const char* variable, const fs::path& value, const char* cause) {
    const setting changed(variable, value);
    const lockstep::error failure = error_from([] { return rtc::cuda_program(writing("1")); });
    BOOST_CHECK_MESSAGE(failure.code() == lockstep::errc::unavailable && mentions(failure, cause), failure.what());
  };
  expect("LOCKSTEP_PREFIX", folder, "needs lockstep-cc");
  expect("TMPDIR", folder / "absent", "cannot make the folder");
  write("bin/lockstep-cc", "#!/bin/sh\necho lockstep-cc 99.0.0, newer");
  fs::permissions(folder / "bin/lockstep-cc", fs::perms::owner_all);
  expect("LOCKSTEP_PREFIX", folder, "is lockstep-cc 99.0.0");

  const setting no_nvrtc("LOCKSTEP_NVRTC", folder / "libnvrtc.so");
  const setting no_module("LOCKSTEP_PREFIX", folder);
  constexpr rtc::target gpu{lockstep::variant::cuda, 90};
  BOOST_CHECK(mentions(error_from([&] { return rtc::cuda_program(writing("1"), gpu); }), "needs NVRTC"));
  BOOST_CHECK(mentions(error_from([&] { return rtc::ptx_program({store_ptx}, gpu); }), "built without nvPTXCompiler"));
}

BOOST_AUTO_TEST_SUITE_END()
