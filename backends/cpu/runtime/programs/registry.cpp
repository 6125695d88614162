#include "registry.hpp"

#include <algorithm>
#include <set>
#include <unordered_map>

#include "api/lasting.hpp"
#include "finisher.hpp"
#include "scheduler/watcher.hpp"
#include "streams/stream.hpp"

namespace lockstep::detail::cpu {
namespace {

struct target {
  const unit* source = nullptr;
  kernel_record* kernel = nullptr;
  std::optional<std::size_t> variable;
};

struct program_registry {
  std::mutex mutex;
  std::vector<const unit*> units;
  std::unordered_map<const void*, target> targets;
  std::map<const unit*, std::shared_ptr<program>> programs;
  std::set<program*> loaded;
};

program_registry& registered() { return lasting<program_registry>(); }

unit_image image_of(const unit* source) { return unit_image::from_bytes({source->image, source->image_bytes}); }

std::vector<const unit*> linked_with(const unit* source) {
  if (!image_of(source).manifest.empty()) return {source};
  std::vector<const unit*> all;
  std::ranges::copy_if(registered().units, std::back_inserter(all), [&](const unit* other) {
    return other->module == source->module && other->finished == source->finished && image_of(other).manifest.empty();
  });
  return all;
}

std::shared_ptr<program> make_program(const std::vector<const unit*>& sources) {
  const unit_image first = image_of(sources[0]);
  const bool relocatable = first.manifest.empty();
  for (const finished_program* each = sources[0]->finished; each != nullptr && each->digest != nullptr; ++each) {
    if (each->digest == (relocatable ? "" : first.digest)) return std::make_shared<program>(*each);
  }
  if (!relocatable) return std::make_shared<program>(first.to_bytes());
  std::vector<unit_image> images;
  std::ranges::transform(sources, std::back_inserter(images), image_of);
  return std::make_shared<program>(link_units(images));
}

// The address of each kernel's record is a handle too. Hold the mutex.

void add_handles(program& added) {
  for (std::size_t i = 0; i < added.contents().kernels.size(); ++i)
    registered().targets[&added.kernel(i)].kernel = &added.kernel(i);
}

void remove_handles(program& gone) {
  for (std::size_t i = 0; i < gone.contents().kernels.size(); ++i) registered().targets.erase(&gone.kernel(i));
}

void resolve(const unit* source) {
  program_registry& known = registered();
  const std::vector<const unit*> sources = linked_with(source);
  const std::shared_ptr<program> made = make_program(sources);
  add_handles(*made);
  const manifest& contents = made->contents();
  std::unordered_map<std::string_view, target> by_name;
  for (std::size_t i = 0; i < contents.kernels.size(); ++i) by_name[contents.kernels[i].name].kernel = &made->kernel(i);
  for (std::size_t i = 0; i < contents.symbols.size(); ++i) by_name[contents.symbols[i].name].variable = i;

  for (const unit* each : sources) {
    known.programs[each] = made;
    for (const auto& [address, name] : std::span(each->symbols, each->symbol_count)) {
      target found = by_name[name];
      if (found.variable && contents.symbols[*found.variable].kind == manifest::storage::managed)
        made->place_managed(*found.variable, address);
      found.source = each;
      if (target& entry = known.targets[address]; entry.source == each) entry = found;
    }
  }
}

/// Before the code that they run goes.
void wait_for_launches() {
  if (has_submitted() && device_status() != cudaErrorInitializationError) wait_for_all_devices();
}

/// The caller holds the mutex.
target find_target(const void* address) {
  program_registry& known = registered();
  const auto found = known.targets.find(address);
  if (found == known.targets.end()) return {};
  const target& entry = found->second;
  if (entry.kernel == nullptr && !known.programs.contains(entry.source)) resolve(entry.source);
  return entry;
}

}  // namespace

kernel_record* find_kernel(const void* handle) {
  const std::lock_guard lock(registered().mutex);
  kernel_record* const found = find_target(handle).kernel;
  if (found != nullptr) found->owner.require_card(found->facts.title);
  return found;
}

std::optional<std::span<std::byte>> find_variable(const void* twin) {
  const std::lock_guard lock(registered().mutex);
  const target found = find_target(twin);
  if (!found.variable) return {};
  program& owner = *registered().programs.at(found.source);
  const manifest::symbol& variable = owner.contents().symbols[*found.variable];
  owner.require_card(variable.title);
  return std::span(static_cast<std::byte*>(owner.symbols()[*found.variable]), variable.bytes);
}

std::shared_ptr<program> load_program(std::string image, std::string isa) {
  const auto unload = [](program* gone) {
    wait_for_launches();
    const std::unique_ptr<program> owned(gone);
    const std::lock_guard lock(registered().mutex);
    remove_handles(*gone);
    registered().loaded.erase(gone);
  };
  std::shared_ptr<program> made(new program(std::move(image), std::move(isa)), unload);
  const std::lock_guard lock(registered().mutex);
  add_handles(*made);
  registered().loaded.insert(made.get());
  return made;
}

bool has_units() {
  const std::lock_guard lock(registered().mutex);
  return !registered().units.empty();
}

void reset_programs() {
  const std::lock_guard lock(registered().mutex);
  for (const auto& [source, each] : registered().programs) each->reset();
  for (program* each : registered().loaded) each->reset();
}

// What the constructor and the destructor of each object call. Where units share a template's stub, the first one's
// kernel serves.

extern "C" void lockstep_add_unit(const unit* source) {
  if (watcher != nullptr) {
    watcher->add_code(image_of(source));
    watcher->add_stubs({source->symbols, source->symbol_count});
  }
  program_registry& known = registered();
  const std::lock_guard lock(known.mutex);
  known.units.push_back(source);
  for (const host_symbol& each : std::span(source->symbols, source->symbol_count))
    known.targets.try_emplace(each.address, target{source, nullptr, {}});
}

extern "C" void lockstep_remove_unit(const unit* source) {
  if (!is_exiting()) wait_for_launches();
  program_registry& known = registered();
  const std::lock_guard lock(known.mutex);
  std::erase(known.units, source);
  for (const host_symbol& each : std::span(source->symbols, source->symbol_count)) {
    if (const auto found = known.targets.find(each.address);
        found != known.targets.end() && found->second.source == source)
      known.targets.erase(found);
  }
  // At exit, other threads may still be running its kernels.
  auto& retired = lasting<std::vector<std::shared_ptr<program>>>();
  if (auto removed = known.programs.extract(source)) remove_handles(*retired.emplace_back(std::move(removed.mapped())));
}

}  // namespace lockstep::detail::cpu
