// Resolves raw text with the default model, on a board with 32 KiB of RAM.
#include <string_view>

#include "print.hpp"
#include "whom.hpp"

namespace {

constexpr std::string_view text = "The engineer stopped the pump, because it was leaking.";

whom::CompactResolver resolver;

}  // namespace

int main() {
  bool is_resolved = false;
  for (const whom::Link& link : resolver.resolve(text)) {
    print_text(link, text);
    is_resolved = !link.antecedents.empty() && link.antecedents[0].text(text) == "the pump"sv;
  }
  return is_resolved ? 0 : 1;
}
