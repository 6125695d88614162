#include "manifest.hpp"

#include <stdexcept>

#include "abi.hpp"
#include "record.hpp"

namespace lockstep::detail::cpu {
namespace {

// Each lists its members once, for reading and for writing.

void members(auto& visit, manifest::parameter& it) { visit(it.offset, it.bytes); }
void members(auto& visit, manifest::relocation& it) { visit(it.offset, it.symbol); }
void members(auto& visit, manifest& it) { visit(it.architecture, it.cubin, it.oldest_card, it.kernels, it.symbols); }

void members(auto& visit, manifest::kernel& it) {
  visit(it.name, it.title, it.parameters, it.argument_alignment, it.max_threads, it.static_shared_bytes);
}

void members(auto& visit, manifest::symbol& it) {
  visit(it.name, it.title, it.place, it.kind, it.bytes, it.alignment, it.first_value, it.relocations);
}

struct manifest_writer {
  void operator()(auto&... values) { (put(values), ...); }

  void put(std::size_t number) { support::append_word(bytes, number); }
  void put(manifest::storage kind) { put(static_cast<std::size_t>(kind)); }
  void put(const std::string& text) { bytes += support::packed({text}); }

  template <class T>
  void put(std::vector<T>& list) {
    put(list.size());
    for (T& each : list) members(*this, each);
  }

  std::string bytes;
};

struct manifest_reader {
  void operator()(auto&... values) { (get(values), ...); }

  std::string_view take(std::size_t count) {
    if (count > rest.size()) throw std::runtime_error("a manifest of device code is cut short");
    return std::exchange(rest, rest.substr(count)).substr(0, count);
  }

  std::size_t word() { return support::word_at(take(sizeof(std::size_t))); }
  void get(std::size_t& number) { number = word(); }
  void get(manifest::storage& kind) { kind = static_cast<manifest::storage>(word()); }
  void get(std::string& text) { text = take(word()); }

  template <class T>
  void get(std::vector<T>& list) {
    for (std::size_t left = word(); left != 0; --left) members(*this, list.emplace_back());
  }

  std::string_view rest;
};

}  // namespace

std::string manifest::to_bytes() const {
  manifest_writer writer;
  members(writer, const_cast<manifest&>(*this));
  return writer.bytes;
}

manifest manifest::from_bytes(std::string_view bytes) {
  manifest_reader reader{bytes};
  manifest read;
  members(reader, read);
  return read;
}

std::string unit_image::to_bytes() const {
  return support::packed({std::to_string(abi_version), std::string(digest), std::string(bin), std::string(manifest),
                          std::string(bitcode)});
}

unit_image unit_image::from_bytes(std::string_view bytes) {
  const std::vector<std::string_view> parts = support::unpacked(bytes);
  if (parts.size() != 5 || parts[0] != std::to_string(abi_version)) {
    throw std::runtime_error(
        "device code was built by another release of Lockstep: rebuild it, or set LOCKSTEP_PREFIX");
  }
  return {parts[1], parts[2], parts[3], parts[4]};
}

}  // namespace lockstep::detail::cpu
