// Which part of the loaded program an address lies in.
#pragma once

namespace lockstep::detail::cpu {

enum class segment { none, read_only, writable, thread_local_storage };

/// `thread_local_storage` means the calling thread's.
segment segment_of(const void* address);

}  // namespace lockstep::detail::cpu
