#include "commands.hpp"

#include <iomanip>
#include <span>
#include <sstream>

#include <nlohmann/json.hpp>

#include <lockstep/machine/files.hpp>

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

std::optional<std::string> rejection(problem& input, const stored_proof& proof) {
  try {
    input.verify(proof);
    return {};
  } catch (const error& failure) {
    if (failure.code() != errc::rejected) throw;
    return failure.what();
  }
}

void refuse_overwriting(const std::string& output, const std::filesystem::path& input, const char* what) {
  if (std::error_code ignored; is_regular_file(input, ignored) && equivalent(input, output, ignored)) {
    throw error(errc::bad_input, output + ": the proof would overwrite " + what);
  }
}

std::unique_ptr<problem> load(const arguments& given) {
  if (!given.of_machine) return load_problem(given.problem);
  const machine::table_machine table = machine::read_machine(given.machine);
  return parse_machine_sum(table, read_file(given.problem), given.problem);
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
  const std::unique_ptr<problem> input = load(given);
  const bool binary = given.output && given.output->ends_with(".bin");
  if (given.output) {
    refuse_overwriting(*given.output, given.problem, "the problem");
    refuse_overwriting(*given.output, given.machine, "the machine");
    if (const auto data = input->data_file()) refuse_overwriting(*given.output, *data, "the data");
    if (binary && input->kind().with_reduction)
      throw error(errc::bad_input, *given.output + ": a reduction's proof is JSON only");
  }
  const use_variant scope(choose_variant(given.backend));
  jagged::workspace memory;
  input->prove(memory);
  const stored_proof proof = input->last_proof();
  if (given.output) {
    write_file(*given.output, binary ? to_binary(proof.assist) : to_json(proof));
  } else {
    write_standard_output(to_json(proof));
  }
  return done;
}

exit_status verify(const arguments& given) {
  const std::unique_ptr<problem> input = load(given);
  const stored_proof proof = parse_proof(read_file(given.proof), given.proof, input->kind());
  // The verifier runs on the host, and only checks that a backend asked for by name is there. A GPU whose driver
  // cannot reserve its address space, under a cap, is there.
  constexpr int out_of_memory = 2;
  if (given.backend != backend::cuda) {
    choose_variant(backend::cpu);
  } else if (probe(variant::cuda).problem != std::error_code(out_of_memory, cuda_category())) {
    choose_variant(backend::cuda);
  }
  try {
    if (given.sumchecks_only) input->check_sumchecks(proof);
    write_standard_output(given.sumchecks_only ? "the sumchecks hold, but no claim was confirmed\n"
                                               : "accepted" + input->verify(proof) + "\n");
  } catch (const error& failure) {
    if (failure.code() != errc::rejected) throw;
    throw error(errc::rejected, given.proof + ": " + failure.what());
  }
  return done;
}

exit_status compare(const arguments& given) {
  const std::unique_ptr<problem> input = load(given);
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
  const std::unique_ptr<problem> input = load(given);
  const variant chosen = choose_variant(given.backend);
  const use_variant scope(chosen);
  jagged::workspace memory;
  const std::vector<timed_step> steps = input->steps(memory);
  const timings times = time_runs(steps[0].run, 500ms, 11);

  const std::string& device = probe(chosen).description;
  nlohmann::ordered_json figures{
      {"median_ms", times.median()},         {"min_ms", times.quantile(0)},    {"p10_ms", times.quantile(0.1)},
      {"p90_ms", times.quantile(0.9)},       {"max_ms", times.quantile(1)},    {"runs", times.sorted.size()},
      {"backend", name(backend_of(chosen))}, {"variant", name(chosen)},        {"device", device},
      {"columns", input->columns()},         {"scratch_bytes", memory.bytes()}};
  std::ostringstream report;
  report << std::fixed << std::setprecision(3) << steps[0].name << ": median " << times.median() << " ms of "
         << times.sorted.size() << " runs (10% to 90%: " << times.quantile(0.1) << " to " << times.quantile(0.9)
         << " ms) on " << name(chosen) << ": " << device
         << "\nscratch memory: " << static_cast<double>(memory.bytes()) / (1 << 20) << " MiB";
  for (const timed_step& step : std::span(steps).subspan(1)) {
    const double median = time_runs(step.run, 200ms, 11).median();
    figures[step.name + std::string("_ms")] = median;
    report << '\n' << step.name << ": median " << median << " ms";
  }
  input->verify(input->last_proof());
  write_standard_output((given.json ? figures.dump() : report.str()) + "\n");
  return done;
}

}  // namespace lockstep::program
