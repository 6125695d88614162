#include "files.hpp"
#include "problem_parts.hpp"

namespace lockstep::program {
namespace {

template <class F>
class assist final : public problem {
 public:
  explicit assist(const json_value& root)
      : input_{read_heights(root), read_point<F>(root, "z_row"), read_point<F>(root, "z_col"),
               read_point<F>(root, "z_index")} {
    in_file(root, [&] { jagged::validate(input_); });
    before_ = read_transcript<F>(root);
  }

  [[nodiscard]] proof_kind kind() const override { return {F::modulus, false}; }
  [[nodiscard]] std::size_t columns() const override { return input_.heights.size(); }

  void prove(jagged::workspace& memory) override {
    after_ = before_;
    proof_ = jagged::prove_assist(input_, after_, memory);
  }

  [[nodiscard]] stored_proof last_proof() const override { return {{}, store(proof_), next_challenge(after_)}; }

  std::vector<timed_step> steps(jagged::workspace& memory) override {
    return {{"assist", [this, &memory] { prove(memory); }}};
  }

  void check_sumchecks(const stored_proof& stored) override {
    challenger<F> transcript = before_;
    jagged::verify_assist(input_, restore<F>(stored.assist), transcript);
    check_next_challenge(stored, transcript);
  }

  std::string verify(const stored_proof& stored) override {
    check_sumchecks(stored);
    confirm_claimed_sum(input_, restore<F>(stored.assist.claimed_sum));
    return "";
  }

 private:
  jagged::assist_problem<F> input_;
  challenger<F> before_;
  challenger<F> after_;
  jagged::sumcheck_proof<F> proof_;
};

template <class F>
std::unique_ptr<problem> read_problem(const json_value& root, const std::string& name) {
  return root.has("dense") ? read_reduction<F>(root, name) : std::make_unique<assist<F>>(root);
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
