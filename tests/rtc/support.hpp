#pragma once

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <optional>
#include <string>

#include <lockstep/rtc.hpp>

#include "support/errors.hpp"

namespace fs = std::filesystem;
namespace rtc = lockstep::rtc;

/// Sets an environment variable until the end of the scope. An empty value counts as none.
class setting {
 public:
  setting(const char* name, const std::string& value) : name_(name) {
    if (const char* old = std::getenv(name)) old_ = old;
    setenv(name, value.c_str(), 1);
  }
  setting(const setting&) = delete;
  ~setting() { old_ ? setenv(name_, old_->c_str(), 1) : unsetenv(name_); }

 private:
  const char* name_;
  std::optional<std::string> old_;
};

/// A folder with an empty cache in it, and a name that a shell or a list of options would misread.
struct sandbox {
  static fs::path make() {
    std::string name = fs::temp_directory_path() / "rtc, $(false) 'a\" #b;-XXXXXX";
    return mkdtemp(name.data());
  }
  ~sandbox() {
    std::error_code ignored;
    fs::remove_all(folder, ignored);
  }

  void write(const fs::path& name, const std::string& text) const {
    fs::create_directories((folder / name).parent_path());
    std::ofstream(folder / name) << text;
  }

  fs::path folder = make();
  fs::path cache = folder / "new/cache";
  setting cache_setting{"LOCKSTEP_CACHE_DIR", cache};
};

/// What the kernel `k(int*)` of this program writes.
inline int result_of(const rtc::cuda_program& program, const char* name = "k") {
  lockstep::buffer<int> out(1);
  lockstep::launch(program.kernel(name), {1, 1}, out.data());
  return out.to_host()[0];
}

inline rtc::cuda_source writing(const std::string& value, const std::string& before = "") {
  return {.text = before + "\n__global__ void k(int* out) { *out = " + value + "; }", .kernels = {"k"}};
}

inline const std::string store_ptx = R"(.version 8.0
.target sm_80
.address_size 64
// .entry commented(.param .u32 a)
.visible .entry store(.param .u64 .ptr .align 4 out, /* .param .u8 no, */ .param .align 4 .b8 pair[8], .param .u16 unused) {
  .reg .b32 %r<3>;
  .reg .b64 %rd<2>;
  ld.param.u64 %rd1, [out];
  ld.param.u32 %r1, [pair];
  ld.param.u32 %r2, [pair + 4];
  sub.s32 %r1, %r1, %r2;
  st.u32 [%rd1], %r1;
  ret;
}
.visible .entry nothing { ret; }
)";
