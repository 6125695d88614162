#include "problem_file.hpp"

#include <lockstep/jagged/assist.hpp>

#include "files.hpp"

namespace lockstep::program {
namespace {

template <class F>
class assist final : public problem {
 public:
  explicit assist(const json_value& root) {
    const auto read_point = [&](const char* key) { return restore<F>(read_elements(root.member(key), F::modulus)); };
    input_.heights = root.member("heights").list([](const json_value& height) {
      return height.number(jagged::max_area, "so high that the sum overflows 2^63");
    });
    input_.z_row = read_point("z_row");
    input_.z_col = read_point("z_col");
    input_.z_index = read_point("z_index");
    const std::vector<F> observed = root.member("transcript").list([](const json_value& element) {
      return F::from_canonical(read_base(element, F::modulus));
    });
    try {
      jagged::validate(input_);
    } catch (const error& failure) {
      root.refuse(failure.what());
    }
    before_.observe(observed);
  }

  [[nodiscard]] std::uint32_t modulus() const override { return F::modulus; }
  [[nodiscard]] std::size_t columns() const override { return input_.heights.size(); }

  void prove(jagged::workspace& memory) override {
    after_ = before_;
    proof_ = jagged::prove_assist(input_, after_, memory);
  }

  [[nodiscard]] stored_proof last_proof() const override {
    stored_proof stored{
        store(proof_.claimed_sum), {}, {}, store(proof_.final_value), store(challenger<F>(after_).sample_extension())};
    for (const auto& g : proof_.round_polynomials)
      stored.round_polynomials.push_back({store(g[0]), store(g[1]), store(g[2])});
    for (const extension<F>& coordinate : proof_.point) stored.point.push_back(store(coordinate));
    return stored;
  }

  void verify(const stored_proof& stored) const override {
    jagged::sumcheck_proof<F> proof{
        restore<F>(stored.claimed_sum), {}, restore<F>(stored.point), restore<F>(stored.final_value)};
    for (const auto& g : stored.round_polynomials) {
      proof.round_polynomials.push_back({restore<F>(g[0]), restore<F>(g[1]), restore<F>(g[2])});
    }
    challenger<F> transcript = before_;
    jagged::verify_assist(input_, proof, transcript);
    if (stored.next_challenge && *stored.next_challenge != store(transcript.sample_extension())) {
      throw error(errc::rejected, "next_challenge is not what the challenger samples after the proof");
    }
  }

 private:
  jagged::assist_problem<F> input_;
  challenger<F> before_;
  challenger<F> after_;
  jagged::sumcheck_proof<F> proof_;
};

}  // namespace

std::unique_ptr<problem> parse_problem(std::string_view text, const std::string& name) {
  const json_document document(text, name, errc::bad_input);
  const json_value root = document.root();
  const json_value field = root.member("field");
  if (field.text() == koala_bear::parameters::name) return std::make_unique<assist<koala_bear>>(root);
  if (field.text() == baby_bear::parameters::name) return std::make_unique<assist<baby_bear>>(root);
  field.refuse_as_not(R"(a known field, "koala-bear" or "baby-bear")");
}

std::unique_ptr<problem> load_problem(const std::filesystem::path& path) {
  return parse_problem(read_file(path), path.string());
}

}  // namespace lockstep::program
