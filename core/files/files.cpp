#include "files.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <system_error>

#include <lockstep/runtime/error.hpp>

namespace lockstep::program {
namespace {

namespace fs = std::filesystem;

struct close_file {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using file_handle = std::unique_ptr<std::FILE, close_file>;

[[noreturn]] void fail(const fs::path& path, const char* verb, int cause) {
  throw error(errc::bad_input, path.string() + ": cannot " + verb + ": " + std::generic_category().message(cause));
}

bool put(std::FILE* file, std::string_view bytes) {
  return file != nullptr && std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size() && std::fflush(file) == 0;
}

mode_t mode_of_new_file() {
  const mode_t mask = umask(0);
  umask(mask);
  return 0666 & ~mask;
}

/// The file that a write to `path` would reach, which need not exist.
fs::path follow_links(fs::path path) {
  std::error_code no_link;
  for (fs::path target; target = fs::read_symlink(path, no_link), !no_link;) path = path.parent_path() / target;
  return path;
}

void replace_file(const fs::path& path, mode_t mode, std::string_view bytes) {
  const fs::path target = follow_links(path);
  std::string temporary = (target.parent_path() / ".lockstep-XXXXXX").string();
  const int descriptor = mkstemp(temporary.data());
  if (descriptor < 0) fail(path, "write", errno);
  const file_handle file(fdopen(descriptor, "wb"));
  if (put(file.get(), bytes) && fchmod(descriptor, mode) == 0 && fsync(descriptor) == 0 &&
      std::rename(temporary.c_str(), target.c_str()) == 0) {
    return;
  }
  const int cause = errno;
  std::remove(temporary.c_str());
  fail(path, "write", cause);
}

}  // namespace

std::string read_file(const fs::path& path, std::size_t most) {
  const file_handle file(std::fopen(path.c_str(), "rb"));
  if (file == nullptr) fail(path, "read", errno);
  std::string bytes;
  std::array<char, 1 << 16> chunk{};
  while (bytes.size() <= most && std::feof(file.get()) == 0) {
    bytes.append(chunk.data(), std::fread(chunk.data(), 1, chunk.size(), file.get()));
    if (std::ferror(file.get()) != 0) fail(path, "read", errno);
  }
  return bytes;
}

void write_file(const fs::path& path, std::string_view bytes) {
  struct stat existing{};
  if (stat(path.c_str(), &existing) != 0) {
    if (errno != ENOENT) fail(path, "write", errno);
    return replace_file(path, mode_of_new_file(), bytes);
  }
  if (std::error_code ignored; fs::equivalent(path, "/dev/stdout", ignored)) return write_standard_output(bytes);
  if (access(path.c_str(), W_OK) != 0) fail(path, "write", errno);
  if (S_ISREG(existing.st_mode)) return replace_file(path, existing.st_mode & 0777, bytes);
  const file_handle file(std::fopen(path.c_str(), "wb"));
  if (!put(file.get(), bytes)) fail(path, "write", errno);
}

void write_standard_output(std::string_view bytes) {
  if (!put(stdout, bytes)) fail("standard output", "write", errno);
}

}  // namespace lockstep::program
