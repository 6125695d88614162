// Times the assist on the current variant, beside what limits it. Usage: assist_bench FOLDER_OF_KNOWN_ANSWERS
#include <omp.h>

#include <cstdio>
#include <string>

#include <nlohmann/json.hpp>

#include <lockstep/lockstep.hpp>

#include "files.hpp"
#include "floors.hpp"
#include "problem_file.hpp"
#include "timing.hpp"

namespace {

using namespace lockstep;
using namespace std::chrono_literals;

double time_problem(const std::string& name, const std::string& text) {
  const auto input = program::parse_problem(text, name);
  jagged::workspace memory;
  const std::vector<program::timed_step> steps = input->steps(memory);
  const program::timings times = program::time_runs(steps.at(0).run, 500ms, 11);
  const double by_rounds = program::time_runs(steps.at(1).run, 200ms, 11).median();
  input->verify(input->last_proof());
  std::printf("%-18s %8zu %10.3f %8.3f %8.3f %12.1f %18.3f\n", name.c_str(), input->columns(), times.median(),
              times.quantile(0.1), times.quantile(0.9), static_cast<double>(memory.bytes()) / (1 << 20), by_rounds);
  return times.median();
}

/// Each column cut into ten, so that the area and the number of rounds stay the same.
std::string ten_times_the_columns(const std::string& text) {
  nlohmann::json problem = nlohmann::json::parse(text);
  std::vector<std::uint64_t> heights;
  for (const std::uint64_t height : problem["heights"]) {
    for (std::uint64_t part = 0; part < 10; ++part) heights.push_back((height + part) / 10);
  }
  problem["heights"] = heights;
  for (std::size_t k = 0; k < 4; ++k) problem["z_col"].push_back(problem["z_row"][k]);
  return problem.dump();
}

/// What the round-by-round method needs for core-shard.
constexpr std::size_t round_by_round_products = 172'000'000;

/// Independent products, so that throughput limits the loop and not latency. This file is not vectorised.
void scalar_products() {
  using element = extension<koala_bear>;
#pragma omp parallel
  {
    element values[16];
    for (std::uint32_t i = 0; i < 64; ++i) values[i / 4].c[i % 4] = koala_bear::from_canonical(i + 2);
    const std::size_t passes = round_by_round_products / 8 / static_cast<std::size_t>(omp_get_num_threads());
    for (std::size_t pass = 0; pass < passes; ++pass) {
      for (std::size_t i = 0; i < 8; ++i) values[i] = values[i] * values[8 + i];
      __asm__ volatile("" : : "r"(values) : "memory");
    }
  }
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 2) throw error(errc::bad_input, "usage: assist_bench FOLDER_OF_KNOWN_ANSWERS");
  const auto read = [&](const std::string& name) {
    return program::read_file(std::filesystem::path(argv[1]) / (name + ".problem.json"));
  };
  std::printf("%s: %s\n", name(current_variant()).data(), probe(current_variant()).description.c_str());
  std::printf("%-18s %8s %10s %8s %8s %12s %18s\n", "problem", "columns", "median ms", "10%", "90%", "scratch MiB",
              "own challenger ms");
  time_problem("recursion-shard", read("recursion-shard"));
  const double core_shard = time_problem("core-shard", read("core-shard"));
  time_problem("wide", read("wide"));
  time_problem("ten times wide", ten_times_the_columns(read("wide")));

  buffer<koala_bear> sponge(16);
  sponge.zero();
  const auto permutations = [&](unsigned count) {
    return program::time_runs([&] { permute_in_a_row(sponge, count); }, 100ms, 11).median();
  };
  std::printf("floor: a launch and a wait %.3f ms; with 120 permutations in a row %.3f ms\n", permutations(0),
              permutations(120));
  if (current_backend() == backend::cpu) {
    const double loop = program::time_runs(scalar_products, 0ms, 3).median();
    std::printf("172 million scalar products: %.1f ms, %.0f times core-shard\n", loop, loop / core_shard);
  }
  return 0;
} catch (const std::exception& failure) {
  std::fprintf(stderr, "%s\n", failure.what());
  return 1;
}
