// Machines and points as JSON files. A refusal throws `errc::bad_input`, and names the file and the place in it.
#pragma once

#include <filesystem>
#include <variant>
#include <vector>

#include <lockstep/machine/table_machine.hpp>

namespace lockstep::machine {

table_machine read_machine(const std::filesystem::path& path);

template <class F>
struct point_list {
  batch_layout layout;
  std::vector<extension<F>> coordinates;
};

/// The file names its field.
std::variant<point_list<koala_bear>, point_list<baby_bear>> read_points(const std::filesystem::path& path,
                                                                        const table_machine& machine);

}  // namespace lockstep::machine
