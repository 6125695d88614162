// Runs a case under each seed, shape, variant and thread order, and shrinks its first failure.
#include <omp.h>

#include <cstdio>
#include <set>
#include <thread>

#include <lockstep/runtime/thread_order.hpp>

#include "bodies.hpp"
#include "plan.hpp"
#include "recording.hpp"
#include "scalar.hpp"
#include "trial_state.hpp"

namespace lockstep::testing {
namespace detail {
namespace {

std::string extent_text(const extent& e) { return chars(e.x) + "x" + chars(e.y) + "x" + chars(e.z); }

std::string shape_text(const std::optional<launch_shape>& shape) {
  return shape ? ", grid " + extent_text(shape->grid) + ", block " + extent_text(shape->block) : "";
}

std::string setting_text(std::uint64_t seed, std::optional<std::size_t> size) {
  return "seed " + chars(seed) + (size ? ", size " + chars(*size) : "");
}

std::string side_text(const side& way) {
  const std::string order = way.order == 1 ? "threads reversed" : "thread order " + chars(way.order + 1);
  return std::string(name(way.variant)) + (way.order == 0 ? "" : " with " + order);
}

class comparison {
 public:
  comparison(std::string_view case_name, const case_body& body, const options& how)
      : body_(body), how_(how), plan_(make_plan(how, body.gpu_only)), shapes_(how.shapes.begin(), how.shapes.end()) {
    if (shapes_.empty()) shapes_.emplace_back();
    if (plan_.record) {
      const auto first = std::ranges::find(plan_.sides, *plan_.record, [](side s) { return backend_of(s.variant); });
      file_ = {std::string(case_name), how.revision, *plan_.record, probe(first->variant).description, {}};
    } else if (!plan_.recording.empty()) {
      file_ = read_recording(plan_.recording);
      if (file_.case_name != case_name) {
        throw std::runtime_error(stale("it is of the case \"" + file_.case_name + "\""));
      }
      if (file_.revision != how.revision) throw std::runtime_error(stale("it is of revision " + chars(file_.revision)));
    }
  }

  /// The text continues the case's name.
  report run() {
    for (std::uint64_t k = 0; k < plan_.seeds; ++k) {
      const std::uint64_t seed = plan_.first_seed + k;
      if (const std::optional<failure> found = attempt(seed, how_.size, !plan_.recording.empty())) {
        return explain(seed, *found);
      }
    }
    if (!has_values_) return verdict(outcome::skipped, "skipped: the case has no output to compare\n");

    std::string names = own_code_.empty() ? "the one compilation of the case" : "";
    for (const variant v : own_code_) names.append(names.empty() ? "" : ", ").append(name(v));
    std::string notes = plan_.absent;
    if (plan_.record) {
      write_recording(plan_.recording, file_);
      notes += "  recorded " + file_.device + " in " + plan_.recording + "\n";
    }
    if (own_code_.size() < 2 && !replayed_) {
      return verdict(outcome::skipped,
                     "skipped: there is nothing to compare with, as all that ran is " + names + "\n" + notes);
    }
    if (replayed_) names += " and the recording (" + file_.device + ")";
    return verdict(outcome::passed, "passed: " + names + " agree in " + chars(runs_) + " runs\n" + notes);
  }

 private:
  [[nodiscard]] report verdict(outcome result, std::string text) const {
    return {result, std::move(text), plan_.first_seed, how_.size, {}};
  }

  [[nodiscard]] std::string stale(const std::string& reason) const {
    return "the recording " + plan_.recording + " is stale: " + reason + ". Record it again, with LOCKSTEP_RECORD=cuda";
  }

  /// The CPU's shared memory belongs to a host thread. In this one it holds what the last run stored for the same
  /// inputs, which is just what a read that comes too early should have waited for. So other orders get a new thread.
  std::optional<failure> run_side(const side& way, trial_state& state) {
    if (way.order == 0) return run_here(way, state);
    std::optional<failure> found;
    std::thread([&, workers = omp_get_max_threads()] {
      omp_set_num_threads(workers);
      found = run_here(way, state);
    }).join();
    return found;
  }

  std::optional<failure> run_here(const side& way, trial_state& state) {
    using order = lockstep::detail::thread_order;
    const std::string& source = state.taken.source = side_text(way) + shape_text(state.shape);
    ++runs_;
    try {
      const use_variant variant_scope(way.variant);
      const lockstep::detail::thread_order_scope order_scope(
          way.order == 0 ? order::forward : (way.order == 1 ? order::reversed : order::shuffled),
          digest(setting_text(state.seed, way.order)));
      lockstep::detail::api_of(backend_of(way.variant)).take_last_error();  // An earlier one is not this case's.
      trial run(state);
      if (run_body(body_, run)) own_code_.insert(way.variant);
      const std::string damage = finish(state);
      if (!damage.empty()) return failure{failure::cause::memory, "  on " + source + "\n" + damage};
    } catch (const std::exception& thrown) {
      return failure{failure::cause::exception, "  on " + source + ": " + thrown.what() + "\n"};
    } catch (...) {
      return failure{failure::cause::exception, "  on " + source + ": the case threw an exception\n"};
    }
    for (const auto& output : state.taken.outputs) has_values_ = has_values_ || output.second.count != 0;
    return {};
  }

  std::optional<failure> record_or_replay(const side& way, const trial_state& state) {
    const std::string key =
        setting_text(state.seed, state.size) + (how_.depends_on_shape ? shape_text(state.shape) : "");
    if (plan_.record && !file_.runs.contains(key) && backend_of(way.variant) == plan_.record) {
      file_.runs[key] = abridged(state.taken, room_);
      file_.runs[key].source = state.taken.source;
    }
    const auto recorded = file_.runs.find(key);
    if (recorded == file_.runs.end()) {
      // The environment may add seeds to the case's own.
      if (plan_.record || state.seed - how_.seed >= how_.seeds) return {};
      return failure{failure::cause::recording, "  " + stale("it has no run with " + key) + "\n"};
    }
    if (const std::string reason = mismatch(recorded->second, state.taken); !reason.empty()) {
      return failure{failure::cause::recording, "  " + stale(reason) + "\n"};
    }
    std::optional<failure> found = differences(recorded->second, state.taken);
    if (found && !plan_.record) {
      found->why = failure::cause::recording;
      found->text += "  If the change is meant, " + plan_.recording + " is stale: record it again.\n";
    }
    replayed_ = !plan_.record;
    return found;
  }

  /// A failure among the live runs comes before one against the recording, because it can be shrunk.
  std::optional<failure> attempt(std::uint64_t seed, std::optional<std::size_t> size, bool with_recording) {
    std::optional<failure> against_recording;
    std::optional<snapshot> first;
    for (const std::optional<launch_shape>& shape : shapes_) {
      if (how_.depends_on_shape) first.reset();
      for (const side& way : plan_.sides) {
        trial_state state{seed, size, shape, first ? later_fill : first_fill};
        std::optional<failure> found = run_side(way, state);
        if (!found && first) found = against_first(*first, state.taken, &way == plan_.sides.data());
        if (found) return found;
        if (with_recording && !against_recording) against_recording = record_or_replay(way, state);
        if (!first) first = std::move(state.taken);
      }
    }
    return against_recording;
  }

  static std::optional<failure> against_first(const snapshot& first, const snapshot& live, bool only_shape_differs) {
    const std::string reason = mismatch(first, live);
    std::optional<failure> found =
        reason.empty()
            ? differences(first, live)
            : failure{failure::cause::values, "  " + first.source + " against " + live.source + ": " + reason + "\n"};
    if (found && only_shape_differs) found->text += "  If the shape is meant to matter, set depends_on_shape.\n";
    return found;
  }

  /// Lowers `size` to one that fails in the same way, and whose next smaller one does not.
  void shrink(std::uint64_t seed, std::size_t& size, failure& found) {
    const std::size_t step = how_.size_step;
    std::size_t passing = 0;  // Both in steps.
    std::size_t failing = size / step + (size % step != 0 ? 1 : 0);
    const auto try_steps = [&](std::size_t steps) {
      if (steps <= passing || steps >= failing) return;
      std::optional<failure> again = attempt(seed, steps * step, false);
      if (!again || again->why != found.why) {
        passing = steps;
        return;
      }
      failing = steps;
      size = steps * step;
      found = std::move(*again);
    };
    // Faults gather at multiples of a warp or a block, and beside them.
    for (std::size_t power = 1; power != 0 && power <= failing; power *= 2) {
      for (const std::size_t steps : {power - 1, power, power + 1}) try_steps(steps);
    }
    while (passing + 1 < failing) try_steps(passing + (failing - passing) / 2);
  }

  report explain(std::uint64_t seed, failure found) {
    std::string text = "FAILED with " + setting_text(seed, how_.size) + "\n" + found.text;
    std::optional<std::size_t> size = how_.size;
    if (size && (found.why == failure::cause::values || found.why == failure::cause::memory)) {
      shrink(seed, *size, found);
      if (size != how_.size) text += "  Shrunk to size " + chars(*size) + ":\n" + found.text;
    }
    text += "  LOCKSTEP_TEST_SEED=" + chars(seed) + " repeats this.\n";
    if (plan_.record) text += "  Nothing was recorded.\n";
    return {outcome::failed, text, seed, size, std::move(found.differences)};
  }

  const case_body& body_;
  const options& how_;
  plan plan_;
  std::vector<std::optional<launch_shape>> shapes_;
  recording file_;
  std::size_t room_ = how_.recorded_bytes;
  std::set<variant> own_code_;  ///< The variants that ran a compilation of their own.
  std::size_t runs_ = 0;
  bool has_values_ = false;
  bool replayed_ = false;
};

}  // namespace

report compare(std::string_view name, const case_body& body, const options& how) {
  report found{outcome::failed, "", how.seed, how.size, {}};
  try {
    check_name(name);
    found = comparison(name, body, how).run();
  } catch (const std::exception& thrown) {
    found.text = "FAILED: " + std::string(thrown.what()) + "\n";
  }
  found.text.insert(0, std::string(name) + ": ");
  return found;
}

}  // namespace detail

int conclude(const std::vector<report>& reports) {
  int status = reports.empty() ? 77 : 0;
  for (const report& one : reports) {
    std::fputs(one.text.c_str(), stdout);
    if (one.outcome == outcome::failed) status = 1;
    if (one.outcome == outcome::skipped && status == 0) status = 77;
  }
  std::fflush(stdout);
  return status;
}

}  // namespace lockstep::testing
