// Usage: WORD_CAPACITY ENTITY_CAPACITY FILE... Prints the small model's links as the JSON lines that the scorer reads.
#include <fstream>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

#include "whom.hpp"

int main(int count, char** arguments) {
  if (count < 3) return 2;
  std::vector<whom::Workspace::Word> words(std::stoul(arguments[1]));
  std::vector<whom::Workspace::Phrase> phrases(words.size());
  std::vector<whom::Workspace::Entity> entities(std::stoul(arguments[2]));
  whom::Engine engine(whom::default_model(),
                      {{words.data(), words.size()}, phrases.data(), {entities.data(), entities.size()}});
  for (int index = 3; index < count; ++index) {
    std::ostringstream contents;
    contents << std::ifstream(arguments[index], std::ios::binary).rdbuf();
    const std::string text = contents.str();
    for (const whom::Link& link : engine.resolve(text)) {
      std::cout << R"({"file":")" << arguments[index] << R"(","start":)" << link.pronoun.start << R"(,"antecedents":[)";
      const char* separator = "";
      for (const whom::Extent& phrase : link.antecedents) {
        std::cout << separator << R"({"head_start":)" << phrase.head_start() << R"(,"head_end":)" << phrase.head_end()
                  << '}';
        separator = ",";
      }
      std::cout << "]}\n";
    }
  }
}
