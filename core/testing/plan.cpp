#include "plan.hpp"

#include <charconv>
#include <cstdlib>

#include <lockstep/runtime/error.hpp>

namespace lockstep::testing::detail {
namespace {

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

std::uint64_t number_in(const char* name, std::uint64_t otherwise) {
  const std::string text = variable(name);
  if (text.empty()) return otherwise;
  std::uint64_t value = 0;
  const auto [end, problem] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (problem == std::errc{} && end == text.data() + text.size()) return value;
  throw error(errc::bad_input, std::string(name) + " is '" + text + "': expected a number below 2^64");
}

std::optional<backend> backend_to_record() {
  const std::string text = variable("LOCKSTEP_RECORD");
  if (text.empty() || text == "0") return {};
  if (text == "cuda" || text == "1") return backend::cuda;
  if (text == "cpu") return backend::cpu;
  throw error(errc::bad_input, "LOCKSTEP_RECORD is '" + text + "': expected cuda or cpu");
}

void choose_sides(const options& how, plan& made) {
  const std::optional<backend> wanted = backend_from_environment();
  if (wanted == backend::cuda) choose_variant(wanted);  // Throws if there is no GPU.
  const variant best_cpu = choose_variant(backend::cpu);
  const std::string isa = variable("LOCKSTEP_CPU_ISA");
  for (const variant v : all_variants) {
    std::string reason;
    if (v == variant::cuda && wanted == backend::cpu) {
      reason = "LOCKSTEP_BACKEND is cpu";
    } else if (v != variant::cuda && v != best_cpu && isa == name(best_cpu)) {
      reason = "LOCKSTEP_CPU_ISA is " + isa;
    } else if (!probe(v)) {
      reason = probe(v).description;
    }
    if (reason.empty()) {
      for (unsigned order = 0; order < (v == best_cpu ? how.thread_orders : 1); ++order) {
        made.sides.push_back({v, order});
      }
    } else if (v == variant::cuda && made.record == backend::cuda) {
      throw error(errc::unavailable, "nothing was recorded: that needs a GPU, but " + reason, backend::cuda);
    } else {
      made.absent += "  without " + std::string(name(v)) + ": " + reason + "\n";
    }
  }
}

}  // namespace

plan make_plan(const options& how, bool gpu_only) {
  plan made;
  made.first_seed = number_in("LOCKSTEP_TEST_SEED", how.seed);
  made.seeds = number_in("LOCKSTEP_TEST_SEEDS", variable("LOCKSTEP_TEST_SEED").empty() ? how.seeds : 1);
  if (made.seeds == 0 || how.size_step == 0 || how.thread_orders == 0 || how.thread_orders > 1000000) {
    throw error(errc::bad_input, "seeds and size_step must be at least 1, and thread_orders from 1 to a million");
  }
  if (!how.recording.empty()) {
    const std::string folder = variable("LOCKSTEP_RECORDINGS");
    made.recording = folder.empty() || how.recording.starts_with('/') ? how.recording : folder + "/" + how.recording;
    made.record = backend_to_record();
  }
  if (made.record && (made.first_seed != how.seed || made.seeds != how.seeds)) {
    throw error(errc::bad_input,
                "a recording holds the case's own seeds: unset LOCKSTEP_TEST_SEED and LOCKSTEP_TEST_SEEDS");
  }
  if (!gpu_only) {
    choose_sides(how, made);
  } else if (backend_from_environment() == backend::cpu || made.record == backend::cpu) {
    throw error(errc::unavailable, "only nvcc compiled this case, so it cannot run on the CPU", backend::cpu);
  } else {
    made.sides = {{choose_variant(backend::cuda), 0}};
  }
  // What fresh memory holds changes from the first run to the second, which is how a missing write shows.
  if (made.sides.size() == 1) made.sides.push_back(made.sides.front());
  return made;
}

}  // namespace lockstep::testing::detail
