// Output that is held until its document ends, so that each entity number in it can be the final one.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <string_view>
#include <vector>

#include "../errors.hpp"
#include "buffer.hpp"
#include "whom/coref/gather.hpp"

namespace cli {

/// Where a link's entity number is in a buffer.
struct EntityField {
  std::size_t offset = 0;
  std::uint32_t entity = 0;
};

class DeferredOutput {
 public:
  /// The same buffer each time.
  Buffer& get_buffer() { return buffer_; }
  bool is_empty() const { return buffer_.size() == 0 && full_blocks_.empty(); }

  /// Call it after each link is written, with that link's field.
  void add_field(EntityField field) {
    if (field.entity != 0) fields_.push_back(field);
    if (buffer_.size() < block_size) return;
    Block& block = full_blocks_.emplace_back();
    block.text.swap(buffer_);
    block.fields.swap(fields_);
    buffer_.reserve_capacity(block_size);
  }

  /// Moves the text to `out`, with the merges among `mentions` applied. `drain` is called now and then.
  template <class Drain>
  void release_output(Buffer& out, const std::vector<whom::Mention>& mentions, Drain drain) {
    std::vector<std::uint32_t> storage(whom::entity_room({mentions.data(), mentions.size()}) + 1);
    whom::MergeTable merges({storage.data(), storage.size()});
    for (const whom::Mention& mention : mentions) {
      if (mention.kind == whom::MentionKind::merge)
        check_status(merges.add_merge(mention.merged_entity, mention.entity), "the entities");
    }
    const auto write_block = [&](std::string_view text, const std::vector<EntityField>& fields) {
      std::size_t copied_size = 0;
      for (const EntityField& field : fields) {
        const std::uint32_t final_id = merges.find_final_id(field.entity);
        if (final_id == field.entity) continue;
        (out << text.substr(copied_size, field.offset - copied_size)).append_number(final_id);
        copied_size = text.find(',', field.offset);
      }
      out << text.substr(copied_size);
      drain();
    };
    for (const Block& block : full_blocks_) write_block(block.text.get_view(), block.fields);
    write_block(buffer_.get_view(), fields_);
    full_blocks_.clear();
    buffer_.clear();
    fields_.clear();
  }

 private:
  /// The text is kept in blocks, since one growing buffer would be copied and touch three times the pages.
  static constexpr std::size_t block_size = 65536;

  struct Block {
    Buffer text;
    std::vector<EntityField> fields;
  };

  std::deque<Block> full_blocks_;
  Buffer buffer_;
  std::vector<EntityField> fields_;
};

}  // namespace cli
