// `__shared__` variables become thread-local, since an operating-system thread runs one block at a time. Every
// `extern __shared__` array becomes another name for that thread's dynamic shared memory.
#include "rewrite.hpp"

namespace lockstep::cc {

void rewrite_shared(const token_list& tokens, std::size_t shared, bool checked, editor& edit) {
  const token_range declaration = declaration_around(tokens, shared);
  const std::size_t keyword = find_outside_brackets(tokens, declaration, "extern");
  edit.replace(shared, "thread_local");
  if (keyword == no_token) return;

  for (const token_range item : split_list(tokens, declaration)) {
    const declarator array = read_declarator(tokens, item, item.first == declaration.first);
    if (!array.named || tokens[array.name + 1] != "[") continue;
    const std::string name(tokens[array.name].text);
    if (tokens[shared].runs_in == space::declarations) {
      // `__thread` promises that no other file initialises it. The label goes before any attribute.
      std::size_t end = array.name + 1;
      while (tokens[end] == "[") end = tokens.skip(end);
      edit.replace(shared, "__thread");
      edit.insert_after(end - 1,
                        joined({" __asm__(\"lockstep_detail_", checked ? "guarded" : "dynamic", "_shared\")"}));
    } else {
      // In a template, g++ ignores such a label. The reference is static so that lambdas need not capture it.
      edit.replace(keyword, "__attribute__((unused)) static");
      edit.replace(array.name, "(&" + name + ')');
      edit.insert_after(item.end - 1, joined({" = ", support, "dynamic_shared_as<decltype(", name, ")>()"}));
    }
  }
}

}  // namespace lockstep::cc
