// A child process that is built with AddressSanitizer, which is particular about LD_PRELOAD.

#include <cstdio>

int main() { std::puts("ran"); }
