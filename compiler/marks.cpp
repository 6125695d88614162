#include "marks.hpp"

#include <llvm/Demangle/Demangle.h>

#include "system.hpp"

namespace lockstep::compiler {

std::string title_of(const GlobalValue& value) {
  if (has_mark(&value, mark::title)) return mark_of(&value, mark::title).getValueAsString().str();
  const std::string mangled = value.getName().split("__intern__").first.split('.').first.str();
  ItaniumPartialDemangler reader;
  const bool is_function = !reader.partialDemangle(mangled.c_str()) && reader.isFunction();
  const std::unique_ptr<char, void (*)(void*)> name(is_function ? reader.getFunctionName(nullptr, nullptr) : nullptr,
                                                    std::free);
  std::string title = name != nullptr ? name.get() : demangle(mangled);
  support::replace_all(title, "(anonymous namespace)::", "");
  support::replace_all(title, "lockstep_cpu::", "");
  return title;
}

const DILocation* users_place(const DILocation* place) {
  const auto is_library = [](StringRef file) {
    return file.contains("lockstep/cpu/") || file.contains("/include/c++/") || file.contains("/cccl/");
  };
  while (place != nullptr && is_library(place->getFilename())) place = place->getInlinedAt();
  return place;
}

}  // namespace lockstep::compiler
