// Reads the images that programs hand to the driver, and says why one will not do.
#pragma once

#include <span>
#include <stdexcept>
#include <string>

#include "frames.hpp"
#include "programs/program.hpp"

namespace lockstep::detail::cpu {

struct bad_image : std::runtime_error {
  bad_image(cudaError_t code, const std::string& why) : std::runtime_error(why), status(code) {}

  cudaError_t status;
};

// These throw `bad_image`.

/// The bytes of the unit that `image` holds.
std::string unit_in(const void* image);
std::string unit_in_file(const char* path);

/// The program that they make. One that is not relocatable is one by itself.
std::string link_images(const std::vector<std::string>& units, cudaError_t if_unfit);

/// The logs among a call's options. The other options tune a GPU's code.
class jit_logs {
 public:
  jit_logs(unsigned count, const CUjit_option* options, void** values);

  /// Runs `call`. Why an image is bad goes to the log of errors, and to standard error.
  template <class Call>
  cudaError_t run(Call call) const try {
    if (!is_valid_) return cudaErrorInvalidValue;
    write("");
    return call();
  } catch (const no_image_for_card&) {
    return cudaErrorNoKernelImageForDevice;
  } catch (const bad_image& failure) {
    write(failure.what());
    return failure.status;
  } catch (const std::runtime_error& failure) {
    write(failure.what());
    return cudaErrorInvalidKernelImage;
  }

 private:
  struct log {
    char* text = nullptr;
    size_t room = 0;
    void** length = nullptr;

    void write(std::string_view words) const;
  };

  void write(std::string_view error) const;

  log information_;
  log errors_;
  bool is_valid_;
};

}  // namespace lockstep::detail::cpu
