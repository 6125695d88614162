// A machine as a type, compiled at run time and table-driven, beside the backend's limits; and the time to compile.
#include <unistd.h>

#include <cstdio>
#include <filesystem>
#include <set>

#include <lockstep/lockstep.hpp>
#include <lockstep/rtc.hpp>

#include "machine_kernels.hpp"
#include "timing.hpp"

using namespace lockstep;

namespace {

constexpr machine::batch_layout layout{1'000'000, 30};

template <class Work>
double milliseconds(Work work) {
  return program::time_runs([&] { work(), synchronize(); }, std::chrono::milliseconds(600), 5).median();
}

/// Those that weigh the symbols, and one for each pair of states that a move connects.
std::size_t products_in_layer(const machine::table_machine& table) {
  std::set<std::pair<unsigned, unsigned>> pairs;
  for (unsigned symbol = 0; symbol < 1U << table.inputs(); ++symbol) {
    for (unsigned state = 0; state < table.states(); ++state) {
      if (table.next(symbol, state) != table.states()) pairs.emplace(state, table.next(symbol, state));
    }
  }
  return (1U << table.inputs()) - 2 + pairs.size();
}

template <class M>
void compare(const char* title, std::vector<std::string> inputs) {
  const machine::table_machine table = machine::table_of<M>(std::move(inputs));
  const auto start = std::chrono::steady_clock::now();
  const machine::compiled_machine<koala_bear> compiled(table);
  const std::chrono::duration<double> first = std::chrono::steady_clock::now() - start;
  const double hit = milliseconds([&] { machine::compiled_machine<koala_bear>{table}; });
  std::printf("%s: compiled in %.2f s, and loaded from the cache in %.2f ms\n", title, first.count(), hit);

  buffer<element> points(layout.count * M::inputs * layout.layers);
  buffer<element> values(layout.count);
  fill_with_noise(points);
  fill_with_noise(values);
  jagged::workspace memory;
  const std::span words(reinterpret_cast<const std::uint32_t*>(points.data()), 4 * points.size());
  const double reading = milliseconds([&] { jagged::detail::read_once(words, memory); });
  const double each_product = milliseconds([&] { multiply(values); }) / static_cast<double>(multiply(values));
  const double multiplying =
      each_product * static_cast<double>(layout.count * layout.layers * products_in_layer(table));
  std::printf("  limits: memory %.3f ms, multiplication %.3f ms (%.1f G/s)\n", reading, multiplying,
              1e-6 / each_product);

  std::vector<element> expected;
  const auto row = [&](const char* form, auto work) {
    values.zero();
    const double time = milliseconds(work);
    if (expected.empty()) expected = values.to_host();
    if (values.to_host() != expected) throw std::logic_error("the forms disagree");
    std::printf("  %-13s %9.3f ms, %3.0f%% of the limit\n", form, time, 100 * std::max(reading, multiplying) / time);
  };
  const rtc::kernel& kernel = compiled.kernel();
  row("as a type", [&] { evaluate_as_type<M>(points.data(), layout, values.data()); });
  row("compiled", [&] { launch(kernel, resident(kernel, layout.count), points.data(), layout, values.data()); });
  row("table-driven", [&] { machine::detail::evaluate_table(table, points.data(), layout, values.data(), {}); });
}

}  // namespace

int main() try {
  const auto cache = std::filesystem::temp_directory_path() / ("lockstep-bench-" + std::to_string(getpid()));
  setenv("LOCKSTEP_CACHE_DIR", cache.c_str(), 1);
  std::printf("%s: %s\n", name(current_variant()).data(), probe(current_variant()).description.c_str());
  compare<machine::less_than>("less than", {"x", "y"});
  compare<jagged::jagged_machine>("jagged", {"row", "index", "current", "next"});
  std::filesystem::remove_all(cache);
} catch (const std::exception& failure) {
  std::fprintf(stderr, "%s\n", failure.what());
  return 1;
}
