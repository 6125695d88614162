#include "ptx/forms.hpp"

namespace lockstep::compiler::ptx {
namespace {

constexpr std::pair<StringLiteral, StringLiteral> named_choices[] = {
    {"BITS", "b16|b32|b64"},
    {"SIGNED", "s16|s32|s64"},
    {"UNSIGNED", "u16|u32|u64"},
    {"INT", "SIGNED|UNSIGNED"},
    {"WORD", "u32|s32"},
    {"WORDS", "WORD|u64|s64"},
    {"FLOAT", "f32|f64"},
    {"HALF", "f16|f16x2"},
    {"BFLOAT", "bf16|bf16x2"},
    {"STORED", "b8|u8|s8|BITS|INT|FLOAT|b128"},
    {"ROUND", "rn|rz|rm|rp"},
    {"WHOLE", "rni|rzi|rmi|rpi"},
    {"ORDER", "eq|ne|lt|le|gt|ge"},
    {"FLOAT_ORDER", "ORDER|equ|neu|ltu|leu|gtu|geu|num|nan"},
    {"LOGIC", "and|or|xor"},
    {"REDUCTION", "LOGIC|add|inc|dec|min|max"},
    {"SHARED", "shared|shared::cta|shared::cluster"},
    {"SPACE", "global|SHARED|local|const|param|param::entry"},
    {"SCOPE", "cta|cluster|gpu|sys"},
    {"SEMANTICS", "relaxed|acquire|release|acq_rel"},
    {"EVICT_L1", "L1::evict_normal|L1::evict_unchanged|L1::evict_first|L1::evict_last|L1::no_allocate"},
    {"EVICT_L2", "L2::evict_normal|L2::evict_unchanged|L2::evict_first|L2::evict_last"},
    {"FETCH_SIZE", "L2::64B|L2::128B|L2::256B"},
};

constexpr StringLiteral lacking_opcodes[] = {
    "wmma",      "wgmma",       "tcgen05", "tensormap", "multimem", "clusterlaunchcontrol",
    "tex",       "tld4",        "txq",     "istypep",   "suld",     "sust",
    "sured",     "suq",         "call",    "ret",       "brx",      "alloca",
    "stacksave", "stackrestore"};

/// Of tensor copies, of sparse products, of clusters, and of what came after sm_90.
constexpr StringLiteral lacking_modifiers[] = {"tensor",
                                               "multicast::cluster",
                                               "cp_mask",
                                               "f32x2",
                                               "rs",
                                               "oob",
                                               "e2m1x2",
                                               "e2m3x2",
                                               "e3m2x2",
                                               "ue8m0x2",
                                               "e2m1x4",
                                               "e2m3x4",
                                               "e3m2x4",
                                               "e4m3x4",
                                               "e5m2x4",
                                               "s2f6x2",
                                               "param::func",
                                               "sp",
                                               "sp::ordered_metadata",
                                               "block_scale",
                                               "kind::f8f6f4",
                                               "m16n16",
                                               "m8n16",
                                               "m16n8"};

/// The same, where the modifiers also have a use that we run.
constexpr StringLiteral lacking_patterns[] = {
    "st.bulk.weak?.shared::cta?",
    "st.async.mmio?.weak|release?.SCOPE?.SPACE?.mbarrier::complete_tx::bytes?.v2|v4?.STORED",
    "red.async.mmio?.relaxed|release.SCOPE.SPACE?.mbarrier::complete_tx::bytes?.REDUCTION.STORED",
    "cp.async.bulk.shared::cluster.shared::cta.mbarrier::complete_tx::bytes",
    "cp.reduce.async.bulk.shared::cluster.shared::cta.mbarrier::complete_tx::bytes.REDUCTION.STORED",
    "redux.sync.min|max.abs?.NaN?.f32",
    "add|sub|fma.ROUND?.sat?.f32.f16|bf16",
};

constexpr StringLiteral lacking_directives[] = {"local",         "shared",      "global",        "const", "param",
                                                "extern",        "visible",     "weak",          "func",  "entry",
                                                "branchtargets", "calltargets", "callprototype", "loc",   "file"};

struct choice_group {
  SmallVector<StringRef> choices;
  bool optional = false;

  explicit choice_group(StringRef text) : optional(text.ends_with("?")) { add(text.rtrim('?')); }

  void add(StringRef text) {
    for (const StringRef choice : split(text, '|')) {
      const auto* const known = find_if(named_choices, [&](const auto& each) { return each.first == choice; });
      known == std::end(named_choices) ? choices.push_back(choice) : add(known->second);
    }
  }

  bool operator()(StringRef word) const { return is_contained(choices, word); }
};

/// An instruction's name in its parts.
struct spelling {
  StringRef opcode;
  SmallVector<StringRef, 8> modifiers, types;

  explicit spelling(const instruction& code) : opcode(code.opcode()) {
    for (const StringRef word : drop_begin(split(code.name, '.')))
      (type_named(word) ? types : modifiers).push_back(word);
  }
};

struct name_pattern {
  choice_group opcodes;
  std::vector<choice_group> modifiers, types;

  explicit name_pattern(StringRef text) : opcodes(text.split('.').first) {
    for (const StringRef part : drop_begin(split(text, '.'))) {
      choice_group group(part);
      (type_named(group.choices[0]) ? types : modifiers).push_back(std::move(group));
    }
  }

  [[nodiscard]] bool matches(spelling name) const {
    if (!opcodes(name.opcode) || name.types.size() != types.size()) return false;
    if (!all_of(zip(types, name.types), [](const auto& pair) { return std::get<0>(pair)(std::get<1>(pair)); }))
      return false;
    for (const choice_group& group : modifiers) {
      auto* const found = find_if(name.modifiers, std::cref(group));
      if (found != name.modifiers.end()) {
        name.modifiers.erase(found);
      } else if (!group.optional) {
        return false;
      }
    }
    return name.modifiers.empty();
  }

  [[nodiscard]] bool knows(StringRef word) const {
    const auto has_word = [&](const choice_group& group) { return group(word); };
    return any_of(modifiers, has_word) || any_of(types, has_word);
  }
};

struct table_row : form {
  name_pattern names;
  bool only_writes_registers;
};

const StringMap<std::vector<table_row>>& rows_by_opcode() {
  static const auto table = [] {
    StringMap<std::vector<table_row>> rows;
    const auto add = [&](std::initializer_list<form_list> families, bool only_writes_registers) {
      for (const form_list& family : families) {
        for (const form& each : family) {
          const table_row row{each, name_pattern(each.pattern), only_writes_registers};
          for (const StringRef opcode : row.names.opcodes.choices) rows[opcode].push_back(row);
        }
      }
    };
    add({integer_forms(), bit_forms(), float_forms(), half_forms(), comparison_forms(), conversion_forms(),
         move_forms(), video_forms()},
        true);
    add({memory_forms(), atomic_forms(), asynchronous_forms(), warp_forms(), matrix_forms(), control_forms()}, false);
    return rows;
  }();
  return table;
}

/// A load or a store of more than 128 bits.
bool is_too_wide(const instruction& code) {
  if ((code.opcode() != "ld" && code.opcode() != "st") || code.types.size() != 1) return false;
  return code.types[0].bits == (code.has("v8") ? 32 : code.has("v4") ? 64 : 0);
}

}  // namespace

const form& form_of(const instruction& code) {
  const auto rows = rows_by_opcode().find(code.opcode());
  if (rows == rows_by_opcode().end()) throw malformed("unknown instruction '" + code.opcode() + "'");

  const spelling name(code);
  const size_t given = code.operands.size();
  std::optional<operand_count> wanted;
  for (const table_row& row : rows->second) {
    if (!row.names.matches(name)) continue;
    if (given >= row.operands.least && given <= row.operands.most) return row;
    if (!wanted) wanted = row.operands;
  }
  if (wanted) {
    const std::string upper = wanted->most == wanted->least ? "" : " to " + std::to_string(wanted->most);
    throw malformed("'" + code.name + "' takes " + Twine(wanted->least) + upper + " operands, not " + Twine(given));
  }
  for (const StringRef word : drop_begin(split(code.name, '.'))) {
    if (none_of(rows->second, [&](const table_row& row) { return row.names.knows(word); })) {
      throw malformed("'" + code.opcode() + "' has no modifier '." + word + "'");
    }
  }
  throw malformed("'" + code.name + "' is no form of '" + code.opcode() +
                  "': a modifier is missing, or does not go with another");
}

bool only_writes_registers(const form& meaning) { return static_cast<const table_row&>(meaning).only_writes_registers; }

bool lacks_instruction(const instruction& code) {
  static const std::vector<name_pattern> patterns(std::begin(lacking_patterns), std::end(lacking_patterns));
  const spelling name(code);
  return is_contained(lacking_opcodes, name.opcode) || is_too_wide(code) ||
         any_of(name.modifiers, [](StringRef word) { return is_contained(lacking_modifiers, word); }) ||
         any_of(patterns, [&](const name_pattern& each) { return each.opcodes(name.opcode) && each.matches(name); });
}

bool lacks_directive(StringRef name) { return is_contained(lacking_directives, name); }

}  // namespace lockstep::compiler::ptx
