// What checked processes leave in their folder (backends/cpu/checker/results.hpp), and the formats that tools read.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace lockstep::program {

struct check_result {
  std::string level;  ///< `error` or `warning`.
  std::string word;
  std::string place;
  std::string other_place;
  std::string text;
};

/// Each fault once, however many processes had it.
std::vector<check_result> read_results(const std::filesystem::path& folder);

/// SARIF 2.1.0.
std::string as_sarif(const std::vector<check_result>& results);

struct coverage_report {
  std::string cobertura;
  std::string summary;
};

coverage_report read_coverage(const std::filesystem::path& folder);

}  // namespace lockstep::program
