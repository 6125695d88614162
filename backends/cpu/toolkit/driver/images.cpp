#include "images.hpp"

#include <cstdio>
#include <cstring>

#include "programs/finisher.hpp"
#include "programs/image_text.hpp"
#include "system.hpp"

namespace lockstep::detail::cpu {
namespace {

/// Reads no further than the first byte that differs.
bool begins_with(const char* image, std::string_view start) {
  return std::strncmp(image, start.data(), start.size()) == 0;
}

[[noreturn]] void refuse_foreign(cudaError_t status, const std::string& kind) {
  throw bad_image(status, "cannot load " + kind +
                              ": Lockstep starts from source, and takes no code that was made for a GPU. Compile the "
                              "CUDA C++ with Lockstep's NVRTC, or with lockstep-cc -fatbin");
}

}  // namespace

std::string unit_in(const void* image) {
  if (image == nullptr) throw bad_image(cudaErrorInvalidValue, "the image to load is null");
  const auto* const text = static_cast<const char*>(image);
  if (begins_with(text, image_heading)) {
    std::optional<std::string> bytes = image_in_text(text);
    if (!bytes) throw bad_image(cudaErrorInvalidKernelImage, "an image of device code is cut short, or damaged");
    return std::move(*bytes);
  }
  if (begins_with(text, "\177ELF")) refuse_foreign(cudaErrorNoKernelImageForDevice, "a cubin");
  if (begins_with(text, "\x50\xed\x55\xba") || begins_with(text, "\xb1\x43\x62\x46"))
    refuse_foreign(cudaErrorNoKernelImageForDevice, "a fat binary");
  if (std::strstr(text, ".version") != nullptr) refuse_foreign(cudaErrorInvalidPtx, "PTX");
  throw bad_image(cudaErrorInvalidKernelImage, "what was to be loaded is no image of device code");
}

std::string unit_in_file(const char* path) {
  if (path == nullptr) throw bad_image(cudaErrorInvalidValue, "the path to load is null");
  const std::optional<std::string> contents = support::contents_of(path);
  if (!contents) throw bad_image(cudaErrorFileNotFound, std::string("cannot read '") + path + "'");
  return unit_in(contents->c_str());
}

std::string link_images(const std::vector<std::string>& units, cudaError_t if_unfit) {
  if (units.empty()) throw bad_image(cudaErrorInvalidValue, "there is nothing to link");
  std::vector<unit_image> images;
  for (const std::string& each : units) images.push_back(unit_image::from_bytes(each));
  if (images.size() == 1 && !images[0].manifest.empty()) return units[0];
  try {
    return link_units(images);
  } catch (const std::runtime_error& failure) {
    throw bad_image(if_unfit, failure.what());
  }
}

jit_logs::jit_logs(unsigned count, const CUjit_option* options, void** values)
    : is_valid_(count == 0 || (options != nullptr && values != nullptr)) {
  for (unsigned i = 0; i < count && is_valid_; ++i) {
    log& named = options[i] <= CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES ? information_ : errors_;
    if (options[i] == CU_JIT_INFO_LOG_BUFFER || options[i] == CU_JIT_ERROR_LOG_BUFFER)
      named.text = static_cast<char*>(values[i]);
    if (options[i] == CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES || options[i] == CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES) {
      named.room = static_cast<unsigned>(as_address(values[i]));
      named.length = &values[i];
    }
    is_valid_ = options[i] < CU_JIT_NUM_OPTIONS;
  }
}

void jit_logs::log::write(std::string_view words) const {
  if (text == nullptr || room == 0) return;
  const size_t written = words.copy(text, room - 1);
  text[written] = '\0';
  *length = as_pointer(written);
}

void jit_logs::write(std::string_view error) const {
  information_.write("");
  errors_.write(error);
  if (!error.empty()) std::fprintf(stderr, "lockstep: %.*s\n", static_cast<int>(error.size()), error.data());
}

}  // namespace lockstep::detail::cpu
