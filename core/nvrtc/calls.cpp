// NVRTC's calls.
#include <algorithm>
#include <span>

#include <lockstep/cpu/api/nvrtc.h>
#include <lockstep/cpu/runtime_api.h>
#include <lockstep/rtc/status.hpp>

#include "compilation.hpp"

// NOLINTNEXTLINE(bugprone-reserved-identifier)
struct _nvrtcProgram {
  lockstep::rtc::cuda_source source;
  bool was_compiled = false;
  lockstep::rtc::detail::compilation made = {};
};

namespace {

template <class Call>
nvrtcResult program_call(nvrtcProgram program, bool has_arguments, Call call) try {
  if (program == nullptr) return NVRTC_ERROR_INVALID_PROGRAM;
  return has_arguments ? call() : NVRTC_ERROR_INVALID_INPUT;
} catch (const std::bad_alloc&) {
  return NVRTC_ERROR_OUT_OF_MEMORY;
}

bool are_texts(const char* const* texts, int count) {
  return count == 0 || (count > 0 && texts != nullptr && std::count(texts, texts + count, nullptr) == 0);
}

/// A text with its null.
std::span<const char> whole(const std::string& text) { return {text.c_str(), text.size() + 1}; }

std::span<const char> log_in(nvrtcProgram program) { return whole(program->made.log); }
std::span<const char> ptx_in(nvrtcProgram program) { return whole(program->made.image); }
std::span<const char> nothing_in(nvrtcProgram /*program*/) { return {}; }
std::span<const char> cubin_in(nvrtcProgram program) {
  return program->made.has_cubin ? ptx_in(program) : nothing_in(program);
}

nvrtcResult give_size(nvrtcProgram program, decltype(log_in) part, size_t* bytes) {
  return program_call(program, bytes != nullptr, [&] {
    *bytes = part(program).size();
    return NVRTC_SUCCESS;
  });
}

nvrtcResult give_bytes(nvrtcProgram program, decltype(log_in) part, char* to) {
  return program_call(program, to != nullptr, [&] {
    std::ranges::copy(part(program), to);
    return NVRTC_SUCCESS;
  });
}

}  // namespace

using lockstep::rtc::detail::nvrtc_architectures;

extern "C" {

const char* nvrtcGetErrorString(nvrtcResult result) {
  constexpr std::array names = {"NVRTC_SUCCESS",
                                "NVRTC_ERROR_OUT_OF_MEMORY",
                                "NVRTC_ERROR_PROGRAM_CREATION_FAILURE",
                                "NVRTC_ERROR_INVALID_INPUT",
                                "NVRTC_ERROR_INVALID_PROGRAM",
                                "NVRTC_ERROR_INVALID_OPTION",
                                "NVRTC_ERROR_COMPILATION",
                                "NVRTC_ERROR_BUILTIN_OPERATION_FAILURE",
                                "NVRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION",
                                "NVRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION",
                                "NVRTC_ERROR_NAME_EXPRESSION_NOT_VALID",
                                "NVRTC_ERROR_INTERNAL_ERROR",
                                "NVRTC_ERROR_TIME_FILE_WRITE_FAILED",
                                "NVRTC_ERROR_NO_PCH_CREATE_ATTEMPTED",
                                "NVRTC_ERROR_PCH_CREATE_HEAP_EXHAUSTED",
                                "NVRTC_ERROR_PCH_CREATE",
                                "NVRTC_ERROR_CANCELLED",
                                "NVRTC_ERROR_TIME_TRACE_FILE_WRITE_FAILED"};
  return result < names.size() ? names.at(result) : "NVRTC_ERROR unknown";
}

nvrtcResult nvrtcVersion(int* major, int* minor) {
  if (major == nullptr || minor == nullptr) return NVRTC_ERROR_INVALID_INPUT;
  *major = CUDART_VERSION / 1000;
  *minor = CUDART_VERSION % 1000 / 10;
  return NVRTC_SUCCESS;
}

nvrtcResult nvrtcGetNumSupportedArchs(int* count) {
  if (count == nullptr) return NVRTC_ERROR_INVALID_INPUT;
  *count = nvrtc_architectures.size();
  return NVRTC_SUCCESS;
}

nvrtcResult nvrtcGetSupportedArchs(int* architectures) {
  if (architectures == nullptr) return NVRTC_ERROR_INVALID_INPUT;
  std::ranges::copy(nvrtc_architectures, architectures);
  return NVRTC_SUCCESS;
}

nvrtcResult nvrtcCreateProgram(nvrtcProgram* program, const char* source, const char* name, int header_count,
                               const char* const* headers, const char* const* header_names) try {
  if (program == nullptr) return NVRTC_ERROR_INVALID_PROGRAM;
  if (source == nullptr || !are_texts(headers, header_count) || !are_texts(header_names, header_count))
    return NVRTC_ERROR_INVALID_INPUT;
  lockstep::rtc::cuda_source given{.text = source, .name = name != nullptr && *name != '\0' ? name : "default_program"};
  for (int i = 0; i < header_count; ++i) given.headers.push_back({header_names[i], headers[i]});
  *program = new _nvrtcProgram{std::move(given)};
  return NVRTC_SUCCESS;
} catch (const std::bad_alloc&) {
  return NVRTC_ERROR_OUT_OF_MEMORY;
}

nvrtcResult nvrtcDestroyProgram(nvrtcProgram* program) {
  if (program == nullptr || *program == nullptr) return NVRTC_ERROR_INVALID_PROGRAM;
  delete std::exchange(*program, nullptr);
  return NVRTC_SUCCESS;
}

nvrtcResult nvrtcAddNameExpression(nvrtcProgram program, const char* expression) {
  return program_call(program, expression != nullptr, [&] {
    if (program->was_compiled) return NVRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION;
    program->source.kernels.emplace_back(expression);
    return NVRTC_SUCCESS;
  });
}

nvrtcResult nvrtcCompileProgram(nvrtcProgram program, int option_count, const char* const* options) {
  return program_call(program, true, [&] {
    program->was_compiled = true;
    program->made = {};
    if (!are_texts(options, option_count)) {
      program->made.log = "the options are null, or their count is negative\n";
      return NVRTC_ERROR_INVALID_OPTION;
    }
    program->source.options.assign(options, options + option_count);
    try {
      program->made = lockstep::rtc::detail::compile_as_nvrtc(program->source);
      return NVRTC_SUCCESS;
    } catch (const lockstep::rtc::compile_error& refusal) {
      program->made.log = refusal.log();
      return static_cast<nvrtcResult>(refusal.code().value());
    } catch (const std::exception& failure) {
      program->made.log = failure.what();
      return NVRTC_ERROR_COMPILATION;
    }
  });
}

nvrtcResult nvrtcGetLoweredName(nvrtcProgram program, const char* expression, const char** lowered) {
  return program_call(program, expression != nullptr && lowered != nullptr, [&] {
    if (program->made.image.empty()) return NVRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION;
    const auto found = program->made.lowered_names.find(expression);
    if (found == program->made.lowered_names.end()) return NVRTC_ERROR_NAME_EXPRESSION_NOT_VALID;
    *lowered = found->second.c_str();
    return NVRTC_SUCCESS;
  });
}

nvrtcResult nvrtcGetProgramLogSize(nvrtcProgram program, size_t* bytes) { return give_size(program, log_in, bytes); }
nvrtcResult nvrtcGetProgramLog(nvrtcProgram program, char* log) { return give_bytes(program, log_in, log); }
nvrtcResult nvrtcGetPTXSize(nvrtcProgram program, size_t* bytes) { return give_size(program, ptx_in, bytes); }
nvrtcResult nvrtcGetPTX(nvrtcProgram program, char* image) { return give_bytes(program, ptx_in, image); }
nvrtcResult nvrtcGetCUBINSize(nvrtcProgram program, size_t* bytes) { return give_size(program, cubin_in, bytes); }
nvrtcResult nvrtcGetCUBIN(nvrtcProgram program, char* image) { return give_bytes(program, cubin_in, image); }
nvrtcResult nvrtcGetLTOIRSize(nvrtcProgram program, size_t* bytes) { return give_size(program, nothing_in, bytes); }
nvrtcResult nvrtcGetLTOIR(nvrtcProgram program, char* code) { return give_bytes(program, nothing_in, code); }
nvrtcResult nvrtcGetOptiXIRSize(nvrtcProgram program, size_t* bytes) { return give_size(program, nothing_in, bytes); }
nvrtcResult nvrtcGetOptiXIR(nvrtcProgram program, char* code) { return give_bytes(program, nothing_in, code); }

}  // extern "C"
