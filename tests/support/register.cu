// A variant's global constructors, which register its test cases, run when it is first entered.
void register_kernel_tests() {}
