// A machine's sum from a file.
#include <algorithm>
#include <limits>

#include <lockstep/machine/sum.hpp>

#include "one_sumcheck.hpp"

namespace lockstep::program {
namespace {

unsigned read_count(const json_value& value, unsigned most) {
  return static_cast<unsigned>(value.number(most, ("past the limit of " + std::to_string(most)).c_str()));
}

template <class F>
std::variant<sumcheck::point<F>, machine::word_list> read_input(const json_value& input) {
  if (input.has("point") == input.has("words")) input.refuse(R"(expected either the key "point" or the key "words")");
  if (input.has("point")) return read_point<F>(input, "point");
  return input.member("words").list(
      [](const json_value& word) { return word.number(std::numeric_limits<std::uint64_t>::max(), "not below 2^64"); });
}

template <class F>
class machine_sum {
 public:
  machine_sum(machine::table_machine table, const json_value& root) : table_(std::move(table)) {
    input_.layers = read_count(root.member("layers"), machine::max_sum_layers);
    input_.bits = root.has("bits") ? read_count(root.member("bits"), 64) : std::min(input_.layers, 64U);
    const json_value inputs = root.member("inputs");
    for (const std::string& name : table_.input_names())
      input_.inputs.push_back(read_input<F>(inputs.member(name.c_str())));
    for (const std::string& key : inputs.keys()) {
      if (std::ranges::count(table_.input_names(), key) == 0)
        inputs.refuse("the machine has no input \"" + excerpt(key) + '"');
    }
    input_.weights = read_point<F>(root, "weights");
    in_file(root, [&] { machine::validate(table_, input_); });
  }

  [[nodiscard]] std::size_t terms() const { return input_.weights.size(); }

  sumcheck::sumcheck_proof<F> prove(sumcheck::challenger_ref<F> transcript, sumcheck::workspace& memory) const {
    return machine::prove_sum(table_, input_, transcript, memory);
  }

  void check(const sumcheck::sumcheck_proof<F>& proof, challenger<F>& transcript) const {
    machine::verify_sum(table_, input_, proof, transcript);
  }

  void confirm(const extension<F>& claimed) const {
    if (machine::detail::sum_by_definition(table_, input_) != claimed) {
      throw error(errc::rejected, "claimed_sum is not the sum of the problem's terms");
    }
  }

 private:
  machine::table_machine table_;
  machine::sum_problem<F> input_;
};

}  // namespace

std::unique_ptr<problem> parse_machine_sum(const machine::table_machine& table, std::string_view text,
                                           const std::string& name) {
  const json_document document(text, name, errc::bad_input, {.inner_keys_repeat = false});
  const json_value root = document.root();
  return in_named_field(root, [&]<class F>(F) -> std::unique_ptr<problem> {
    return std::make_unique<one_sumcheck<F, machine_sum<F>>>(machine_sum<F>(table, root), root);
  });
}

}  // namespace lockstep::program
