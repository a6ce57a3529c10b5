// The two papers alone: tagged tokens in, a memory of 170 cases, and no model.
#define WHOM_NO_DEFAULT_MODEL
#include <cstdint>
#include <string_view>

#include "print.hpp"
#include "whom.hpp"

namespace {

// A space ends each word and each tag.
constexpr std::string_view text = "Workers rang the sister of the engineer who warned them ";
constexpr std::string_view tags = "NNS VBD DT NN IN DT NN WP VBD PRP ";
constexpr std::uint64_t sister[] = {text.find("sister")};

whom::PaperResolver resolver;
whom::FixedCaseBase<170> cases;

/// Returns the field of `list` at `offset`, and advances `offset` past its space.
std::string_view read_field(std::string_view list, std::size_t& offset) {
  const std::size_t start = offset;
  while (list[offset++] != ' ') continue;
  return {list.data() + start, offset - 1 - start};
}

/// Gives the resolver the sentence. It is not inlined, so that its token is off the stack while links are read.
[[gnu::noinline]] bool add_sentence() {
  for (std::size_t offset = 0, tag_offset = 0; offset < text.size();) {
    const std::size_t start = offset;
    const std::string_view word = read_field(text, offset);
    if (resolver.add({word, read_field(tags, tag_offset), start, offset - 1}) != whom::Status::ok) return false;
  }
  resolver.finish();
  return true;
}

}  // namespace

int main() {
  resolver.set_cases(&cases);
  if (!add_sentence()) return 1;
  while (const whom::Link* link = resolver.next()) {
    print_text(*link, text);
    if (link->form == whom::Form::who && resolver.teach(cases, sister) != whom::Status::ok) return 1;
  }

  print_text("Again, with one case.\n"sv);
  bool learned = false;
  if (!add_sentence()) return 1;
  while (const whom::Link* link = resolver.next()) {
    print_text(*link, text);
    learned = learned || (!link->antecedents.empty() && link->antecedents[0].head_start() == sister[0]);
  }
  return learned ? 0 : 1;
}
