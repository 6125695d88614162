// Whatever the text of a statement, the translator leaves valid IR with no PTX in it. The statements are mutants of
// those that the conformance programs name, whose directory is the argument. LOCKSTEP_FUZZ_SEED changes the seed.
#define BOOST_TEST_MODULE ptx

#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/Verifier.h>

#include <cstdio>
#include <filesystem>
#include <fstream>
#include <random>
#include <regex>
#include <set>

#include <boost/test/unit_test.hpp>

#include "ptx/translate.hpp"

using namespace lockstep::compiler;

namespace {

using tokens = std::vector<std::string>;

/// What the recordings do not name.
const tokens further_statements{"{ .reg .pred %flag; .reg .v2 .b32 pair; setp.ne.u32 %flag, %1, 0;",
                                "@%flag mov.v2.b32 pair, {%1, %2}; add.cc.u32 %0, pair.x, %1;",
                                "@!%flag madc.hi.cc.u32 %0, %1, %2, 0; }",
                                "L${:uid}: mbarrier.try_wait.parity.shared.b64 %0, [%1], %2; @!%0 bra L${:uid};",
                                "mbarrier.arrive.expect_tx.shared.b64 _, [%1], 16; bar.arrive 1, 64; @%2 exit;",
                                "cp.async.cg.shared.global [%1], [%2+16], 16, %3; cp.async.wait_group 0;",
                                "@%3 cp.reduce.async.bulk.global.shared::cta.bulk_group.add.noftz.f16 [%1], [%2], %3;",
                                "mov.u32 %0, %tid.x; mov.u32 %0, %lanemask_lt; mov.u32 %0, %envreg1;",
                                "@%1 mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0, %0}, {%1}, {%2}, {%3, %3};",
                                ".shared .align 4 .b8 buffer[16]; .pragma \"nounroll\";"};

tokens tokens_of(const std::string& text) {
  static const std::regex token(R"([.%]?[\w:]+|[^\w])");
  return {std::sregex_token_iterator(text.begin(), text.end(), token), std::sregex_token_iterator()};
}

/// Escaped as clang would.
std::string asm_string(const tokens& words) {
  std::string text;
  for (const std::string& word : words)
    text += word.size() == 2 && word[0] == '%' && std::isdigit(word[1]) != 0 ? "$" + word.substr(1) : word;
  return text;
}

struct fuzzer {
  fuzzer() {
    BOOST_REQUIRE(std::freopen("/dev/null", "w", stderr) != nullptr);
    const auto& suite = boost::unit_test::framework::master_test_suite();
    BOOST_REQUIRE_EQUAL(suite.argc, 2);
    const std::set<std::filesystem::path> paths(std::filesystem::directory_iterator(suite.argv[1]), {});
    for (const auto& path : paths) {
      if (!path.filename().string().starts_with("ptx_") || path.extension() != ".expected") continue;
      std::ifstream recording(path);
      for (std::string hash, text; std::getline(recording >> hash, text);) {
        if (text.ends_with(';') || text.ends_with('}')) corpus.push_back(tokens_of(text));
      }
    }
    BOOST_REQUIRE_GT(corpus.size(), 500U);
    // So that these are a fair share of the whole.
    for (int i = 0; i < 20; ++i) transform(further_statements, std::back_inserter(corpus), tokens_of);
  }

  std::size_t below(std::size_t end) { return random() % end; }

  template <class Choices>
  const auto& one_of(const Choices& choices) {
    return choices[below(std::size(choices))];
  }

  tokens mutant(tokens words) {
    const auto place = [&] { return words.begin() + static_cast<std::ptrdiff_t>(below(words.size())); };
    const std::string& other = one_of(one_of(corpus));
    switch (below(6)) {
      case 0:
        if (words.size() > 1) words.erase(place());
        break;
      case 1:
        words.insert(place(), other);
        break;
      case 2:
        words.insert(place(), std::string(1, static_cast<char>(below(256))));
        break;
      case 3:
        std::iter_swap(place(), place());
        break;
      default:  // One of the same kind goes furthest.
        for (int tries = 0; tries < 8; ++tries) {
          const auto at = place();
          if ((*at)[0] != other[0] && tries < 7) continue;
          *at = other;
          break;
        }
    }
    return words;
  }

  /// The operands have any types, and one may be a constant.
  void add_statement(IRBuilder<>& builder, const std::string& text) {
    Function& function = *builder.GetInsertBlock()->getParent();
    const auto any_value = [&] { return function.getArg(static_cast<unsigned>(below(function.arg_size()))); };
    const bool has_immediate = below(4) == 0;
    Value* const inputs[] = {
        any_value(), any_value(),
        has_immediate ? cast<Value>(builder.getInt32(static_cast<unsigned>(random()) >> below(32))) : any_value()};
    auto* const type = FunctionType::get(any_value()->getType(),
                                         {inputs[0]->getType(), inputs[1]->getType(), inputs[2]->getType()}, false);
    Value* const result =
        builder.CreateCall(InlineAsm::get(type, text, has_immediate ? "=r,r,r,n" : "=r,r,r,r", true), inputs);
    builder.CreateStore(result, function.getArg(0));
  }

  /// Returns whether there was no error.
  bool translate(const tokens& texts) {
    Module module("fuzz", context);
    IRBuilder<> builder(context);
    Type* const parameters[] = {builder.getPtrTy(),   builder.getInt1Ty(),  builder.getInt16Ty(),
                                builder.getInt32Ty(), builder.getInt64Ty(), builder.getInt128Ty(),
                                builder.getFloatTy(), builder.getDoubleTy()};
    Function* const function = Function::Create(FunctionType::get(builder.getVoidTy(), parameters, false),
                                                Function::ExternalLinkage, "f", module);
    builder.SetInsertPoint(BasicBlock::Create(context, "", function));
    for (const std::string& text : texts) add_statement(builder, text);
    builder.CreateRetVoid();

    diagnostics report(true);
    translate_ptx(module, report);
    resolve_ptx_state(*function);
    std::string faults;
    raw_string_ostream stream(faults);
    const auto is_asm = [](const CallInst* call) { return call->isInlineAsm(); };
    if (verifyModule(module, &stream) || shares_ptx_state(*function) ||
        any_of(all_of_kind<CallInst>(*function), is_asm)) {
      for (const std::string& text : texts) faults += text + '\n';
      BOOST_FAIL(faults);
    }
    return !report.failed();
  }

  const char* seed = std::getenv("LOCKSTEP_FUZZ_SEED");
  std::mt19937_64 random{seed != nullptr ? std::stoull(seed) : 1};
  std::vector<tokens> corpus;
  LLVMContext context;
};

}  // namespace

BOOST_FIXTURE_TEST_CASE(mutants, fuzzer) {
  constexpr int rounds = 20000;
  int accepted = 0;
  for (int round = 0; round < rounds; ++round) {
    tokens texts;
    for (std::size_t statements = 1 + below(3); texts.size() < statements;) {
      tokens words = one_of(corpus);
      for (std::size_t changes = below(3); changes > 0; --changes) words = mutant(words);
      texts.push_back(asm_string(words));
    }
    accepted += translate(texts) ? 1 : 0;
  }
  BOOST_TEST(accepted > rounds / 20);
  BOOST_TEST(accepted < rounds / 2);
}

BOOST_FIXTURE_TEST_CASE(random_tokens, fuzzer) {
  constexpr int rounds = 5000;
  int refused = 0;
  for (int round = 0; round < rounds; ++round) {
    tokens words(1 + below(12));
    for (std::string& word : words) word = one_of(one_of(corpus));
    refused += translate({(round % 2 == 0 ? "mov.b64 $0, " : "") + asm_string(words) + ";"}) ? 0 : 1;
  }
  BOOST_TEST(refused > rounds / 2);
}

BOOST_FIXTURE_TEST_CASE(deep_nesting, fuzzer) {
  constexpr std::size_t depth = 100000;
  for (const char opening : {'(', '-', '~', '{', '['})
    BOOST_TEST(!translate({"mov.u32 $0, " + std::string(depth, opening) + "1;"}));
  BOOST_TEST(translate({std::string(depth, '{') + "mov.u32 $0, 1;" + std::string(depth, '}')}));
}
