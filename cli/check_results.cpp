#include "check_results.hpp"

#include <algorithm>
#include <fstream>
#include <map>
#include <set>
#include <sstream>

#include <nlohmann/json.hpp>

#include <lockstep/version.hpp>

#include "system.hpp"

namespace lockstep::program {
namespace {

namespace fs = std::filesystem;
using json = nlohmann::ordered_json;

/// The fields of each file with that ending.
std::vector<std::vector<std::string>> fields_in(const fs::path& folder, const char* ending) {
  std::vector<std::vector<std::string>> files;
  for (const fs::path& path : fs::directory_iterator(folder)) {
    if (path.extension() != ending) continue;
    std::ifstream file(path);
    files.emplace_back();
    for (std::string field; std::getline(file, field, '\0');) files.back().push_back(field);
  }
  return files;
}

/// Relative to the working folder, if it lies in that: tools then match it with a repository's file.
fs::path shortened(const fs::path& path) {
  const fs::path relative = path.lexically_relative(fs::current_path());
  return relative.empty() || *relative.begin() == ".." ? path : relative;
}

std::string uri_of(const fs::path& path) {
  std::ostringstream uri;
  uri << (path.is_absolute() ? "file://" : "") << std::hex << std::uppercase;
  for (const unsigned char each : path.string()) {
    const bool is_plain =
        std::isalnum(each) != 0 || std::string_view("/-._~").find(static_cast<char>(each)) != std::string::npos;
    is_plain ? uri << each : uri << '%' << each / 16 << each % 16;
  }
  return uri.str();
}

json locations_of(const std::string& place) {
  if (place.empty()) return json::array();
  const std::size_t colon = place.rfind(':');
  const std::string line = colon != std::string::npos ? place.substr(colon + 1) : "";
  json location;
  if (line.empty() || line.find_first_not_of("0123456789") != std::string::npos) {
    location["logicalLocations"][0]["fullyQualifiedName"] = place;
  } else {
    location["physicalLocation"]["artifactLocation"]["uri"] = uri_of(shortened(place.substr(0, colon)));
    location["physicalLocation"]["region"]["startLine"] = std::stoi(line);
  }
  return json::array({location});
}

std::string as_attribute(std::string text) {
  for (const auto& [plain, entity] : {std::pair("&", "&amp;"), {"<", "&lt;"}, {"\"", "&quot;"}})
    support::replace_all(text, plain, entity);
  return '"' + text + '"';
}

struct fraction {
  std::size_t reached = 0;
  std::size_t all = 0;

  void count(bool is_reached) { reached += is_reached ? 1 : 0, ++all; }
  void add(fraction other) { reached += other.reached, all += other.all; }
  [[nodiscard]] double rate() const { return all == 0 ? 1 : static_cast<double>(reached) / static_cast<double>(all); }
};

std::string rates_of(fraction lines, fraction branches) {
  return "line-rate=\"" + std::to_string(lines.rate()) + "\" branch-rate=\"" + std::to_string(branches.rate()) +
         "\" complexity=\"0\"";
}

/// By column and arm.
using line_counts = std::map<std::pair<unsigned, unsigned>, std::uint64_t>;

/// A line has run as often as its busiest part.
void write_line(std::ostream& out, unsigned number, const line_counts& counts, fraction& lines, fraction& branches) {
  std::uint64_t hits = 0;
  fraction arms;
  for (const auto& [point, count] : counts)
    point.second == 0 ? void(hits = std::max(hits, count)) : arms.count(count != 0);
  lines.count(hits != 0);
  branches.add(arms);
  out << "<line number=\"" << number << "\" hits=\"" << hits << "\" branch=\"" << (arms.all != 0 ? "true" : "false");
  if (arms.all != 0)
    out << "\" condition-coverage=\"" << 100 * arms.reached / arms.all << "% (" << arms.reached << '/' << arms.all
        << ')';
  out << "\"/>\n";
}

}  // namespace

std::vector<check_result> read_results(const fs::path& folder) {
  std::map<std::array<std::string, 4>, check_result> distinct;
  for (const std::vector<std::string>& fields : fields_in(folder, ".reports")) {
    std::vector<check_result> own;
    for (std::size_t i = 0; i + 5 <= fields.size(); i += 5) {
      if (fields[i] == "taken") std::erase_if(own, [](const check_result& each) { return each.level == "error"; });
      if (fields[i] != "taken") own.push_back({fields[i], fields[i + 1], fields[i + 2], fields[i + 3], fields[i + 4]});
    }
    // A process has folded its own repeats, so two of its reports with the same places are two faults.
    std::map<std::array<std::string, 3>, int> seen;
    for (const check_result& each : own) {
      const int number = seen[{each.place, each.other_place, each.word}]++;
      distinct.try_emplace({each.place, each.other_place, each.word, std::to_string(number)}, each);
    }
  }
  std::vector<check_result> results;
  results.reserve(distinct.size());
  for (const auto& [key, each] : distinct) results.push_back(each);
  return results;
}

std::string as_sarif(const std::vector<check_result>& results) {
  json run;
  json& driver = run["tool"]["driver"] = {{"name", "lockstep"}, {"version", version}, {"rules", json::array()}};
  std::set<std::string> rules;
  json found = json::array();
  for (const check_result& each : results) {
    std::string rule = each.word;
    std::ranges::replace(rule, ' ', '-');
    if (rules.insert(rule).second) driver["rules"].push_back({{"id", rule}});
    found.push_back({{"ruleId", rule},
                     {"level", each.level},
                     {"message", {{"text", each.text}}},
                     {"locations", locations_of(each.place)},
                     {"relatedLocations", locations_of(each.other_place)}});
  }
  run["results"] = found;
  return json{{"version", "2.1.0"}, {"runs", json::array({run})}}.dump(2, ' ', false, json::error_handler_t::replace) +
         '\n';
}

coverage_report read_coverage(const fs::path& folder) {
  std::map<std::string, std::map<unsigned, line_counts>> files;
  for (const bool has_count : {false, true}) {
    for (const std::vector<std::string>& points : fields_in(folder, has_count ? ".counts" : ".points")) {
      for (const std::string& each : points) {
        std::istringstream fields(has_count ? each : "0 " + each);
        std::uint64_t count = 0;
        std::array<unsigned, 3> point{};
        std::string file;
        if (std::getline((fields >> count >> point[0] >> point[1] >> point[2]).ignore(), file, '\0'))
          files[file][point[0]][{point[1], point[2]}] += count;
      }
    }
  }
  std::ostringstream classes;
  fraction all_lines;
  fraction all_branches;
  for (const auto& [file, counts] : files) {
    std::ostringstream body;
    fraction lines;
    fraction branches;
    for (const auto& [number, each] : counts) write_line(body, number, each, lines, branches);
    const std::string name = as_attribute(shortened(file));
    classes << "<class name=" << name << " filename=" << name << ' ' << rates_of(lines, branches)
            << ">\n<methods/>\n<lines>\n"
            << body.str() << "</lines>\n</class>\n";
    all_lines.add(lines);
    all_branches.add(branches);
  }
  const std::string rates = rates_of(all_lines, all_branches);
  std::ostringstream whole;
  whole << "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<coverage " << rates << " lines-covered=\"" << all_lines.reached
        << "\" lines-valid=\"" << all_lines.all << "\" branches-covered=\"" << all_branches.reached
        << "\" branches-valid=\"" << all_branches.all << "\" version=\"lockstep " << version << "\" timestamp=\""
        << std::time(nullptr) << "\">\n<sources><source>";
  const std::string root = as_attribute(fs::current_path());
  whole << root.substr(1, root.size() - 2) << "</source></sources>\n<packages>\n<package name=\"kernels\" " << rates
        << ">\n<classes>\n"
        << classes.str() << "</classes>\n</package>\n</packages>\n</coverage>\n";
  std::ostringstream summary;
  summary << all_lines.reached << " of " << all_lines.all << " lines, and " << all_branches.reached << " of "
          << all_branches.all << " ways of branches";
  return {whole.str(), summary.str()};
}

}  // namespace lockstep::program
