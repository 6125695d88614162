#include "commands.hpp"

#include <iomanip>
#include <sstream>

#include <nlohmann/json.hpp>

#include "files.hpp"
#include "problem_file.hpp"
#include "timing.hpp"

namespace lockstep::program {
namespace {

using namespace std::chrono_literals;

/// Starts a row of a table with its first two columns.
std::ostream& row(std::ostream& table, std::string_view first, std::string_view second) {
  return table << std::left << std::setw(9) << first << std::setw(10) << second;
}

std::ostream& row(std::ostream& table, variant v) {
  return row(table, name(backend_of(v)), v == variant::cuda ? "-" : name(v));
}

std::optional<std::string> rejection(const problem& input, const stored_proof& proof) {
  try {
    input.verify(proof);
    return {};
  } catch (const error& failure) {
    if (failure.code() != errc::rejected) throw;
    return failure.what();
  }
}

}  // namespace

exit_status devices(const arguments& given) {
  const variant automatic = choose_variant({});
  std::ostringstream table;
  row(table, "backend", "ISA") << "status     device\n";
  for (const variant v : all_variants) {
    const availability& status = probe(v);
    row(table, v) << std::setw(11) << (status ? "available" : "missing") << status.description << '\n';
  }
  table << "\nauto takes " << name(backend_of(automatic));
  if (automatic != variant::cuda) table << " (" << name(automatic) << ")";
  write_standard_output(table.str() + "\n");
  choose_variant(given.backend);
  return done;
}

exit_status prove(const arguments& given) {
  const std::unique_ptr<problem> input = load_problem(given.problem);
  if (std::error_code ignored; given.output && std::filesystem::is_regular_file(given.problem, ignored) &&
                               std::filesystem::equivalent(given.problem, *given.output, ignored)) {
    throw error(errc::bad_input, *given.output + ": the proof would overwrite the problem");
  }
  const use_variant scope(choose_variant(given.backend));
  jagged::workspace memory;
  input->prove(memory);
  const stored_proof proof = input->last_proof();
  if (given.output) {
    write_file(*given.output, given.output->ends_with(".bin") ? to_binary(proof) : to_json(proof));
  } else {
    write_standard_output(to_json(proof));
  }
  return done;
}

exit_status verify(const arguments& given) {
  const std::unique_ptr<problem> input = load_problem(given.problem);
  const stored_proof proof = parse_proof(read_file(given.proof), given.proof, input->modulus());
  // The verifier runs on the host, and only checks that a backend asked for by name is there. A GPU whose driver
  // cannot reserve its address space, under a cap, is there.
  constexpr int out_of_memory = 2;
  if (given.backend != backend::cuda) {
    choose_variant(backend::cpu);
  } else if (probe(variant::cuda).problem != std::error_code(out_of_memory, cuda_category())) {
    choose_variant(backend::cuda);
  }
  if (const auto reason = rejection(*input, proof)) throw error(errc::rejected, given.proof + ": " + *reason);
  write_standard_output("accepted\n");
  return done;
}

exit_status compare(const arguments& given) {
  const std::unique_ptr<problem> input = load_problem(given.problem);
  choose_variant(given.backend);
  std::ostringstream table;
  row(table, "backend", "ISA") << "median ms   proof\n" << std::fixed << std::setprecision(3);
  std::optional<std::pair<variant, stored_proof>> first;
  bool all_good = true;
  for (const variant v : all_variants) {
    if (v == variant::cuda && given.backend == backend::cpu) continue;
    row(table, v) << std::setw(12);
    if (!probe(v)) {
      table << "-" << "skipped: " << probe(v).description << '\n';
      continue;
    }
    const use_variant scope(v);
    jagged::workspace memory;
    table << time_runs([&] { input->prove(memory); }, 50ms, 3).median();

    const stored_proof proof = input->last_proof();
    const auto difference = first ? first_difference(proof, first->second) : std::nullopt;
    const auto reason = first && !difference ? std::nullopt : rejection(*input, proof);
    if (!first || difference) table << (reason ? "rejected (" + *reason + ")" : "verified");
    if (first) table << (difference ? "; differs from " : "same as ") << name(first->first);
    table << (difference ? " at " + *difference : "") << '\n';
    all_good = all_good && !difference && !reason;
    if (!first) first.emplace(v, proof);
  }
  write_standard_output(table.str());
  return all_good ? done : rejected_or_different;
}

exit_status bench(const arguments& given) {
  const std::unique_ptr<problem> input = load_problem(given.problem);
  const variant chosen = choose_variant(given.backend);
  const use_variant scope(chosen);
  jagged::workspace memory;
  const timings times = time_runs([&] { input->prove(memory); }, 500ms, 11);
  input->verify(input->last_proof());

  const std::string& device = probe(chosen).description;
  std::ostringstream report;
  if (given.json) {
    report << nlohmann::ordered_json{
        {"median_ms", times.median()},         {"min_ms", times.quantile(0)},    {"p10_ms", times.quantile(0.1)},
        {"p90_ms", times.quantile(0.9)},       {"max_ms", times.quantile(1)},    {"runs", times.sorted.size()},
        {"backend", name(backend_of(chosen))}, {"variant", name(chosen)},        {"device", device},
        {"columns", input->columns()},         {"scratch_bytes", memory.bytes()}};
  } else {
    report << std::fixed << std::setprecision(3) << "median " << times.median() << " ms of " << times.sorted.size()
           << " runs (10% to 90%: " << times.quantile(0.1) << " to " << times.quantile(0.9) << " ms) on "
           << name(chosen) << ": " << device;
  }
  write_standard_output(report.str() + "\n");
  return done;
}

}  // namespace lockstep::program
