#include <cstdio>
#include <string_view>

#include "whom.hpp"

const unsigned char* get_tables_in_other_file();

int main() {
  const std::string_view text = "We thanked the nurse who stayed.";
  whom::Resolver resolver;
  for (const whom::Link& link : resolver.resolve(text)) {
    for (const whom::Extent& phrase : link.antecedents) std::printf("%.*s\n", phrase.length, phrase.text(text).data());
  }
  return get_tables_in_other_file() == whom::default_model().bytes().data() ? 0 : 1;
}
