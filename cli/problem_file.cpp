#include "files.hpp"
#include "one_sumcheck.hpp"

namespace lockstep::program {
namespace {

template <class F>
class jagged_sum {
 public:
  explicit jagged_sum(const json_value& root)
      : input_{read_heights(root), read_point<F>(root, "z_row"), read_point<F>(root, "z_col"),
               read_point<F>(root, "z_index")} {
    in_file(root, [&] { jagged::validate(input_); });
  }

  [[nodiscard]] std::size_t terms() const { return input_.heights.size(); }

  jagged::sumcheck_proof<F> prove(jagged::challenger_ref<F> transcript, jagged::workspace& memory) const {
    return jagged::prove_assist(input_, transcript, memory);
  }

  void check(const jagged::sumcheck_proof<F>& proof, challenger<F>& transcript) const {
    jagged::verify_assist(input_, proof, transcript);
  }

  void confirm(const extension<F>& claimed) const { confirm_claimed_sum(input_, claimed); }

 private:
  jagged::assist_problem<F> input_;
};

template <class F>
std::unique_ptr<problem> read_problem(const json_value& root, const std::string& name) {
  return root.has("dense") ? read_reduction<F>(root, name)
                           : std::make_unique<one_sumcheck<F, jagged_sum<F>>>(jagged_sum<F>(root), root);
}

}  // namespace

std::unique_ptr<problem> parse_problem(std::string_view text, const std::string& name) {
  const json_document document(text, name, errc::bad_input);
  const json_value root = document.root();
  return in_named_field(root, [&]<class F>(F) { return read_problem<F>(root, name); });
}

std::unique_ptr<problem> load_problem(const std::filesystem::path& path) {
  return parse_problem(read_file(path), path.string());
}

}  // namespace lockstep::program
