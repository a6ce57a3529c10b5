// A document's entities as a table, or as lines of JSON.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>

#include "../entities.hpp"
#include "report.hpp"

namespace cli {

/// `name` may be long or not ASCII, so it comes last.
template <class Drain>
void write_entity_table(Buffer& out, const Passage& passage, whom::Slice<const whom::Entity> entities, Drain drain) {
  constexpr std::size_t columns[] = {10, 18, 32, 43, 53, 61};
  out << Line{passage.file} << (passage.document.empty() ? "" : ": ") << Line{passage.document} << '\n';
  out << "mentions  entity  kind          gender     number    quotes  name\n";
  for (const whom::Entity& entity : entities) {
    const std::size_t start = out.size();
    out.append_number(entity.mentions.size())
        .pad_to_width(start, columns[0])
        .append_number(entity.id)
        .pad_to_width(start, columns[1]);
    (out << name_of(entity.kind)).pad_to_width(start, columns[2]);
    (out << (entity.gender == whom::Gender::unknown ? "-" : name_of(entity.gender))).pad_to_width(start, columns[3]);
    (out << name_of(entity.number)).pad_to_width(start, columns[4]);
    out.append_number(entity.quote_count).pad_to_width(start, columns[5])
        << Line{format_entity_name(entity, passage.get_excerpt().bytes)};
    const auto names = list_names(entity, passage.get_excerpt().bytes);
    for (std::size_t index = 0; names.size() > 1 && index < names.size(); ++index)
      (out << (index == 0 ? " (" : ", ") << Line{names[index].first} << ' ').append_number(names[index].second);
    out << (names.size() > 1 ? ")\n" : "\n");
    drain();
  }
}

inline void write_mention(Buffer& out, const Passage& passage, const whom::Mention& mention) {
  write_phrase(out << '{', passage, mention.extent);
  out << R"(,"kind":")" << name_of(mention.kind) << '"';
  if (mention.kind == whom::MentionKind::pronoun) (out << R"(,"confidence":)").append_decimal(mention.confidence, 3);
  out << '}';
}

inline void write_entity_line(Buffer& out, const Passage& passage, const whom::Entity& entity) {
  out << R"({"file":)" << Json{passage.file};
  if (!passage.document.empty()) out << R"(,"document":)" << Json{passage.document};
  (out << R"(,"entity":)").append_number(entity.id)
      << R"(,"name":)" << Json{format_entity_name(entity, passage.get_excerpt().bytes)};
  out << R"(,"kind":")" << name_of(entity.kind) << R"(","gender":")" << name_of(entity.gender);
  out << R"(","number":")" << name_of(entity.number) << '"';
  for (const whom::Mention& member : entity.members)
    (out << (&member == entity.members.begin() ? R"(,"members":[)" : ",")).append_number(member.entity);
  (out << (entity.members.empty() ? "" : "]") << R"(,"quotations":)").append_number(entity.quote_count)
      << R"(,"names":[)";
  const char* separator = "";
  for (const auto& [name, count] : list_names(entity, passage.get_excerpt().bytes))
    (out << std::exchange(separator, ",") << R"({"text":)" << Json{name} << R"(,"count":)").append_number(count) << '}';
  out << R"(],"mentions":[)";
  for (const whom::Mention& mention : entity.mentions)
    write_mention(out << (&mention == entity.mentions.begin() ? "" : ","), passage, mention);
  out << "]}\n";
}

}  // namespace cli
