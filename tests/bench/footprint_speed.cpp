// Counts the Cortex-M4's instructions for one passage. QEMU's -icount makes each take a nanosecond.
// It also prints the sizes that make up a resolver's RAM.
#include <cstdint>
#include <string_view>

#include "../platforms/passage.h"
#include "board.h"
#include "whom.hpp"

namespace {

constexpr std::uint32_t instructions_per_tick = 40;  // SysTick runs at 25 MHz.
constexpr std::string_view text(passage, sizeof passage - 1);
whom::Resolver resolver;

void print_metric(std::string_view name, std::uint32_t number) {
  char digits[12];
  std::size_t offset = sizeof digits;
  digits[--offset] = '\n';
  for (; number != 0; number /= 10) digits[--offset] = static_cast<char>('0' + number % 10);
  digits[--offset] = ' ';
  board_write(name.data(), name.size());
  board_write(digits + offset, sizeof digits - offset);
}

std::uint32_t count_tokens() {
  whom::detail::text::Scanner scanner;
  scanner.feed_chunk(text);
  scanner.finish_input();
  std::uint32_t count = 0;
  for (whom::detail::syntax::Word word; scanner.read_token(word);) ++count;
  return count;
}

}  // namespace

int main() {
  struct SysTick {
    std::uint32_t control, reload, current;
  };
  auto& timer = *reinterpret_cast<volatile SysTick*>(0xE000E010);  // NOLINT(performance-no-int-to-ptr)
  constexpr std::uint32_t mask = 0xFFFFFF;
  timer.reload = mask;
  timer.control = 5;  // Counts down, on the processor's clock.
  const std::uint32_t before = timer.current;
  static_cast<void>(resolver.resolve(text));
  while (resolver.next() != nullptr) continue;
  print_metric("instructions", ((before - timer.current) & mask) * instructions_per_tick);
  print_metric("tokens", count_tokens());
  print_metric("engine_bytes", sizeof(whom::Engine));
  print_metric("word_bytes", sizeof(whom::Workspace::Word) + sizeof(whom::Workspace::Phrase));
  print_metric("entity_bytes", sizeof(whom::Workspace::Entity));
}
