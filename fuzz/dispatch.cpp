// The entry point of the combined program. It runs the target whose name it was started by.
#include <dlfcn.h>

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <string>

namespace {

int (*target)(const std::uint8_t* data, std::size_t size) = nullptr;

}  // namespace

// NOLINTNEXTLINE(readability-non-const-parameter): libFuzzer's signature.
extern "C" int LLVMFuzzerInitialize(int* /*count*/, char*** arguments) {
  const std::string symbol = "run_" + std::filesystem::path(**arguments).filename().string();
  target = reinterpret_cast<decltype(target)>(dlsym(RTLD_DEFAULT, symbol.c_str()));
  if (target != nullptr) return 0;
  std::fprintf(stderr, "no fuzz target defines %s\n", symbol.c_str());
  std::abort();
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) { return target(data, size); }
