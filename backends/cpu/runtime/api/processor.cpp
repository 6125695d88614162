#include <cpuid.h>

#include <array>

#include <lockstep/cpu/processor.hpp>

namespace lockstep::detail::cpu {

std::string processor_name() {
  std::array<unsigned, 13> words{};  // Three leaves of four words, and a terminator.
  for (unsigned leaf = 0; leaf < 3; ++leaf) {
    unsigned* out = &words.at(std::size_t{4} * leaf);
    __get_cpuid(0x80000002 + leaf, out, out + 1, out + 2, out + 3);
  }
  std::string name(reinterpret_cast<const char*>(words.data()));
  name.erase(name.find_last_not_of(' ') + 1);
  name.erase(0, name.find_first_not_of(' '));
  return name;
}

}  // namespace lockstep::detail::cpu
