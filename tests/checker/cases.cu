// Lists the cases with their words, or runs one: cases [NAME faulty|mended]. It ignores all of CUDA's errors.
#include <cstdio>
#include <cstring>

#include "cases.cuh"

static const test_case* first_case = nullptr;

test_case::test_case(const char* name, const char* word, void (*run)(bool))
    : name(name), word(word), run(run), next(first_case) {
  first_case = this;
}

int main(int argc, char** argv) {
  for (const test_case* each = first_case; each != nullptr; each = each->next) {
    if (argc != 3) std::printf("%s %s\n", each->name, each->word);
    if (argc != 3 || std::strcmp(argv[1], each->name) != 0) continue;
    each->run(std::strcmp(argv[2], "faulty") == 0);
    cudaDeviceSynchronize();
    std::puts("ran");
  }
}
