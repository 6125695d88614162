// A reduction problem's data, from its seed or its file. It is read piece by piece, and never held here.
#pragma once

#include <filesystem>
#include <fstream>
#include <functional>
#include <optional>
#include <span>

#include <lockstep/jagged/layout.hpp>

#include "json_input.hpp"

namespace lockstep::program {

/// Every failure throws `errc::bad_input`.
template <class F>
class dense_source {
 public:
  /// The length of all pieces but the last.
  static constexpr std::size_t piece_length = std::size_t{1} << 18;

  /// `dense` is the problem's member, and `folder` is where a relative path starts. The layout is a valid one.
  /// A file of the wrong size is refused, but not yet one that cannot be opened.
  dense_source(const json_value& dense, const std::filesystem::path& folder, const jagged::column_layout& layout);

  [[nodiscard]] std::uint64_t area() const { return area_; }
  [[nodiscard]] const std::optional<std::filesystem::path>& file() const { return file_; }
  void require_data() const;

  /// Calls `take(offset from first, elements)` for the pieces of `count` elements from position `first`, in order.
  void read(std::uint64_t first, std::uint64_t count,
            const std::function<void(std::uint64_t, std::span<const F>)>& take);

 private:
  struct padding_column {
    std::size_t number;
    std::uint64_t start;
    std::uint64_t end;
  };

  void open(const std::filesystem::path& path, std::uint64_t bytes);
  void generate(std::uint64_t first, std::span<F> piece) const;
  void load(std::uint64_t first, std::span<F> piece);
  void apply_padding(std::uint64_t first, std::span<F> piece) const;
  [[noreturn]] void refuse(const std::string& cause) const;

  std::uint64_t area_ = 0;
  std::vector<padding_column> padding_;  ///< In rising order.
  std::uint64_t seed_ = 0;
  std::optional<std::filesystem::path> file_;
  std::optional<std::string> absence_;  ///< Why the file cannot be read.
  bool canonical_ = true;
  std::ifstream stream_;
};

}  // namespace lockstep::program
