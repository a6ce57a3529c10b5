// Text with whole coreference clusters and speakers, as teacher/write_clusters.py writes it.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <istream>
#include <stdexcept>
#include <string>
#include <vector>

#include "corpus.hpp"
#include "whom/coref/mention.hpp"

namespace train {

struct MentionLabel {
  std::size_t start = 0;
  std::size_t end = 0;
  std::size_t head_start = 0;  ///< With `head_end`, it covers every word of a name.
  std::size_t head_end = 0;
  unsigned entity = 0;  ///< From 1.
  unsigned kind = 0;    ///< An `EntityKind`.
};

struct QuoteLabel {
  std::size_t start = 0;
  std::size_t end = 0;
  unsigned speaker = 0;
};

/// What follows for a noun phrase that has no label.
enum class Coverage : std::uint8_t {
  complete,     ///< It corefers with nothing.
  named_kinds,  ///< It is not a person, location or organization.
  partial,      ///< Nothing; and the labelled spans are flat.
};

struct ClusterText {
  std::string text;
  std::vector<MentionLabel> mentions;  ///< By `head_start`.
  std::vector<QuoteLabel> quotes;
  Coverage coverage = Coverage::complete;
  float weight = 1;

  /// The shortest mention with this offset in its head that ends after `min_end`, or null.
  const MentionLabel* find_mention(std::size_t head_offset, std::size_t min_end = 0) const {
    constexpr std::size_t max_name_bytes = 100;
    const MentionLabel* shortest = nullptr;
    auto label = std::partition_point(mentions.begin(), mentions.end(), [&](const MentionLabel& mention) {
      return mention.head_start + max_name_bytes < head_offset;
    });
    for (; label != mentions.end() && label->head_start <= head_offset; ++label) {
      if (head_offset >= label->head_end || label->end <= min_end) continue;
      if (shortest == nullptr || label->end - label->start < shortest->end - shortest->start) shortest = &*label;
    }
    return shortest;
  }
};

inline void read_cluster_texts(std::istream& file, const std::string& path, std::vector<ClusterText>& texts) {
  constexpr std::size_t max_text_bytes = 1U << 24U;
  for (std::size_t number = 1; !(file >> std::ws).eof(); ++number) {
    const auto require_valid = [&](bool condition, const char* expected) {
      if (!condition)
        throw std::runtime_error(path + ": document " + std::to_string(number) + ": expected " + expected);
    };
    ClusterText& labelled = texts.emplace_back();
    std::size_t size = 0;
    std::size_t mention_count = 0;
    std::size_t quote_count = 0;
    unsigned coverage = 0;
    file >> size >> mention_count >> quote_count >> coverage >> labelled.weight;
    require_valid(file.get() == '\n' && size <= max_text_bytes && mention_count <= size && quote_count <= size &&
                      coverage <= static_cast<unsigned>(Coverage::partial) && labelled.weight > 0,
                  "a line with TEXT_BYTES (at most 16 MiB) MENTION_COUNT QUOTE_COUNT COVERAGE WEIGHT");
    labelled.coverage = static_cast<Coverage>(coverage);
    labelled.text.resize(size);
    require_valid(!file.read(labelled.text.data(), static_cast<std::streamsize>(size)).fail(),
                  "TEXT_BYTES bytes of text");
    while (labelled.mentions.size() < mention_count) {
      MentionLabel& label = labelled.mentions.emplace_back();
      file >> label.start >> label.end >> label.head_start >> label.head_end >> label.entity >> label.kind;
      require_valid(!file.fail() && label.start <= label.head_start && label.head_start <= label.head_end &&
                        label.head_end <= label.end && label.end <= size && label.entity > 0 && label.entity <= size &&
                        label.kind <= static_cast<unsigned>(whom::EntityKind::thing),
                    "START END HEAD_START HEAD_END ENTITY KIND, within the text");
    }
    while (labelled.quotes.size() < quote_count) {
      QuoteLabel& label = labelled.quotes.emplace_back();
      require_valid(!(file >> label.start >> label.end >> label.speaker).fail(), "START END ENTITY");
    }
    std::stable_sort(labelled.mentions.begin(), labelled.mentions.end(),
                     [](const auto& left, const auto& right) { return left.head_start < right.head_start; });
  }
}

inline std::vector<ClusterText> read_cluster_texts(const std::vector<std::string>& paths) {
  std::vector<ClusterText> texts;
  for (const std::string& path : paths) {
    std::ifstream file = open_file(path);
    read_cluster_texts(file, path, texts);
  }
  return texts;
}

}  // namespace train
