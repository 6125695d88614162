// NVRTC and nvPTXCompiler, for real. They need no GPU.
#include <nvrtc.h>

#if __has_include(<nvPTXCompiler.h>)
#include <nvPTXCompiler.h>
#define WITH_PTX_COMPILER
#endif

#include <concepts>

#include <boost/test/unit_test.hpp>
#include "../../core/rtc/built_in_headers.hpp"
#include "../../core/rtc/gpu_module.hpp"
#include "../../core/rtc/ptx_text.hpp"
#include "sample.hpp"

#include "support.hpp"

using rtc::cuda_cpp_status;
using rtc::ptx_status;

namespace {

constexpr rtc::target hopper{lockstep::variant::cuda, 90};

bool has(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

template <class Status, class Vendors>
struct named {
  Status status;
  Vendors vendors;
  const char* message;
};

/// The table is in the order of the codes, and has them all.
template <class Status, class Vendors, std::size_t Count>
void check_names(const named<Status, Vendors> (&table)[Count]) {
  for (std::size_t code = 0; code < Count; ++code) {
    const std::error_code ours = table[code].status;
    BOOST_CHECK(ours.value() == table[code].vendors && ours.value() == static_cast<int>(code));
    BOOST_CHECK_EQUAL(ours.message(), table[code].message);
  }
  BOOST_CHECK(has(make_error_code(static_cast<Status>(Count)).message(), "unknown"));
}

static_assert(!std::is_convertible_v<rtc::cuda_program, rtc::ptx_program>);
static_assert(!std::equality_comparable_with<rtc::cuda_program::status, rtc::ptx_program::status>);
static_assert(!std::is_constructible_v<rtc::ptx_program, rtc::cuda_source>);
static_assert(std::is_same_v<rtc::ptx_program::status, ptx_status>);
static_assert(name(rtc::cuda_program::kind) == "CUDA C++" && name(rtc::ptx_program::kind) == "PTX");

}  // namespace

BOOST_FIXTURE_TEST_SUITE(gpu_compilers, sandbox)

BOOST_AUTO_TEST_CASE(nvrtcs_codes_have_the_right_names) {
  using enum cuda_cpp_status;
  check_names<cuda_cpp_status, nvrtcResult>({
      {success, NVRTC_SUCCESS, "success"},
      {out_of_memory, NVRTC_ERROR_OUT_OF_MEMORY, "out of memory"},
      {program_creation_failure, NVRTC_ERROR_PROGRAM_CREATION_FAILURE, "program creation failure"},
      {invalid_input, NVRTC_ERROR_INVALID_INPUT, "invalid input"},
      {invalid_program, NVRTC_ERROR_INVALID_PROGRAM, "invalid program"},
      {invalid_option, NVRTC_ERROR_INVALID_OPTION, "invalid option"},
      {compilation_failure, NVRTC_ERROR_COMPILATION, "compilation failure"},
      {builtin_operation_failure, NVRTC_ERROR_BUILTIN_OPERATION_FAILURE, "builtin operation failure"},
      {no_name_expressions_after_compilation, NVRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION,
       "no name expressions after compilation"},
      {no_lowered_names_before_compilation, NVRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION,
       "no lowered names before compilation"},
      {name_expression_not_valid, NVRTC_ERROR_NAME_EXPRESSION_NOT_VALID, "name expression not valid"},
      {internal_error, NVRTC_ERROR_INTERNAL_ERROR, "internal error"},
      {time_file_write_failed, NVRTC_ERROR_TIME_FILE_WRITE_FAILED, "time file write failed"},
      {no_pch_create_attempted, NVRTC_ERROR_NO_PCH_CREATE_ATTEMPTED, "no PCH create attempted"},
      {pch_create_heap_exhausted, NVRTC_ERROR_PCH_CREATE_HEAP_EXHAUSTED, "PCH create heap exhausted"},
      {pch_create_failure, NVRTC_ERROR_PCH_CREATE, "PCH create failure"},
      {cancelled, NVRTC_ERROR_CANCELLED, "cancelled"},
      {time_trace_file_write_failed, NVRTC_ERROR_TIME_TRACE_FILE_WRITE_FAILED, "time trace file write failed"},
  });
  BOOST_CHECK(std::error_code(invalid_input) != ptx_status::compilation_failure);
}

BOOST_AUTO_TEST_CASE(nvrtc_gives_ptx_a_cubin_and_lowered_names_and_the_cache_keeps_them) {
  const rtc::cuda_program program(sample(), hopper);
  BOOST_CHECK(has(program.ptx(), ".target sm_90") && program.ptx().back() != '\0' &&
              program.cubin().starts_with("\177ELF"));
  BOOST_CHECK_EQUAL(program.lowered_name("k<float>"), "_Z1kIfEvPT_S0_");
  BOOST_CHECK_EQUAL(program.log(), "");
  const rtc::cuda_program again(sample(), hopper);
  BOOST_CHECK(again.from_cache() && again.ptx() == program.ptx() && again.cubin() == program.cubin());
  BOOST_CHECK_EQUAL(again.lowered_name("sums::by_blocks"), "_ZN4sums9by_blocksEPKjPj");
  if (!lockstep::probe(lockstep::variant::cuda)) {
    BOOST_CHECK(error_from([&] { return program.kernel("width"); }).code() == lockstep::errc::unavailable);
  }
}

BOOST_AUTO_TEST_CASE(the_target_is_in_the_key_and_a_gpu_newer_than_nvrtc_gets_ptx) {
  const rtc::cuda_source source = writing("1", "__device__ void f() { int unused; }");
  BOOST_CHECK(has(rtc::cuda_program(source, hopper).log(), "kernel.cu(1): warning"));
  BOOST_CHECK(has(rtc::cuda_program(source, hopper).log(), "unused"));
  BOOST_CHECK(has(rtc::cuda_program(source, {lockstep::variant::cuda, 80}).ptx(), ".target sm_80"));
  // NVRTC 13 knows neither of these cards.
  for (const auto& [card, nearest] : {std::pair(101U, ".target sm_100"), std::pair(107U, ".target sm_103")}) {
    const rtc::cuda_program for_driver(source, {lockstep::variant::cuda, card});
    BOOST_CHECK(has(for_driver.ptx(), nearest) && for_driver.cubin().empty());
  }
  const rtc::cuda_program future(source, {lockstep::variant::cuda, 990});
  BOOST_CHECK(future.cubin().empty() && has(future.ptx(), ".entry _Z1kPi"));
  const std::string reason = rtc::detail::too_new_for_driver(future.ptx(), 12040);
  BOOST_CHECK_MESSAGE(
      has(reason, "is PTX 9.") && has(reason, "from CUDA 13.") && has(reason, "driver is for CUDA 12.4:"), reason);
}

BOOST_AUTO_TEST_CASE(nvrtcs_failures_keep_their_status_and_log) {
  rtc::cuda_source source = writing("mistake");
  const auto failure = [&] { return error_from([&] { return rtc::cuda_program(source, hopper); }); };
  BOOST_CHECK(failure().code() == cuda_cpp_status::compilation_failure && mentions(failure(), "kernel.cu(2)"));
  source.name = "-w";
  BOOST_CHECK(mentions(failure(), "-w(2)"));
  source.options = {"--no-such-option"};
  BOOST_CHECK(failure().code() == cuda_cpp_status::invalid_option && mentions(failure(), "--no-such-option"));
}

BOOST_AUTO_TEST_CASE(every_built_in_header_compiles_beside_the_toolkits) {
  std::string text;
  for (const auto [name, unused] : rtc::detail::built_in_headers) text.append("#include <").append(name).append(">\n");
  const std::string toolkit = "#include <cuda_fp16.h>\n#include <cuda/std/cstdint>\n#include <cuda/std/utility>\n";
  BOOST_CHECK_EQUAL(rtc::cuda_program({text + toolkit}, hopper).log(), "");
  BOOST_CHECK_EQUAL(rtc::cuda_program({toolkit + text}, hopper).log(), "");
  BOOST_CHECK_EQUAL(
      rtc::cuda_program(
          {.text = "#include <cstdint>\n#include <utility>", .options = {"--std=c++14", "-DT=1", "-DN=2"}}, hopper)
          .log(),
      "");

  write("cstdint", "#error the user's own");
  const rtc::cuda_source shadowed{.text = "#include <cstdint>", .options = {"-I", folder}};
  BOOST_CHECK(mentions(error_from([&] { return rtc::cuda_program(shadowed, hopper); }), "the user's own"));
}

BOOST_AUTO_TEST_CASE(the_standard_headers_agree_with_the_hosts) {
  const rtc::cuda_source source{
#include "traits.inc"
  };
  BOOST_CHECK_NO_THROW(rtc::cuda_program(source, {lockstep::variant::baseline}));
  BOOST_CHECK_EQUAL(rtc::cuda_program(source, hopper).log(), "");
}

BOOST_AUTO_TEST_CASE(parameters_are_known_in_every_dialect) {
  using namespace lockstep_parameters;
  for (const char* dialect : {"-std=c++11", "-std=c++14", "-std=c++17", "-std=c++20"}) {
    const auto code = rtc::detail::compile_with_nvrtc(
        {.text = "__global__ void k(float, int2, char*, bool) {}", .kernels = {"k"}, .options = {dialect}}, 90);
    const std::vector<unsigned> expected{4 * lockstep_sorts + lockstep_real, 8 * lockstep_sorts + lockstep_object,
                                         8 * lockstep_sorts + lockstep_pointer, lockstep_sorts + lockstep_integer};
    BOOST_CHECK(code.kernels.at(0).parameters == expected);
  }
}

BOOST_AUTO_TEST_CASE(a_machine_becomes_a_cubin) {
  const auto machine = lockstep::machine::table_machine({{"x"}, 2, 0, {1}, {{0, 1}, {1, std::nullopt}}});
  const rtc::cuda_program program(lockstep::machine::detail::source_of(machine, "baby-bear"), hopper);
  BOOST_CHECK(has(program.ptx(), "baby_bear") && program.log().empty() && !program.cubin().empty());
}

BOOST_AUTO_TEST_CASE(ptx_that_is_too_new_for_the_driver_names_both_versions) {
  if (!lockstep::probe(lockstep::variant::cuda)) return;
  rtc::detail::artifact code;
  code.ptx = ".version 99.1" + store_ptx.substr(store_ptx.find('\n'));
  code.kernels = rtc::detail::entries_of(code.ptx);
  const lockstep::error failure = error_from([&] { return rtc::detail::load_on_gpu(code, "new.ptx"); });
  BOOST_CHECK_MESSAGE(mentions(failure, "PTX 99.1, but the driver is for CUDA 1"), failure.what());
}

#ifdef WITH_PTX_COMPILER
BOOST_AUTO_TEST_CASE(nvptxcompilers_codes_have_the_right_names) {
  using enum ptx_status;
  check_names<ptx_status, nvPTXCompileResult>({
      {success, NVPTXCOMPILE_SUCCESS, "success"},
      {invalid_handle, NVPTXCOMPILE_ERROR_INVALID_COMPILER_HANDLE, "invalid handle"},
      {invalid_input, NVPTXCOMPILE_ERROR_INVALID_INPUT, "invalid input"},
      {compilation_failure, NVPTXCOMPILE_ERROR_COMPILATION_FAILURE, "compilation failure"},
      {internal_error, NVPTXCOMPILE_ERROR_INTERNAL, "internal error"},
      {out_of_memory, NVPTXCOMPILE_ERROR_OUT_OF_MEMORY, "out of memory"},
      {incomplete_invocation, NVPTXCOMPILE_ERROR_COMPILER_INVOCATION_INCOMPLETE, "incomplete invocation"},
      {unsupported_ptx_version, NVPTXCOMPILE_ERROR_UNSUPPORTED_PTX_VERSION, "unsupported PTX version"},
      {unsupported_device_side_sync, NVPTXCOMPILE_ERROR_UNSUPPORTED_DEVSIDE_SYNC, "unsupported device-side sync"},
      {cancelled, NVPTXCOMPILE_ERROR_CANCELLED, "cancelled"},
  });
}

BOOST_AUTO_TEST_CASE(ptx_becomes_a_cubin) {
  const rtc::ptx_source source{.text = store_ptx, .options = {"--verbose"}};
  const rtc::ptx_program program(source, hopper);
  BOOST_CHECK(program.cubin().starts_with("\177ELF") && has(program.log(), "'sm_90'") && program.ptx() == store_ptx);
  BOOST_CHECK(!program.from_cache() && rtc::ptx_program(source, hopper).from_cache());
  BOOST_CHECK(has(rtc::ptx_program(source, {lockstep::variant::cuda, 80}).log(), "'sm_80'"));
  BOOST_CHECK(mentions(error_from([&] { return program.lowered_name("commented"); }), "lists 'store', 'nothing'"));

  constexpr unsigned byte = lockstep_parameters::lockstep_sorts;
  BOOST_CHECK(rtc::detail::entries_of(store_ptx).at(0).parameters == (std::vector{8 * byte, 8 * byte, 2 * byte}));
}

BOOST_AUTO_TEST_CASE(nvptxcompilers_failures_keep_their_status_and_log) {
  const auto failure = [](const std::string& text) {
    return error_from([&] { return rtc::ptx_program({text, "mine.ptx"}, hopper); });
  };
  const lockstep::error wrong = failure(store_ptx + "mistake");
  BOOST_CHECK_MESSAGE(wrong.code() == ptx_status::compilation_failure && mentions(wrong, "mine.ptx, line 16"),
                      wrong.what());
  const lockstep::error newer = failure(".version 99.1" + store_ptx.substr(store_ptx.find('\n')));
  BOOST_CHECK_MESSAGE(
      newer.code() == ptx_status::unsupported_ptx_version && mentions(newer, "99.1") && mentions(newer, "'9."),
      newer.what());
  BOOST_CHECK(failure("").code().category() == make_error_code(ptx_status::success).category());
  BOOST_CHECK(failure(store_ptx + '\0' + "more").code() == ptx_status::invalid_input);
}
#endif

BOOST_AUTO_TEST_SUITE_END()
