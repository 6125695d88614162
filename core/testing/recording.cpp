#include "recording.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <iomanip>
#include <sstream>

#include <lockstep/runtime/error.hpp>

#include "scalar.hpp"

namespace lockstep::testing::detail {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view magic = "lockstep-recording ";
constexpr std::string_view first_line = "lockstep-recording 1\n";
constexpr std::size_t max_file_bytes = std::size_t{16} << 20;
constexpr std::size_t always_whole_bytes = 256;
constexpr std::size_t digest_parts = 32;

[[noreturn]] void refuse_file(const std::string& path, const std::string& problem) {
  throw error(errc::bad_input, "the recording " + path + " " + problem);
}

std::string checksum_line(std::string_view text) { return "checksum " + chars(digest(text), 16) + "\n"; }

std::string recording_text(const recording& made) {
  std::ostringstream out;
  out.imbue(std::locale::classic());
  out << first_line << "case " << std::quoted(made.case_name) << ' ' << made.revision << "\nbackend "
      << name(made.made_on) << ' ' << std::quoted(made.device) << '\n';
  for (const auto& [key, run] : made.runs) {
    out << "run " << std::quoted(key) << '\n';
    for (const auto& [name, value] : run.input_digests) {
      out << "input " << std::quoted(name) << ' ' << chars(value, 16) << '\n';
    }
    for (const auto& [name, output] : run.outputs) {
      out << "output " << std::quoted(name) << ' ' << output.type_name << ' ' << output.count << "\nvalues ";
      for (const unsigned char byte : output.bytes) out << (byte < 16 ? "0" : "") << chars(byte, 16);
      if (!output.digests.empty()) out << "\ndigests";
      for (const std::uint64_t value : output.digests) out << ' ' << chars(value, 16);
      out << '\n';
    }
  }
  // An empty output would leave a space at the end of its line, which the checksum does not cover.
  std::string text = std::move(out).str();
  for (std::size_t at = 0; (at = text.find(" \n", at)) != std::string::npos;) text.erase(at, 1);
  return text + checksum_line(text);
}

/// The file's lines, less what editors and version control add: a byte-order mark, blank lines, white space at ends.
std::string plain_text(const std::string& path) {
  std::error_code problem;
  const std::uintmax_t size = fs::file_size(path, problem);
  if (problem == std::errc::no_such_file_or_directory) {
    refuse_file(path, "is missing: make it on a GPU, with LOCKSTEP_RECORD=cuda");
  }
  if (problem) refuse_file(path, "cannot be read: " + problem.message());
  if (size > 2 * max_file_bytes) refuse_file(path, "is damaged: it is larger than any recording");
  std::ifstream file(path, std::ios::binary);
  if (!file) refuse_file(path, "cannot be read: " + std::generic_category().message(errno));
  std::string text;
  for (std::string line; std::getline(file, line);) {
    if (text.empty() && line.starts_with("\xef\xbb\xbf")) line.erase(0, 3);
    line.erase(line.find_last_not_of(" \t\r") + 1);
    if (!line.empty()) text.append(line).push_back('\n');
  }
  return text;
}

bool read_hex(std::string_view digits, std::string& bytes) {
  for (; digits.size() >= 2; digits.remove_prefix(2)) {
    unsigned char byte = 0;
    if (std::from_chars(digits.data(), digits.data() + 2, byte, 16).ptr != digits.data() + 2) return false;
    bytes.push_back(static_cast<char>(byte));
  }
  return digits.empty();
}

/// Takes the lines between the first and the checksum, one at a time.
struct line_reader {
  recording found;
  snapshot* run = nullptr;
  output_values* output = nullptr;

  bool take(std::istream& line) {
    std::string word;
    std::string text;
    line >> word;
    if (word == "case") return !!(line >> std::quoted(found.case_name) >> found.revision);
    if (word == "backend" && line >> text >> std::quoted(found.device)) {
      found.made_on = text == "cpu" ? backend::cpu : backend::cuda;
      return text == name(found.made_on);
    }
    if (word == "run" && line >> std::quoted(text)) {
      run = &found.runs[text];
      output = nullptr;
      return true;
    }
    if (run == nullptr) return false;
    if (word == "input" && line >> std::quoted(text)) return !!(line >> std::hex >> run->input_digests[text]);
    if (word == "output" && line >> std::quoted(text)) {
      output = &run->outputs[text];
      return !!(line >> output->type_name >> output->count);
    }
    if (output == nullptr) return false;
    if (word == "values") return !(line >> text) || read_hex(text, output->bytes);
    if (word != "digests") return false;
    for (std::uint64_t value = 0; line >> std::hex >> value;) output->digests.push_back(value);
    return line.eof();
  }
};

void replace_file(const fs::path& target, std::string_view text) {
  fs::create_directories(target.parent_path());
  const fs::path temporary = target.parent_path() / (".lockstep-" + chars(gettid()));
  const int file = open(temporary.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, 0666);
  if (file < 0) throw std::system_error(errno, std::generic_category());
  errno = ENOSPC;  // What a short write means.
  const bool done = write(file, text.data(), text.size()) == std::ssize(text) && fsync(file) == 0 &&
                    std::rename(temporary.c_str(), target.c_str()) == 0;
  const int cause = errno;
  close(file);
  if (done) return;
  unlink(temporary.c_str());
  throw std::system_error(cause, std::generic_category());
}

std::optional<recording> intact_recording(const std::string& path) try {
  return read_recording(path);
} catch (const error&) {
  return {};
}

/// Throws unless the file is empty, a damaged recording, or one that `made` supersedes.
void check_replaceable(const std::string& path, const recording& made) {
  if (!fs::is_regular_file(path)) refuse_file(path, "is not a regular file");
  if (const std::optional<recording> old = intact_recording(path)) {
    if (old->case_name != made.case_name) {
      refuse_file(path, "belongs to the case \"" + old->case_name + "\": name another file, or delete this one");
    }
    if (old->made_on == backend::cuda && made.made_on == backend::cpu) {
      refuse_file(path, "is a GPU's, which the CPU's does not replace");
    }
  } else if (const std::string text = plain_text(path); !text.empty() && !text.starts_with(first_line)) {
    refuse_file(path, "would replace a file that is no recording of this version: name another, or delete this one");
  }
}

}  // namespace

snapshot abridged(const snapshot& live, std::size_t& room) {
  snapshot kept = live;
  for (auto& entry : kept.outputs) {
    output_values& output = entry.second;
    // A digest cannot tell whether floats are close.
    if (output.bytes.size() > std::max(room, always_whole_bytes) && output.rule.by == float_rule::measure::exact) {
      output.digests = part_digests(output, digest_parts);
      output.bytes.resize(always_whole_bytes / output.type.size() * output.type.size());
      output.bytes.shrink_to_fit();
    }
    room -= std::min(room, output.bytes.size());
  }
  return kept;
}

recording read_recording(const std::string& path) {
  const std::string text = plain_text(path);
  std::istringstream lines(text);
  std::string line;
  if (!std::getline(lines, line) || !line.starts_with(magic)) refuse_file(path, "is damaged, or is not a recording");
  if (!text.starts_with(first_line)) {
    refuse_file(path, "is damaged or from a later Lockstep: it has version " + line.substr(magic.size(), 20) +
                          ", and this one reads version 1");
  }
  const std::size_t end = text.rfind('\n', text.size() - 2) + 1;
  if (text.substr(end) != checksum_line(std::string_view(text).substr(0, end))) {
    refuse_file(path, "is damaged: its checksum is wrong or missing. Restore it, or record it again");
  }
  line_reader reader;
  for (std::size_t number = 2; std::getline(lines, line) && lines.peek() != EOF; ++number) {
    std::istringstream words(line);
    words.imbue(std::locale::classic());
    if (!reader.take(words)) refuse_file(path, "is damaged at line " + chars(number));
  }
  for (auto& run : reader.found.runs) run.second.source = "the recording (" + reader.found.device + ")";
  return std::move(reader.found);
}

void write_recording(const std::string& path, const recording& made) {
  const std::string text = recording_text(made);
  if (text.size() > max_file_bytes) {
    refuse_file(path, "would be larger than 16 MiB: use fewer seeds, or fewer floats that are not compared exactly");
  }
  try {
    const fs::path target = fs::weakly_canonical(fs::absolute(path));
    if (fs::exists(target)) check_replaceable(path, made);
    replace_file(target, text);
  } catch (const std::system_error& problem) {
    refuse_file(path, "cannot be written: " + problem.code().message());
  }
}

}  // namespace lockstep::testing::detail
