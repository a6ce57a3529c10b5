// A document's quotations as a table, or as lines of JSON.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <unordered_map>

#include "../entities.hpp"
#include "report.hpp"

namespace cli {

/// Reports the quotations of one document.
class QuoteReporter {
 public:
  /// Borrows `passage`. `entities` must include every speaker.
  QuoteReporter(const Passage& passage, whom::Slice<const whom::Entity> entities) : passage_(passage) {
    for (const whom::Entity& entity : entities)
      names_[entity.id] = format_entity_name(entity, passage.get_excerpt().bytes);
  }

  void write_header(Buffer& out) const {
    out << Line{passage_.file} << (passage_.document.empty() ? "" : ": ") << Line{passage_.document} << '\n';
    out << "position    entity  confidence  speaker: quotation\n";
  }

  /// The name and the text may be long or not ASCII, so they come last.
  void write_row(Buffer& out, const whom::Quote& quote) const {
    constexpr std::size_t columns[] = {12, 20, 32};
    const std::size_t start = out.size();
    (out << passage_.get_line_column(quote.start) << ' ').pad_to_width(start, columns[0]);
    if (quote.speaker == 0) {
      ((out << '-').pad_to_width(start, columns[1]) << '-').pad_to_width(start, columns[2]) << "(unknown)";
    } else {
      out.append_number(quote.speaker)
          .pad_to_width(start, columns[1])
          .append_decimal(quote.confidence, 2)
          .pad_to_width(start, columns[2]);
      out << Line{names_.at(quote.speaker)};
    }
    out << ": " << Line{passage_.get_excerpt().between(quote.start, quote.end)} << '\n';
  }

  void write_json_line(Buffer& out, const whom::Quote& quote) const {
    const whom::Excerpt text = passage_.get_excerpt();
    out << R"({"file":)" << Json{passage_.file};
    if (!passage_.document.empty()) out << R"(,"document":)" << Json{passage_.document};
    (out << R"(,"start":)").append_number(passage_.get_file_start(quote.start));
    (out << R"(,"end":)").append_number(passage_.get_file_end(quote.end)) << R"(,"text":)";
    write_json_part(out, text.between(quote.start, quote.end), text.bytes);
    if (quote.speaker == 0) {
      out << R"(,"speaker":null,"name":null)";
    } else {
      (out << R"(,"speaker":)").append_number(quote.speaker) << R"(,"name":)" << Json{names_.at(quote.speaker)};
    }
    (out << R"(,"confidence":)").append_decimal(quote.confidence, 3) << "}\n";
  }

 private:
  const Passage& passage_;
  std::unordered_map<std::uint32_t, std::string> names_;
};

}  // namespace cli
