// Times the reduction on the current variant, beside reading its data. Usage: reduction_bench FOLDER_OF_KNOWN_ANSWERS
#include <cstdio>
#include <numeric>
#include <string>

#include <nlohmann/json.hpp>

#include <lockstep/lockstep.hpp>

#include "files.hpp"
#include "problem_file.hpp"
#include "timing.hpp"

namespace {

using namespace lockstep;
using namespace std::chrono_literals;
using heights = std::vector<std::uint64_t>;

void time_problem(const std::string& name, const nlohmann::json& problem) {
  const auto input = program::parse_problem(problem.dump(), name);
  jagged::workspace memory;
  std::vector<double> medians;
  std::size_t scratch = 0;
  for (const program::timed_step& step : input->steps(memory)) {
    medians.push_back(program::time_runs(step.run, 150ms, 11).median());
    if (scratch == 0) scratch = memory.bytes();
  }
  const heights columns = problem["heights"];
  const auto bytes = static_cast<double>(4 * std::reduce(columns.begin(), columns.end()));
  std::printf("%-18s %8.0f %12.3f %10.3f %8.3f %12.2f %9.1f%% %18.3f\n", name.c_str(), bytes / (1 << 20), medians.at(0),
              medians.at(1), medians.at(2), medians[0] / (2 * medians[2]), 100 * static_cast<double>(scratch) / bytes,
              medians.at(3));
  std::fflush(stdout);
}

/// The same problem over other columns, whose claims the prover finds.
nlohmann::json with_heights(nlohmann::json problem, const heights& columns) {
  for (const char* key : {"padding_columns", "column_claims"}) problem.erase(key);
  problem["heights"] = columns;
  problem["z_row"].push_back(problem["z_row"][0]);  // Room for taller columns.
  return problem;
}

/// Each column that is not empty takes a row from the next, or gives it one.
heights made_odd(heights columns) {
  std::uint64_t owed = 0;
  for (std::uint64_t& height : columns) {
    if (height < 2) continue;
    height += owed;
    owed = 1 - height % 2;
    height -= owed;
  }
  columns.back() += owed;
  return columns;
}

heights scaled(heights columns, std::uint64_t area) {
  const std::uint64_t before = std::reduce(columns.begin(), columns.end());
  for (std::uint64_t& height : columns) height = height * area / before;
  columns.back() += area - std::reduce(columns.begin(), columns.end());
  return columns;
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 2) throw error(errc::bad_input, "usage: reduction_bench FOLDER_OF_KNOWN_ANSWERS");
  const auto read = [&](const std::string& name) {
    return nlohmann::json::parse(program::read_file(std::filesystem::path(argv[1]) / (name + ".problem.json")));
  };
  std::printf("%s: %s\n", name(current_variant()).data(), probe(current_variant()).description.c_str());
  std::printf("%-18s %8s %12s %10s %8s %12s %10s %18s\n", "problem", "data MiB", "reduction ms", "assist ms", "read ms",
              "/ two reads", "scratch", "own challenger ms");
  const nlohmann::json core = read("core-shard");
  time_problem("recursion-shard", read("recursion-shard"));
  time_problem("core-shard", core);
  time_problem("odd heights", with_heights(core, made_odd(core["heights"])));
  for (const unsigned bits : {26, 27, 28, 29}) {
    time_problem("area 2^" + std::to_string(bits), with_heights(core, scaled(core["heights"], 1U << bits)));
  }
  for (const unsigned rows : {17, 63, 201, 1001}) {
    time_problem(std::to_string(rows) + " rows", with_heights(core, heights((1 << 24) / rows, rows)));
  }
  return 0;
} catch (const std::exception& failure) {
  std::fprintf(stderr, "%s\n", failure.what());
  return 1;
}
