#include "segments.hpp"

#include <link.h>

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

}  // namespace lockstep::detail::cpu
