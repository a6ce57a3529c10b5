// Writes a document's text, links, entities, quotations and network as the data that the HTML page's script draws.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include "../entities.hpp"
#include "../system/system.hpp"
#include "page_text.hpp"
#include "report.hpp"
#include "whom/coref/network.hpp"

namespace cli {

/// A JSON string in which nothing can close or comment out the script element that holds it.
struct ScriptJson {
  std::string_view text;

  static bool is_plain(signed char byte) { return byte != '<' && JsonStyle::is_plain(byte); }
  static bool is_special(std::string_view character) { return JsonStyle::is_special(character); }
  static std::size_t write_escape(Buffer& out, std::string_view rest, std::size_t length) {
    return JsonStyle::write_escape(out, rest, length);
  }
};

inline Buffer& operator<<(Buffer& out, ScriptJson value) {
  write_escaped<ScriptJson>(out << '"', value.text);
  return out << '"';
}

/// Turns offsets in bytes into JavaScript's, which count UTF-16 units.
class ScriptOffsets {
 public:
  explicit ScriptOffsets(std::string_view text) {
    std::uint64_t units = 0;
    for (std::size_t offset = 0; offset < text.size();) {
      const std::size_t length = std::max<std::size_t>(1, measure_utf8_character(text.substr(offset)));
      offset += length;
      units += length == 4 ? 2 : 1;
      if (length > 1) marks_.push_back({offset, units});
    }
  }

  std::uint64_t convert_offset(std::uint64_t offset) const {
    const auto after =
        std::partition_point(marks_.begin(), marks_.end(), [offset](const Mark& mark) { return mark.bytes <= offset; });
    return after[-1].units + (offset - after[-1].bytes);
  }

 private:
  struct Mark {
    std::uint64_t bytes = 0;
    std::uint64_t units = 0;
  };

  std::vector<Mark> marks_ = {{}};  // The start, and the end of each character beyond ASCII.
};

/// Call `add_link` with each link, and then `finish_article`. page.js says what the data holds.
class Article {
 public:
  Article(Buffer& out, const Passage& passage)
      : out_(out), text_(passage.get_excerpt().bytes, passage.markup), offsets_(text_.get_text()) {
    const std::string title =
        get_base_name(passage.file) + (passage.document.empty() ? "" : ": ") + get_base_name(passage.document);
    out_ << R"(<article><script type="application/json">{"title":)" << ScriptJson{title};
    out_ << R"(,"text":)" << ScriptJson{text_.get_text()} << R"(,"links":[)";
  }

  EntityField add_link(const Report& report) {
    const whom::Link& link = report.link;
    if (is_surely_no_pronoun(link)) return {};
    write_span(std::exchange(has_links_, true) ? ",\n{" : "\n{", link.pronoun);
    const EntityField field = {(out_ << R"(,"entity":)").size(), link.entity};
    out_.append_number(link.entity) << ',';
    write_answer(link.antecedents, link.confidence);
    out_ << R"(,"runners_up":[)";
    for (const whom::Candidate& other : report.runners_up) {
      out_ << (&other == report.runners_up.begin() ? "{" : ",{");
      write_answer(other.antecedents, other.probability);
      out_ << '}';
    }
    out_ << "]}";
    return field;
  }

  void finish_article(whom::Slice<const whom::Entity> entities, whom::Slice<const whom::Quote> quotes) {
    out_ << R"(],"entities":[)";
    for (const whom::Entity& entity : entities) {
      (out_ << (&entity == entities.begin() ? "\n" : ",\n") << R"({"entity":)").append_number(entity.id);
      out_ << R"(,"name":)" << ScriptJson{format_name(entity)} << R"(,"kind":")" << name_of(entity.kind);
      out_ << R"(","mentions":[)";
      for (const whom::Mention& mention : entity.mentions)
        write_span(&mention == entity.mentions.begin() ? "{" : ",{", mention.extent) << '}';
      out_ << "]}";
    }
    out_ << R"(],"quotes":[)";
    for (const whom::Quote& quote : quotes) {
      write_range(&quote == quotes.begin() ? "\n{" : ",\n{", quote.start, quote.end);
      (out_ << R"(,"speaker":)").append_number(quote.speaker);
      (out_ << R"(,"confidence":)").append_decimal(quote.confidence, 2) << '}';
    }
    out_ << R"(],"edges":[)";
    write_edges(entities, quotes);
    out_ << "]}</script></article>\n";
  }

 private:
  static std::string get_base_name(const std::string& path) { return path.substr(os::find_base_name(path)); }

  /// Only among the most mentioned people, since the number of edges may be quadratic.
  void write_edges(whom::Slice<const whom::Entity> entities, whom::Slice<const whom::Quote> quotes) {
    constexpr std::size_t max_node_count = 100;
    const whom::Entity* end = entities.begin();
    for (std::size_t node_count = 0; end != entities.end() && node_count < max_node_count; ++end) {
      if (whom::is_network_node(*end)) ++node_count;
    }
    std::vector<whom::Network::Slot> slots(whom::Network::compute_capacity(entities, quotes));
    whom::Network network;
    check_status(network.build(entities, quotes, {slots.data(), slots.size()}), "the network");
    bool has_edges = false;
    network.for_each_edge([&](const whom::NetworkEdge& edge) {
      if (edge.source >= end || edge.target >= end) return;
      (out_ << (std::exchange(has_edges, true) ? ",\n" : "\n") << R"({"source":)").append_number(edge.source->id);
      (out_ << R"(,"target":)").append_number(edge.target->id);
      (out_ << R"(,"paragraphs":)").append_number(edge.paragraph_count);
      (out_ << R"(,"answers":)").append_number(edge.answer_count) << '}';
    });
  }

  /// The entity's name in the displayed text. In the source, markup may lie inside it.
  std::string format_name(whom::Entity entity) const {
    const auto map_extent = [this](whom::Extent& extent) {
      const std::size_t length = text_.slice_text(extent.start, extent.end()).size();
      extent.start = text_.map_start(extent.start);
      extent.length = static_cast<std::uint16_t>(length);
    };
    std::vector<whom::Mention> members(entity.members.begin(), entity.members.end());
    for (whom::Mention& member : members) map_extent(member.extent);
    map_extent(entity.name);
    entity.members = {members.data(), members.size()};
    return format_entity_name(entity, text_.get_text());
  }

  Buffer& write_range(std::string_view opening, std::uint64_t start, std::uint64_t end) {
    (out_ << opening << R"("start":)").append_number(offsets_.convert_offset(text_.map_start(start)));
    return (out_ << R"(,"end":)").append_number(offsets_.convert_offset(text_.map_end(end)));
  }

  Buffer& write_span(std::string_view opening, const whom::Extent& extent) {
    return write_range(opening, extent.start, extent.end());
  }

  void write_answer(const whom::Antecedents& phrases, float confidence) {
    (out_ << R"("confidence":)").append_decimal(confidence, 2) << R"(,"antecedents":[)";
    for (const whom::Extent& phrase : phrases) write_span(&phrase == phrases.begin() ? "{" : ",{", phrase) << '}';
    out_ << ']';
  }

  Buffer& out_;
  PageText text_;
  ScriptOffsets offsets_;
  bool has_links_ = false;
};

}  // namespace cli
