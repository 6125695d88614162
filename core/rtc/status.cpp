#include <span>
#include <string_view>

#include <lockstep/rtc/status.hpp>

namespace lockstep::rtc {
namespace {

constexpr std::string_view cuda_cpp_messages[]{"success",
                                               "out of memory",
                                               "program creation failure",
                                               "invalid input",
                                               "invalid program",
                                               "invalid option",
                                               "compilation failure",
                                               "builtin operation failure",
                                               "no name expressions after compilation",
                                               "no lowered names before compilation",
                                               "name expression not valid",
                                               "internal error",
                                               "time file write failed",
                                               "no PCH create attempted",
                                               "PCH create heap exhausted",
                                               "PCH create failure",
                                               "cancelled",
                                               "time trace file write failed"};

constexpr std::string_view ptx_messages[]{"success",
                                          "invalid handle",
                                          "invalid input",
                                          "compilation failure",
                                          "internal error",
                                          "out of memory",
                                          "incomplete invocation",
                                          "unsupported PTX version",
                                          "unsupported device-side sync",
                                          "cancelled"};

class compiler_codes : public std::error_category {
 public:
  compiler_codes(const char* name, std::span<const std::string_view> messages) : name_(name), messages_(messages) {}

  [[nodiscard]] const char* name() const noexcept override { return name_; }

  [[nodiscard]] std::string message(int code) const override {
    const auto index = static_cast<std::size_t>(code);
    return index < messages_.size() ? std::string(messages_[index]) : "unknown status " + std::to_string(code);
  }

 private:
  const char* name_;
  std::span<const std::string_view> messages_;
};

}  // namespace

std::error_code make_error_code(cuda_cpp_status code) {
  static const compiler_codes category("nvrtc", cuda_cpp_messages);
  return {static_cast<int>(code), category};
}

std::error_code make_error_code(ptx_status code) {
  static const compiler_codes category("nvptxcompiler", ptx_messages);
  return {static_cast<int>(code), category};
}

compile_error::compile_error(std::error_code code, const std::string& source_name, std::string log,
                             lockstep::backend backend)
    : error(code,
            "compiling " + source_name + " for " + std::string(name(backend)) + " failed: " + code.message() +
                (log.empty() ? "" : "\n" + log),
            backend),
      log_(std::move(log)) {}

}  // namespace lockstep::rtc
