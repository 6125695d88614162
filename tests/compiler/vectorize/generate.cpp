// Writes a CUDA program of random kernels without races, which compare.cuh then runs both split and on fibers.
// Usage: generate FIRST-SEED COUNT
//
// No race can arise: a thread writes only places of its own, except by atomic functions that commute, and it reads
// those of others only between two barriers that enclose no write. A barrier or warp call stands only where all
// threads of the block or warp that have not returned must come. The one exception is volatile memory of a warp's own,
// which its lanes use in step, but never in the second arm of a branch, since either arm may run first.
// Kernels whose lanes take turns also meet in both arms of a branch, in parts of a warp, and at a lock.
#include <algorithm>
#include <cstdio>
#include <random>
#include <string>
#include <vector>

namespace {

using std::string;

/// The threads that are sure to agree.
enum class agreement { block, warp, none };

struct context {
  agreement together = agreement::block;
  unsigned depth = 0;
  unsigned loops = 0;
  bool may_jump = false;  ///< By `break` or `continue`.
  bool reading = false;   ///< Others' shared memory may be read, and none written.
  bool in_else = false;
  bool striding = false;  ///< `i` is an element that only this thread has.
};

class generator {
 public:
  explicit generator(unsigned seed) : random_(seed), seed_(seed) {}

  string kernel() {
    const unsigned axes = one_in(2) ? 1 : 2 + below(2);
    barriers_ = !one_in(4);
    warps_ = one_in(3);
    in_step_ = one_in(3);
    by_turns_ = one_in(2);
    const char* const ranks[] = {"threadIdx.x", "threadIdx.y * blockDim.x + threadIdx.x",
                                 "(threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x"};
    string text = "__global__ void kernel" + std::to_string(seed_) + "(data d, unsigned u0, unsigned u1) {\n" +
                  "BEGIN(" + ranks[axes - 1] + ");\n";
    if (barriers_)
      text += one_in(3) ? "extern __shared__ __align__(16) unsigned s[];\n"
                        : "__shared__ __align__(16) unsigned s[most_threads];\n";
    if (barriers_) text += "s[t] = t;\n__syncthreads();\n";
    for (budget_ = 2 + static_cast<int>(below(7)); budget_ > 0;) text += statement({});
    return text + (barriers_ ? "a += s[t];\n" : "") + "END;\n}\nconst bool added" + std::to_string(seed_) + " = add(" +
           std::to_string(seed_) + ", kernel" + std::to_string(seed_) + ", " + std::to_string(axes) + ");\n\n";
  }

 private:
  unsigned below(size_t end) { return static_cast<unsigned>(random_() % end); }
  bool one_in(unsigned chances) { return below(chances) == 0; }
  string pick(const std::vector<string>& choices) { return choices[below(choices.size())]; }

  /// Replaces each `$` and the letter after it by a random piece of that kind.
  string fill(const string& pattern, const context& at, unsigned depth = 0) {
    string text;
    for (size_t i = 0; i < pattern.size(); ++i)
      text += pattern[i] == '$' ? piece(pattern[++i], at, depth) : string{pattern[i]};
    return text;
  }

  string piece(char kind, const context& at, unsigned depth) {
    const auto any = [&](const std::vector<string>& patterns) { return fill(pick(patterns), at, depth + 1); };
    switch (kind) {
      case 'n':
        return pick({"0u", "1u", "2u", "3u", "5u", "8u", "15u", "16u", "31u", "32u", "33u", "64u", "100u", "128u"});
      case 'v':
        return pick({"a", "b", "c"});
      case '<':
        return pick({"<", "<", "<=", ">", ">=", "==", "!="});
      case 'u':  // The same in a block.
        if (at.loops != 0 && at.together == agreement::block && one_in(2)) return "k" + std::to_string(below(at.loops));
        return any({"$n", "u0", "u1", "blockIdx.x", "blockDim.x", "(u0 + $n)", "(d.words[blockIdx.x + $n] % 64)"});
      case 'x':  // Mostly linear in the thread, and below 4096.
        if (at.striding && one_in(3)) return "unsigned(i)";
        return any({"t",
                    "g",
                    "threadIdx.x",
                    "(t + $u)",
                    "(g + $u)",
                    "(2 * t + $n)",
                    "(3 * t)",
                    "(4 * t + 1)",
                    "(7 * t)",
                    "(2000 - g)",
                    "(g / (u1 + 1))",
                    "(g % (u0 + 1))",
                    "((g - $u) & 2047)",
                    "(t ^ $n)",
                    "(255 - t)",
                    "(t >> 5)",
                    "(t & 31)",
                    "(t / 8)",
                    "(t & ~15u)",
                    "(t / 8 * u1 + t % 8)",
                    "(t / 4 * 9 + t % 4 + $u)",
                    "(t % 16 * 2 + t / 16 * 50)",
                    "(threadIdx.y * 40 + threadIdx.x)",
                    "unsigned((size_t(g) + $u) % (size_t(u0) + 1))",
                    "unsigned((long(g) - long($n)) / (long(u1) + 1) + 200)",
                    "min(g, $u)",
                    "(d.words[g / (u0 + 1) % (u1 + 1)] % 2000 + g % (u0 + 1))",
                    "(2 * t - (t & ($u - 1)))",
                    "(t == $u ? g : g + 1)",
                    "($c ? t + $n : $u)",
                    "($b ? g + u1 : t)",
                    "((t + u0) % (u0 + 1))",
                    "unsigned(min(max(int(g) - int($u), 0), 200))",
                    "($v % 4096)"});
      case 'b':  // A condition that holds for all of a block or none.
        return any({"$u $< $u", "($u & 1) != 0"});
      case 'w':
        return any({"t < 32", "t >= 64", "t / 32 $< $u % 4", "(t & 32) != 0", "t <= 95", "$b"});
      case 'c':
        return any({"$x $< $u", "t $< $u", "t == 0", "int(t) - int($u) $< int($n)", "t - $n < $u", "($e & 3) == 0",
                    "$v $< $v", "$x $< $u && $v % 3 != 0", "$w"});
      default:
        return "(" + expression(at, depth) + ")";
    }
  }

  string expression(const context& at, unsigned depth) {
    const auto any = [&](const std::vector<string>& patterns) { return fill(pick(patterns), at, depth + 1); };
    if (at.reading && one_in(2))
      return any({"sum(reinterpret_cast<const uint4*>(s)[t % (threads / 4)])", "s[$x % threads]", "s[threads - 1 - t]",
                  "s[$u % threads]", "t + 1 < threads ? s[t + 1] : 9"});
    if (depth > 1 || one_in(3)) return any({"$v", "$v", "$v", "$x", "$u", "d.words[$x]"});
    return any({"$e + $e",
                "$e * $e",
                "$e ^ $e",
                "$e - $e",
                "$e >> $v % 32",
                "$c ? $e : $e",
                "$e / ($e | 1)",
                "$e % ($u + 1)",
                "unsigned(int($e) / (int($v % 7) - 9))",
                "unsigned(int($e) % (int($u) - 301))",
                "unsigned((d.longs[$x] >> $u % 64) / (d.longs[$x] >> 33 | 1))",
                "unsigned((long($e) - long($u)) % (long($u) + 1))",
                "digits($e % 1000)",
                "ways[$v % 2]($e)",
                "sum(folded({$e, $v, t, 1}, $v % 4))",
                "product_or_one($e, $v)",
                "sum(reinterpret_cast<const uint4*>(d.words)[$x % 1024])",
                "sum(reinterpret_cast<const record*>(d.words)[$x % 256])",
                "sum(reinterpret_cast<const record*>(d.words)[t])",
                "max($e, $e)",
                "__popc($e) + 0u",
                "__umulhi($e, $e)",
                "d.words[$x]",
                "d.bytes[$x] + 0u",
                "unsigned(d.longs[$x] >> 20)",
                "local[$v % 8]",
                "local[$u % 8]",
                "d.words[size_t(g) + $u]",
                "d.words[int(g) - int(blockIdx.x) + int($n)]",
                "d.words[int(size_t(blockIdx.x) * u1 + t)]",
                "t >= 3 ? d.words[t - 3] : 7",
                "d.far[g - $u] + 0u",
                "(d.far + 0x80000000L)[int(g + 0x7fffffe0u + $u)] + 0u",
                "__float_as_uint(sqrtf(float($v % 1000)) * 0.5f + float($x))",
                "unsigned(100 * expf(float($v % 8)))",
                "sum(reinterpret_cast<const uint4*>(d.words)[g % 1024])"});
  }

  string block(context at, agreement together) {
    at.together = std::max(at.together, together);
    ++at.depth;
    string text = "{\n";
    for (unsigned count = 1 + below(3); count != 0; --count) text += statement(at);
    return text + "}\n";
  }

  /// A random scope, and a condition on which its threads agree.
  std::pair<agreement, string> condition(const context& at) {
    const auto scope = static_cast<agreement>(std::min(below(4), 2U));
    return {scope, fill(scope == agreement::block ? "$b" : scope == agreement::warp ? "$w" : "$c", at)};
  }

  string branch(context at) {
    const auto [scope, test] = condition(at);
    const string first = "if (" + test + ") " + block(at, scope);
    at.in_else = true;
    return one_in(2) ? first : first + "else " + block(at, scope);
  }

  string loop(context at) {
    const bool diverges = one_in(2);
    const string k = "k" + std::to_string(at.loops);
    const string count = fill(diverges ? "$e % 5" : "$u % 4", at);
    ++at.loops;
    at.may_jump = diverges;
    return "for (unsigned " + k + " = 0, n = " + count + "; " + k + " < n; ++" + k + ") " +
           block(at, diverges ? agreement::none : agreement::block);
  }

  string striding_loop(context at) {
    at.striding = at.may_jump = true;
    const string type = pick({"int", "unsigned", "size_t"});
    const string head =
        "for (" + type + " i = g; i < " + type + fill("(u0 * 9 + $n); i += threads * gridDim.x) {\n", at);
    const string update = fill("d.strided[i] = d.strided[i] * 3 + $e;\n", at);
    return head + update + block(at, agreement::none) + "}\n";
  }

  /// Each thread goes along a row. What it writes may overlap what it reads.
  string row_walk(const context& at) {
    const string own = pick({"(d.rows + g * row_words)", "reinterpret_cast<unsigned char*>(d.rows + g * row_words)",
                             "reinterpret_cast<unsigned long long*>(d.rows + g * row_words)"});
    const string body =
        pick({"$v = $v * 3 + d.words[from + n];", "$v = $v * 3 + d.bytes[from + n] + unsigned(d.longs[from + n] >> 7);",
              "row[n] = $v += d.words[from + n];", "row[n] = row[n] * 3 + $v;",
              "$v = $v * 3 + d.far[unsigned(n) - from % 64];", "row[n + by] = row[n] + n + $v;",
              "row[n] = row[n + by] + n + $v;", "row[by] += row[n] + 1;", "row[39 - n] += row[n] + n;",
              "if (n % 3 != 0) row[n] = $v; $v += d.words[from + n];"});
    return fill("{ auto* const row = " + own + "; const int from = $x % 1024 * 3, by = $e % 3 * 20 + $u % 2;\n" +
                    "for (int n = 0, end = $u % 41; n < end; ++n) { " + body + " }}\n",
                at);
  }

  string read_others(context at) {
    const string write = fill("s[t] = $e;\n__syncthreads();\n", at);
    at.reading = true;
    const string read = fill("$v += $e;\n", at);
    return write + read + block(at, agreement::block) + "__syncthreads();\n";
  }

  /// Some lanes of a warp go on, and meet among themselves.
  string part_of_warp(context at) {
    const string test = fill("$c", at),
                 call = fill(pick({"$v += __shfl_sync(m, $e, __ffs(m) - 1);", "$v += __ballot_sync(m, $c);",
                                   "$v += __reduce_add_sync(m, $e);", "__syncwarp(m);"}),
                             at);
    at.may_jump = false;
    if (one_in(2))
      return "{ const bool p = " + test + "; const unsigned m = __ballot_sync(~0u, p);\nif (p) {" +
             block(at, agreement::none) + call + "}}\n";
    return fill("for (unsigned m = ~0u, n = $e % 4; m = __ballot_sync(m, n != 0), n != 0; --n) {\n", at) + call +
           block(at, agreement::none) + "}\n";
  }

  /// Empty if none fits.
  string by_turns(const context& at) {
    const auto any = [&](const std::vector<string>& patterns) { return fill(pick(patterns), at) + "\n"; };
    switch (below(4)) {
      case 0:
        return at.together == agreement::none || at.depth >= 3 ? "" : part_of_warp(at);
      case 1:
        if (at.together == agreement::none) return "";
        return any({"if ($c) $v += __shfl_sync(~0u, $e, $e); else $v ^= 3 * __shfl_sync(~0u, $e, $e);",
                    "if ($c) $v += __ballot_sync(~0u, $c); else $v = 5 * __ballot_sync(~0u, $c);"});
      case 2:
        if (!barriers_ || at.together != agreement::block || at.reading) return "";
        return any(
            {"if ($c) { s[t] = $e; __syncthreads(); $v += s[$x % threads]; } else { s[t] += $e; __syncthreads(); "
             "$v ^= s[threads - 1 - t]; }\n__syncthreads();"});
      default:
        return in_step_ ? "" : any({"add_under_lock(d.totals + 17, $e);"});
    }
  }

  string statement(const context& at) {
    const auto any = [&](const std::vector<string>& patterns) { return fill(pick(patterns), at) + "\n"; };
    const bool nests = --budget_ > 0 && at.depth < 3;
    const bool block_meets = barriers_ && at.together == agreement::block;
    if (in_step_ && one_in(3)) {
      if (at.in_else) return any({"$v += __activemask();"});
      return any({"$v += __activemask();", "OF_LANE(t) = $e;", "$v += OF_LANE($x);", "OF_LANE(t) = OF_LANE($x) + $v;"});
    }
    if (string text = by_turns_ && one_in(3) ? by_turns(at) : ""; !text.empty()) return text;
    switch (below(15)) {
      case 0:
      case 1:
        if (nests) return branch(at);
        break;
      case 2:
      case 3:
        if (nests) return loop(at);
        break;
      case 4:
        if (nests && !at.striding) return striding_loop(at);
        break;
      case 5:
      case 6:
        if (block_meets && !at.reading) return read_others(at);
        if (at.may_jump) return any({"if ($c) break;", "if ($c) continue;"});
        break;
      case 7:
        if (block_meets) return any({"__syncthreads();", "__syncthreads();", "$v += __syncthreads_count($c);"});
        if (barriers_ && !at.reading) return any({"s[t] += $e;"});
        break;
      case 8:
      case 9:
        if (!warps_ || at.together == agreement::none) break;
        return any({"$v += __shfl_down_sync(~0u, $e, $n);", "$v ^= __shfl_xor_sync(~0u, $e, $u, 16);",
                    "$v += __shfl_sync(~0u, $e, $e);", "$v += unsigned(__shfl_up_sync(~0u, d.longs[g] + $v, $u) >> 9);",
                    "$v += __shfl_sync(~0u, $v, $u);", "$v += __ballot_sync(~0u, $c);",
                    "$v += __all_sync(0xffffu << (t & 16), $c);", "__syncwarp();", "$v += __reduce_max_sync(~0u, $v);",
                    "$v += __match_any_sync(~0u, $v % 3);",
                    "{ unsigned first; if (t % 32 == 0) first = d.own[g] += $e; $v += __shfl_sync(~0u, first, 0); }"});
      case 10:
        if (one_in(2)) break;
        if (at.loops == 0 && at.depth == 0 && barriers_ && one_in(2)) return any({"if ($c) { s[t] = $e; return; }"});
        return any({"if (t > 20 + $u) return;", "if ($v % 8 == 1) return;", "if (t >= 64) return;",
                    "if ($b && blockIdx.x == 1) return;"});
      case 11:
        return any({"local[$e % 8] = $e;", "local[$u % 8] += $e;", "atomicAdd(&d.totals[$e % 16], $e);",
                    "atomicMax(&d.totals[16], $e);", "add_by_swaps(&d.totals[$e % 4], $e);"});
      case 12:
        return any({"d.own[g] += $e;", "d.pairs[2 * g + 1] ^= $e;", "d.own_bytes[g] += $e;",
                    "d.reversed[2047 - g] += $e;", "d.fours[g] = {$e, $v, $x, $v};",
                    "d.fours[2047 - (g ^ 5)] = {$v, $e, $u, $v};", "d.fours[g].y += $e, d.fours[g].w ^= $v;",
                    "for (unsigned n = 0; n < $u % 5; ++n) d.own[g] += d.words[n + $x];"});
      case 13:
        return row_walk(at);
      default:
        break;
    }
    return any({"$v = $v * 5 + $e;", "$v ^= $e;", "$v = $x;"});
  }

  std::mt19937 random_;
  unsigned seed_;
  int budget_ = 0;
  bool barriers_ = false;
  bool warps_ = false;
  bool in_step_ = false;
  bool by_turns_ = false;
};

}  // namespace

int main(int argc, char** argv) {
  if (argc != 3) return std::fputs("usage: generate FIRST-SEED COUNT\n", stderr), 2;
  std::puts("#include \"compare.cuh\"\n");
  const auto first = static_cast<unsigned>(std::stoul(argv[1]));
  for (unsigned seed = first; seed < first + std::stoul(argv[2]); ++seed)
    std::fputs(generator(seed).kernel().c_str(), stdout);
}
