// SP1's known answers, and seeded random elements.
#pragma once

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <random>
#include <string>
#include <tuple>
#include <vector>

#include <nlohmann/json.hpp>

#include <lockstep/field/extension.hpp>

using fields = std::tuple<lockstep::koala_bear, lockstep::baby_bear>;

/// LOCKSTEP_TEST_DATA overrides the build's own path, for test programs that were copied to another machine.
inline std::filesystem::path data_folder() {
  const char* folder = std::getenv("LOCKSTEP_TEST_DATA");
  return folder != nullptr ? folder : LOCKSTEP_SOURCE_DATA;
}

template <class F>
nlohmann::json known_answers(const char* kind) {
  return nlohmann::json::parse(std::ifstream(data_folder() / kind / (std::string(F::parameters::name) + ".json")));
}

template <class F>
std::vector<F> base_elements(const nlohmann::json& list) {
  std::vector<F> elements;
  for (const auto& value : list) elements.push_back(F::from_canonical(value.get<std::uint32_t>()));
  return elements;
}

template <class F>
lockstep::extension<F> element(const nlohmann::json& parts) {
  const std::vector<F> c = base_elements<F>(parts);
  return {{c.at(0), c.at(1), c.at(2), c.at(3)}};
}

template <class F>
std::vector<lockstep::extension<F>> elements(const nlohmann::json& list) {
  std::vector<lockstep::extension<F>> result;
  for (const auto& parts : list) result.push_back(element<F>(parts));
  return result;
}

/// A case of the jagged machine: for each input in turn, its coordinates from layer 0 up.
template <class F>
std::vector<lockstep::extension<F>> jagged_point(const nlohmann::json& known) {
  const auto layers = static_cast<unsigned>(std::max(known["z_row"].size(), known["z_index"].size()) + 1);
  std::vector<lockstep::extension<F>> point;
  for (const char* key : {"z_row", "z_index", "prefix_sum", "next_prefix_sum"}) {
    const auto z = elements<F>(known[key]);
    for (unsigned layer = 0; layer < layers; ++layer)
      point.push_back(layer < z.size() ? z.rbegin()[layer] : lockstep::extension<F>{});
  }
  return point;
}

/// One in four is a Montgomery word at an edge of its range, where a reduction would overflow.
template <class F>
F random_base(std::mt19937_64& random) {
  constexpr std::uint32_t edges[]{0, 1, F::modulus - 1, F::modulus - 1, F::modulus - 2, F::one().montgomery()};
  return F::from_montgomery(random() % 4 == 0 ? edges[random() % 6]
                                              : static_cast<std::uint32_t>(random() % F::modulus));
}

template <class F>
std::vector<lockstep::extension<F>> random_elements(std::mt19937_64& random, std::size_t count) {
  std::vector<lockstep::extension<F>> result(count);
  for (auto& value : result) {
    for (F& part : value.c) part = random_base<F>(random);
  }
  return result;
}
