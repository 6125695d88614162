#include "segments.hpp"

#include <link.h>
#include <pthread.h>

#include <cstdint>
#include <span>

namespace lockstep::detail::cpu {
namespace {

segment segment_in(const dl_phdr_info& object, std::uintptr_t address) {
  segment found = segment::none;
  for (const ElfW(Phdr) & header : std::span(object.dlpi_phdr, object.dlpi_phnum)) {
    if (header.p_type == PT_TLS) {
      const auto start = reinterpret_cast<std::uintptr_t>(object.dlpi_tls_data);
      if (start != 0 && address - start < header.p_memsz) return segment::thread_local_storage;
    } else if (address - (object.dlpi_addr + header.p_vaddr) < header.p_memsz) {
      if (header.p_type == PT_GNU_RELRO) return segment::read_only;
      if (header.p_type == PT_LOAD) found = (header.p_flags & PF_W) != 0 ? segment::writable : segment::read_only;
    }
  }
  return found;
}

}  // namespace

segment segment_of(const void* address) {
  // The walk ends at the first result that is not zero, and returns it.
  const auto visit = [](dl_phdr_info* object, std::size_t, void* wanted) {
    return static_cast<int>(segment_in(*object, reinterpret_cast<std::uintptr_t>(wanted)));
  };
  return static_cast<segment>(dl_iterate_phdr(visit, const_cast<void*>(address)));
}

std::span<const std::byte> thread_local_storage_around(const void* variable) {
  const auto visit = [](dl_phdr_info* object, std::size_t, void* data) {
    auto& found = *static_cast<std::span<const std::byte>*>(data);
    for (const ElfW(Phdr) & header : std::span(object->dlpi_phdr, object->dlpi_phnum)) {
      if (header.p_type != PT_TLS || object->dlpi_tls_data == nullptr) continue;
      const std::span storage(static_cast<const std::byte*>(object->dlpi_tls_data), header.p_memsz);
      if (holds(storage, found.data())) found = storage;
    }
    return found.empty() ? 0 : 1;
  };
  std::span<const std::byte> found(static_cast<const std::byte*>(variable), std::size_t{0});
  dl_iterate_phdr(visit, &found);
  return found;
}

std::size_t thread_local_bytes() {
  const auto add = [](dl_phdr_info* object, std::size_t, void* sum) {
    for (const ElfW(Phdr) & header : std::span(object->dlpi_phdr, object->dlpi_phnum)) {
      if (header.p_type == PT_TLS) *static_cast<std::size_t*>(sum) += header.p_memsz;
    }
    return 0;
  };
  std::size_t bytes = 0;
  dl_iterate_phdr(add, &bytes);
  return bytes;
}

std::span<const std::byte> thread_stack() {
  thread_local const std::span<const std::byte> stack = [] {
    void* bottom = nullptr;
    std::size_t bytes = 0;
    if (pthread_attr_t attributes; pthread_getattr_np(pthread_self(), &attributes) == 0) {
      pthread_attr_getstack(&attributes, &bottom, &bytes);
      pthread_attr_destroy(&attributes);
    }
    return std::span(static_cast<const std::byte*>(bottom), bytes);
  }();
  return stack;
}

}  // namespace lockstep::detail::cpu
