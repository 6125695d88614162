// The vectoriser's passes, one at a time, on thread functions that are written as IR.
#define BOOST_TEST_MODULE passes

#include <llvm/AsmParser/Parser.h>
#include <llvm/IR/ValueSymbolTable.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Support/SourceMgr.h>

#include <boost/test/unit_test.hpp>

#include "finish/unrolling.hpp"
#include "vectorize/distinct_buffers.hpp"
#include "vectorize/hazards.hpp"
#include "vectorize/keep_pace.hpp"
#include "vectorize/local_arrays.hpp"
#include "vectorize/records.hpp"
#include "vectorize/row_walks.hpp"
#include "vectorize/strides.hpp"

using namespace lockstep::compiler;

namespace {

/// Its kernel takes the buffers %in and %out and the number %n. %x is the thread's index, and %own its word of %in.
class thread_function {
 public:
  explicit thread_function(const std::string& code) {
    SMDiagnostic problem;
    module_ = parseAssemblyString(R"(
        @cells = external global [256 x i32] "lockstep-shared"
        declare void @lockstep_step_barrier() convergent
        declare i32 @lockstep_step_ballot(i1) convergent
        define void @thread(ptr noalias readonly %body, i32 %x, i32 %y, i32 %z, i32, i32, i32, i32, i32, i32, i32, i32, i32) {
        entry:
          %second = getelementptr inbounds i8, ptr %body, i64 8
          %third = getelementptr inbounds i8, ptr %body, i64 16
          %in = load ptr, ptr %body
          %out = load ptr, ptr %second
          %n = load i32, ptr %third
          %wide = zext i32 %x to i64
          %own = getelementptr inbounds i32, ptr %in, i64 %wide
        )" + code + "\nret void }",
                                  problem, context_);
    BOOST_TEST_REQUIRE((module_ != nullptr), problem.getMessage().str());
    run.adopt(*module_);
  }
  thread_function(const thread_function&) = delete;
  thread_function& operator=(const thread_function&) = delete;
  ~thread_function() { BOOST_TEST(!verifyModule(*module_, &errs())); }

  Function& operator*() { return *module_->getFunction("thread"); }
  Instruction* operator[](StringRef name) { return cast<Instruction>((**this).getValueSymbolTable()->lookup(name)); }
  control_flow flow() { return control_flow(**this); }
  shapes known() { return shapes_in_gang(flow(), warp_lanes); }
  size_t count(function_ref<bool(const Instruction&)> wanted) { return count_if(instructions(**this), wanted); }

  const pipelines run;

 private:
  LLVMContext context_;
  std::unique_ptr<Module> module_;
};

/// %k counts its turns.
std::string in_loop(const std::string& body, const std::string& turns = "%n") {
  return "br label %loop\nloop: %k = phi i32 [0, %entry], [%next, %loop]\n%place = sext i32 %k to i64\n" + body +
         "\n%next = add nsw i32 %k, 1\n%more = icmp slt i32 %next, " + turns +
         "\nbr i1 %more, label %loop, label %after\nafter:\n";
}

std::string shape_of(const std::string& code) {
  thread_function thread(code);
  const shape found = thread.known()[thread["value"]];
  if (!found.is_linear()) return "varying";
  return (found.guarded ? "guarded " : "") + std::to_string(found.stride);
}

}  // namespace

BOOST_AUTO_TEST_CASE(strides_follow_the_index) {
  BOOST_TEST(shape_of("%value = add i32 %y, %n") == "0");
  BOOST_TEST(shape_of("%value = lshr i32 %x, 5") == "0");
  BOOST_TEST(shape_of("%value = sub i32 %n, %x") == "-1");
  BOOST_TEST(shape_of("%value = getelementptr i64, ptr %own, i64 %wide") == "12");
  BOOST_TEST(shape_of("%value = mul i32 %x, %n") == "varying");
  BOOST_TEST(shape_of("%value = load i32, ptr %own") == "varying");
}

BOOST_AUTO_TEST_CASE(strides_that_may_bend_have_guards) {
  const std::string neighbour = "%beside = add i32 %x, %n\n";
  BOOST_TEST(shape_of(neighbour + "%value = zext i32 %beside to i64") == "guarded 1");
  BOOST_TEST(shape_of("%value = urem i32 %x, %n") == "guarded 1");
  BOOST_TEST(shape_of(neighbour + "%edge = icmp eq i32 %x, 0\n%value = select i1 %edge, i32 %x, i32 %beside") ==
             "guarded 1");
  BOOST_TEST(shape_of(neighbour + "%edge = icmp eq i32 %y, 0\n%value = select i1 %edge, i32 %x, i32 %beside") == "1");
}

BOOST_AUTO_TEST_CASE(a_join_varies_only_if_lanes_part) {
  const auto after_test = [](const std::string& bound) {
    return shape_of("%test = icmp ult i32 %x, " + bound + R"(
        br i1 %test, label %arm, label %join
        arm: br label %join
        join: %value = phi i32 [1, %arm], [2, %entry])");
  };
  BOOST_TEST(after_test("64") == "0");
  BOOST_TEST(after_test("40") == "varying");
}

BOOST_AUTO_TEST_CASE(neighbours_make_a_record_unless_a_store_comes_between) {
  const auto records_with = [](const std::string& between) {
    thread_function thread(R"(
        %first = load ptr, ptr %own
        %member = getelementptr i32, ptr %first, i64 1
        %a = load i32, ptr %first
        )" + between + "\n%b = load i32, ptr %member");
    return find_records((*thread).front(), thread.known());
  };
  const std::vector<record> found = records_with("");
  BOOST_TEST_REQUIRE(found.size() == 1U);
  BOOST_TEST(found[0].bytes == 8);
  BOOST_TEST(records_with("store i32 0, ptr %out").empty());
}

BOOST_AUTO_TEST_CASE(a_row_walk_needs_a_quiet_loop_that_lanes_take_together) {
  const auto walk_with = [](const std::string& rest, const std::string& turns = "%n") -> std::string {
    thread_function thread("%row = load ptr, ptr %own\n" +
                           in_loop("%at = getelementptr inbounds i32, ptr %row, i64 %place\n"
                                   "%value = load i32, ptr %at\n" +
                                       rest,
                                   turns));
    const row_walks found = find_row_walks(*thread, thread.known(), {16, 16});
    if (!found.contains(thread["value"])) return "none";
    return isa<Constant>(found.lookup(thread["value"]).is_alone) ? "always" : "if apart";
  };
  BOOST_TEST(walk_with("") == "always");
  BOOST_TEST(walk_with("store i32 0, ptr %at") == "always");
  BOOST_TEST(walk_with("store i32 0, ptr %out") == "if apart");
  BOOST_TEST(walk_with("%anywhere = inttoptr i32 %value to ptr\nstore i32 0, ptr %anywhere") == "none");
  BOOST_TEST(walk_with("call void @lockstep_step_barrier()") == "none");
  BOOST_TEST(walk_with("", "%x") == "none");
  BOOST_TEST(walk_with("", "9") == "none");
}

BOOST_AUTO_TEST_CASE(a_loop_is_a_wait_if_a_volatile_load_ends_it) {
  const auto waits = [](const std::string& load) {
    thread_function thread(in_loop("%end = " + load + " i32, ptr %in", "%end"));
    return find_hazards(thread.flow(), thread.known()).waits.size();
  };
  BOOST_TEST(waits("load volatile") == 1U);
  BOOST_TEST(waits("load") == 0U);
}

BOOST_AUTO_TEST_CASE(a_barrier_keeps_warps_in_pace_unless_one_may_wait) {
  const auto barriers_added = [](const std::string& between) {
    thread_function thread("%seen = load i32, ptr @cells\n" + between + "\nstore i32 %x, ptr @cells");
    keep_warps_in_pace(*thread, thread.flow(), warp_lanes);
    return thread.count(is_barrier);
  };
  const std::string vote = "call i32 @lockstep_step_ballot(i1 true)\n";
  BOOST_TEST(barriers_added("") == 0U);
  BOOST_TEST(barriers_added(vote) == 1U);
  BOOST_TEST(barriers_added(vote + in_loop("%end = load volatile i32, ptr %in", "%end")) == 0U);
}

BOOST_AUTO_TEST_CASE(a_sum_leaves_its_loop_if_the_buffers_are_distinct) {
  thread_function thread(in_loop(R"(
      %at = getelementptr inbounds i32, ptr %out, i64 %place
      %term = load i32, ptr %at
      %old = load i32, ptr %own
      %sum = add i32 %old, %term
      store i32 %sum, ptr %own)"));
  BOOST_TEST(keep_sums_in_registers(*thread, thread.run) == 0b11U);
  BOOST_TEST(none_of(*thread["sum"]->getParent(), IsaPred<StoreInst>));
}

BOOST_AUTO_TEST_CASE(arrays_are_interleaved_unless_their_address_escapes) {
  const auto distance_with = [](const std::string& use) {
    thread_function thread("%array = alloca [8 x i32]\n%at = getelementptr i32, ptr %array, i64 %wide\n" + use);
    interleave_arrays(*thread, warp_lanes);
    return lane_distance(*cast<AllocaInst>(thread["array"]));
  };
  BOOST_TEST(distance_with("store i32 1, ptr %at") == 4U);
  BOOST_TEST(distance_with("store ptr %at, ptr %out") == 32U);
}

BOOST_AUTO_TEST_CASE(a_loop_that_asks_is_unrolled_within_the_budget) {
  const auto stores_after = [](const std::string& turns) {
    thread_function thread(in_loop("store volatile i32 %k, ptr %out", turns));
    LLVMContext& context = (*thread).getContext();
    MDNode* const asks = MDNode::get(context, MDString::get(context, "llvm.loop.unroll.full"));
    MDNode* const hint = MDNode::getDistinct(context, {nullptr, asks});
    hint->replaceOperandWith(0, hint);
    thread["k"]->getParent()->getTerminator()->setMetadata(LLVMContext::MD_loop, hint);
    unroll_loops(*thread, thread.run);
    return thread.count(IsaPred<StoreInst>);
  };
  BOOST_TEST(stores_after("200") == 200U);
  BOOST_TEST(stores_after("2000") == 1U);
}
