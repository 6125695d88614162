// The file that holds a GPU's outputs. docs/testing.md gives the format.
#pragma once

#include <lockstep/runtime/backend.hpp>

#include "snapshot.hpp"

namespace lockstep::testing::detail {

struct recording {
  std::string case_name;
  unsigned revision = 0;
  backend made_on = backend::cuda;
  std::string device;
  std::map<std::string, snapshot> runs;  ///< By their seed, size and, where it matters, shape.
};

/// `live` as a recording keeps it. `room` is how many bytes of values may still be kept whole, and goes down.
snapshot abridged(const snapshot& live, std::size_t& room);

/// Throws `errc::bad_input` if the file is missing, damaged or of a later version.
recording read_recording(const std::string& path);

/// Replaces the file in one step, or throws and leaves it as it was. Never replaces another kind of file, another
/// case's recording, or a GPU's with the CPU's.
void write_recording(const std::string& path, const recording& made);

}  // namespace lockstep::testing::detail
