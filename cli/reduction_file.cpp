// A reduction problem from a file.
#include <lockstep/jagged/reduction.hpp>
#include <lockstep/kernel/buffer.hpp>

#include "host_extension.hpp"
#include "problem_parts.hpp"

namespace lockstep::program {
namespace {

unsigned read_stacking(const json_value& layout) {
  return static_cast<unsigned>(layout.member("log_stacking_height").number(29, "above the limit of 29"));
}

jagged::column_layout read_tables(const json_value& root, std::size_t row_bits) {
  const json_value layout = root.member("layout");
  const auto rounds = layout.member("rounds").list([](const json_value& round) {
    return round.list([](const json_value& table) {
      const auto sizes = table.list([](const json_value& size) { return size.number(jagged::max_area, "too large"); });
      if (sizes.size() != 2) table.refuse("a table is [rows, columns]");
      return jagged::table_shape{sizes[0], sizes[1]};
    });
  });
  const unsigned stacking = read_stacking(layout);
  return in_file(root, [&] { return jagged::lay_out(rounds, stacking, row_bits); });
}

/// Beside `heights`, a `layout` is only a note: one that cannot be read is no error.
std::optional<unsigned> stacking_for_bench(const json_value& root) try {
  return read_stacking(root.member("layout"));
} catch (const error&) {
  return {};
}

template <class F>
jagged::column_layout read_layout(const json_value& root, const jagged::point<F>& z_row) {
  const bool from_tables = root.has("layout") && !root.has("heights");
  jagged::column_layout layout =
      from_tables ? read_tables(root, z_row.size()) : jagged::column_layout{read_heights(root), {}};
  in_file(root, [&] { jagged::detail::validate_columns(layout.heights, z_row); });
  if (!from_tables && root.has("padding_columns")) {
    layout.padding_columns = root.member("padding_columns").list([&](const json_value& column) -> std::size_t {
      return column.number(layout.heights.size() - 1, "past the last column");
    });
  }
  return layout;
}

template <class F>
class reduction final : public problem {
 public:
  reduction(const json_value& root, const std::string& name) : reduction(root, name, read_point<F>(root, "z_row")) {}

  [[nodiscard]] proof_kind kind() const override { return {F::modulus, true}; }
  [[nodiscard]] std::size_t columns() const override { return input_.heights.size(); }
  [[nodiscard]] std::optional<std::filesystem::path> data_file() const override { return source_.file(); }

  void prove(jagged::workspace& memory) override {
    const std::span<const F> data = data_in_place(memory);
    const progress shown("proving", data.size());
    after_ = before_;
    proof_ = jagged::prove_reduction(input_, data, after_, memory);
  }

  [[nodiscard]] stored_proof last_proof() const override {
    return {stored_reduction{store(proof_.z_col), store(proof_.reduction), store(proof_.dense_value)},
            store(proof_.assist), next_challenge(after_)};
  }

  std::vector<timed_step> steps(jagged::workspace& memory) override {
    const std::span<const F> data = data_in_place(memory);
    std::optional<jagged::stacking<F>> stacked;
    if (log_stacking_height_ && *log_stacking_height_ <= static_cast<unsigned>(std::bit_width(data.size() - 1))) {
      stacked_ = buffer<extension<F>>(((data.size() - 1) >> *log_stacking_height_) + 1);
      stacked = {*log_stacking_height_, {stacked_.data(), stacked_.size()}};
    }
    const auto reduce = [this, data, stacked, &memory](jagged::challenger_ref<F> transcript) {
      between_ = before_;
      jagged::reduced_claim<F> claim = jagged::reduce(input_, data, transcript, memory, {}, stacked);
      proof_ = {std::move(claim.z_col), std::move(claim.reduction), claim.dense_value, std::move(proof_.assist)};
    };
    const auto reduce_by_rounds = [this, reduce] {
      passed_in<F> transcript(between_);
      reduce(transcript);
    };
    const auto assist = [this, &memory] {
      after_ = between_;
      proof_.assist =
          jagged::prove_assist<F>({input_.heights, input_.z_row, proof_.z_col, proof_.reduction.point}, after_, memory);
    };
    const auto read = [data, &memory] {
      jagged::detail::read_once({reinterpret_cast<const std::uint32_t*>(data.data()), data.size()}, memory);
    };
    return {{"reduction", [this, reduce] { reduce(between_); }},
            {"assist", assist},
            {"read", read},
            {"own_challenger", reduce_by_rounds}};
  }

  void check_sumchecks(const stored_proof& stored) override {
    if (input_.column_claims.empty()) input_.column_claims = claims_on_host();
    challenger<F> transcript = before_;
    std::ignore = jagged::verify_reduction(input_, restore_whole(stored), transcript);
    check_next_challenge(stored, transcript);
  }

  std::string verify(const stored_proof& stored) override {
    source_.require_data();
    const bool has_claims = !input_.column_claims.empty();
    check_sumchecks(stored);

    const jagged::reduction_proof<F> proof = restore_whole(stored);
    if (value_on_host(proof.reduction.point) != proof.dense_value) {
      throw error(errc::rejected, "dense_value is not the data's value at the reduction's point");
    }
    if (const auto wrong = has_claims ? false_claim(claims_on_host()) : std::nullopt)
      throw error(errc::rejected, *wrong);
    confirm_claimed_sum<F>({input_.heights, input_.z_row, proof.z_col, proof.reduction.point},
                           proof.assist.claimed_sum);
    return ", and dense_value is confirmed from the data, as is every claim";
  }

 private:
  reduction(const json_value& root, const std::string& name, const jagged::point<F>& z_row)
      : reduction(root, name, z_row, read_layout(root, z_row)) {}

  reduction(const json_value& root, const std::string& name, const jagged::point<F>& z_row,
            const jagged::column_layout& layout)
      : name_(name),
        input_{layout.heights, z_row, {}},
        source_(root.member("dense"), std::filesystem::path(name).parent_path(), layout) {
    if (root.has("column_claims")) {
      input_.column_claims = read_point<F>(root, "column_claims");
      in_file(root, [&] { jagged::validate(input_); });
    }
    before_ = read_transcript<F>(root);
    log_stacking_height_ = stacking_for_bench(root);
  }

  /// Loads the data into the current backend's memory, unless it is there, and finds or checks each column's claim.
  std::span<const F> data_in_place(jagged::workspace& memory) {
    if (const backend here = current_backend(); data_owner_ != here) {
      source_.require_data();
      data_owner_.reset();
      data_ = {};
      data_ = buffer<F>(source_.area());
      progress shown("loading the data", source_.area());
      source_.read(0, source_.area(), [&](std::uint64_t offset, std::span<const F> piece) {
        const auto where = std::source_location::current();
        const int status = detail::api_of(here).copy(data_.data() + offset, piece.data(), piece.size_bytes(), nullptr);
        detail::check(here, status, "copying the data", where);
        synchronize();
        shown.advance(piece.size());
      });
      adopt(jagged::column_claims(input_.heights, input_.z_row, {data_.data(), data_.size()}, memory));
      data_owner_ = here;
    }
    return {data_.data(), data_.size()};
  }

  /// The prover checks only a combination of the claims, which a file could be made to pass.
  void adopt(const std::vector<extension<F>>& found) {
    if (input_.column_claims.empty()) input_.column_claims = found;
    if (const auto wrong = false_claim(found)) throw error(errc::bad_input, name_ + ": " + *wrong);
  }

  [[nodiscard]] std::optional<std::string> false_claim(const std::vector<extension<F>>& found) const {
    const auto wrong = std::ranges::mismatch(found, input_.column_claims).in1;
    if (wrong == found.end()) return {};
    return "column_claims[" + std::to_string(wrong - found.begin()) + "]: the claim does not match the data";
  }

  static jagged::reduction_proof<F> restore_whole(const stored_proof& stored) {
    if (!stored.reduction) throw error(errc::rejected, "it holds only an assist");
    return {restore<F>(stored.reduction->z_col), restore<F>(stored.reduction->record),
            restore<F>(stored.reduction->dense_value), restore<F>(stored.assist)};
  }

  extension<F> value_on_host(const jagged::point<F>& z) {
    progress shown("confirming dense_value", source_.area());
    return host_extension<F>(z).of(source_, 0, source_.area(), shown);
  }

  /// The source gives zeros for padding, and refuses a file that has anything else there.
  std::vector<extension<F>> claims_on_host() {
    const host_extension<F> at_z_row(input_.z_row);
    progress shown("finding the column claims", source_.area());
    std::vector<extension<F>> claims;
    for (std::uint64_t start = 0; const std::uint64_t height : input_.heights) {
      claims.push_back(at_z_row.of(source_, start, height, shown));
      start += height;
    }
    return claims;
  }

  std::string name_;
  jagged::reduction_problem<F> input_;  ///< With no claims, if the file has none, until they are found.
  dense_source<F> source_;
  buffer<F> data_;
  std::optional<backend> data_owner_;
  std::optional<unsigned> log_stacking_height_;
  buffer<extension<F>> stacked_;
  challenger<F> before_;
  challenger<F> between_;
  challenger<F> after_;
  jagged::reduction_proof<F> proof_;
};

}  // namespace

template <class F>
std::unique_ptr<problem> read_reduction(const json_value& root, const std::string& name) {
  return std::make_unique<reduction<F>>(root, name);
}

template std::unique_ptr<problem> read_reduction<koala_bear>(const json_value&, const std::string&);
template std::unique_ptr<problem> read_reduction<baby_bear>(const json_value&, const std::string&);

}  // namespace lockstep::program
