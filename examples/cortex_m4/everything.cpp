// Resolves raw text with the default model, learns a correction, saves the memory and reloads it.
#include <cstdint>
#include <string_view>

#include "print.hpp"
#include "whom.hpp"

namespace {

constexpr std::string_view text = "The pump failed. We rang the sister of the engineer, who lives nearby.";
constexpr std::uint64_t pronoun = text.find("who");

whom::Resolver resolver;
whom::FixedCaseMemory<2> memory;
// The saved memory is beside the code, where a real board has flash. This board can write there directly.
[[gnu::section(".storage")]] unsigned char storage[4096];

/// Prints the links, and returns where the head of the last antecedent starts.
std::uint64_t resolve_and_print() {
  std::uint64_t head = 0;
  for (const whom::Link& link : resolver.resolve(text)) {
    print_text(link, text);
    if (!link.antecedents.empty()) head = link.antecedents[0].head_start();
  }
  return head;
}

}  // namespace

int main() {
  using whom::Status;
  constexpr std::uint64_t sister = text.find("sister");
  constexpr std::uint64_t engineer = text.find("engineer");
  resolver.set_memory(&memory);
  const std::uint64_t other[] = {resolve_and_print() == sister ? engineer : sister};

  print_text("Teaching the other reading, saving and reloading.\n"sv);
  if (resolver.teach(memory, text, pronoun, other) != Status::ok) return 1;
  const std::size_t size = memory.saved_size();
  if (memory.save(storage, sizeof storage) != Status::ok) return 1;
  memory.clear();
  if (memory.load(storage, size) != Status::ok) return 1;
  return resolve_and_print() == other[0] ? 0 : 1;
}
