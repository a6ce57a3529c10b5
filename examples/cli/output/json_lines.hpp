// Rewrites one field of each JSON line as a document of its own. Every other byte stays.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "../input/json_field.hpp"
#include "../run.hpp"
#include "escape.hpp"

namespace cli {

class JsonLineRewriter {
 public:
  JsonLineRewriter(const Options& options, const std::string& name, Resolver& engine, const whom::Aliases* aliases,
                   whom::RewriteOptions rewriting)
      : field_(options.field, name), engine_(engine), aliases_(aliases), rewriting_(rewriting) {
    engine.reset();
    check_status(engine.set_markup(get_markup(options.get_input_kind(name))), name);
  }

  void rewrite_lines(InputFile& file, Channel& channel) {
    std::string line;
    for (std::string_view chunk; !(chunk = file.read_chunk()).empty();) {
      for (std::size_t end; (end = chunk.find('\n')) != std::string_view::npos; chunk.remove_prefix(end + 1)) {
        rewrite_line(line.append(chunk.substr(0, end + 1)), channel.get_buffer());
        line.clear();
        channel.flush_if_large();
      }
      line.append(chunk);
    }
    rewrite_line(line, channel.get_buffer());
  }

 private:
  void rewrite_line(std::string_view line, Buffer& out) {
    if (line.substr(0, byte_order_mark.size()) == byte_order_mark) {
      out << byte_order_mark;
      line.remove_prefix(byte_order_mark.size());
    }
    std::size_t written = 0;
    if (const JsonString* value = field_.find_field(line, ++lines_); value != nullptr && !value->get_text().empty()) {
      engine_.track_entities(aliases_, value->get_text().size());
      find_edits(value->get_text(), engine_, rewriting_, [&](const whom::Edit& found) {
        const whom::Replacement& edit = found.replacement;
        out << line.substr(written, value->get_line_offset(edit.start) - written);
        write_escaped<JsonStyle>(out, edit.text);
        written = value->get_line_offset(edit.end);
      });
    }
    out << line.substr(written);
  }

  JsonField field_;
  Resolver& engine_;
  const whom::Aliases* aliases_;
  whom::RewriteOptions rewriting_;
  std::size_t lines_ = 0;
};

}  // namespace cli
