// The named entities of each sentence or paragraph, as a line of text or of JSON.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "report.hpp"
#include "whom/coref/gather.hpp"
#include "whom/rewrite/chunks.hpp"

namespace cli {

class ChunkReporter {
 public:
  /// Borrows both.
  ChunkReporter(const Passage& passage, const std::vector<whom::Chunk>& chunks)
      : passage_(passage), chunks_(chunks), entities_(chunks.size()) {}

  void add_entity(std::size_t chunk, const whom::ChunkEntity& entity) {
    entities_[chunk].push_back({entity.entity, entity.kind, std::string(entity.name)});
  }

  /// Gives each entity its final id, and keeps one record of it in each chunk, with the longest name.
  void apply_merges(const std::vector<whom::Mention>& mentions) {
    std::vector<std::uint32_t> ids(whom::entity_room({mentions.data(), mentions.size()}) + 1);
    whom::MergeTable table({ids.data(), ids.size()});
    for (const whom::Mention& mention : mentions) {
      if (mention.kind == whom::MentionKind::merge)
        check_status(table.add_merge(mention.merged_entity, mention.entity), "a merge");
    }
    for (std::vector<NamedEntity>& entities : entities_) {
      std::unordered_map<std::uint32_t, std::size_t> indices;
      for (NamedEntity& entity : std::exchange(entities, {})) {
        entity.id = table.find_final_id(entity.id);
        const auto [entry, is_new] = indices.emplace(entity.id, entities.size());
        if (is_new) entities.emplace_back();
        if (entity.name.size() > entities[entry->second].name.size()) entities[entry->second] = std::move(entity);
      }
    }
  }

  /// `story.txt:3:1: Ana Ruiz; Acme Corp.`
  void write_row(Buffer& out, std::size_t chunk) const {
    out << Line{passage_.file} << ':' << passage_.get_line_column(chunks_[chunk].start) << ':';
    for (const NamedEntity& entity : entities_[chunk])
      out << (&entity == entities_[chunk].data() ? " " : "; ") << Line{entity.name};
    out << '\n';
  }

  void write_json_line(Buffer& out, std::size_t chunk) const {
    (out << R"({"file":)" << Json{passage_.file} << R"(,"start":)").append_number(chunks_[chunk].start);
    (out << R"(,"end":)").append_number(chunks_[chunk].end) << R"(,"entities":[)";
    for (const NamedEntity& entity : entities_[chunk]) {
      (out << (&entity == entities_[chunk].data() ? "" : ",") << R"({"entity":)").append_number(entity.id);
      out << R"(,"name":)" << Json{entity.name} << R"(,"kind":")" << name_of(entity.kind) << R"("})";
    }
    out << "]}\n";
  }

 private:
  struct NamedEntity {
    std::uint32_t id = 0;
    whom::EntityKind kind = whom::EntityKind::unknown;
    std::string name;
  };

  const Passage& passage_;
  const std::vector<whom::Chunk>& chunks_;
  std::vector<std::vector<NamedEntity>> entities_;
};

}  // namespace cli
