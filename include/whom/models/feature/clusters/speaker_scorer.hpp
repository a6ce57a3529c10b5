// Collects the clusters that may speak a quotation or be addressed in it, and scores them.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/models/feature/clusters/networks.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::clusters {

struct QuoteRecord {
  std::uint32_t number = 0;
  std::uint32_t last_word = 0;
  std::uint32_t last_sentence = 0;
  std::uint32_t last_paragraph = 0;
  std::uint32_t word_gap = UINT32_MAX;
  ClusterRef speaker;
  ClusterRef addressee;  ///< The cluster of its "you".
  /// The most probable cluster for each `QuoteRole` at the first I or you, which the later ones repeat.
  ClusterRef early_clusters[2];
  std::uint32_t early_probabilities[2] = {};
  bool is_addressee_unknown = false;
  bool is_speech = false;
  bool has_speech_tag = false;
  bool is_question = false;
  bool opens_sentence = false;
};

/// The latest quotations, by number.
class QuoteRecords {
 public:
  static constexpr std::uint32_t capacity = 64;

  void reset() {
    for (QuoteRecord& record : records_) record.number = 0;
  }

  QuoteRecord& require_record(std::uint32_t number) {
    QuoteRecord& record = records_[number % capacity];
    if (record.number != number) record = {};
    record.number = number;
    return record;
  }

  /// The nearest quotation of speech before this one, or null.
  QuoteRecord* find_previous(std::uint32_t number) {
    constexpr std::uint32_t max_skipped = 8;
    for (std::uint32_t back = 1; back <= max_skipped && back < number; ++back) {
      QuoteRecord& record = records_[(number - back) % capacity];
      if (record.number == number - back && record.is_speech) return &record;
    }
    return nullptr;
  }

 private:
  QuoteRecord records_[capacity];
};

/// The candidates of one quotation, for either role.
class SpeakerScorer {
 public:
  SpeakerScorer(const coref::Document& document, const MentionRecords& mentions, QuoteRecords& quotes,
                const coref::PendingQuote& quote, bool is_early)
      : document_(document),
        mentions_(mentions),
        quote_(quote),
        own_(quotes.require_record(quote.number)),
        previous_(quotes.find_previous(quote.number)) {
    describe_quote(is_early);
    add_evidence(document.find_cluster(quote.speech_tag), SpeakerCandidate::speech_tag);
    add_previous_speakers(quotes);
    add_evidence(document.narrator.cluster, SpeakerCandidate::narrator);
    add_nearby_mentions();
  }

  /// What `scores` leaves unassigned belongs to someone who is no candidate.
  void score_role(const ClusterNetworks& networks, QuoteRole role, coref::AntecedentScores& scores) {
    context_.role = role;
    if (role == QuoteRole::addressee) add_evidence(own_.speaker, SpeakerCandidate::own_speaker);
    if (networks.observer != nullptr)
      networks.observer->observe_speakers(document_, quote_, context_, {candidates_, size_});
    const SpeakerNetwork network(networks.speakers);
    const SpeakerNetwork::Sum shared = network.sum_features<quote_features>(context_);
    OptionScores options;
    options.add_score(network.compute_score(SpeakerNetwork::apply_relu(shared), get_speaker_output(role, false)));
    for (const SpeakerCandidate& candidate : Slice<const SpeakerCandidate>(candidates_, size_)) {
      const SpeakerNetwork::Sum sum = network.sum_features<speaker_features>(SpeakerPair{context_, candidate}, shared);
      options.add_score(network.compute_score(SpeakerNetwork::apply_relu(sum), get_speaker_output(role, true)));
    }
    options.visit_probabilities([&](std::size_t index, std::uint32_t probability) {
      scores.add_referent({candidates_[index].ref}, probability);
    });
  }

 private:
  static constexpr std::size_t max_candidates = 8;
  static constexpr unsigned max_mentions_before = 32;
  static constexpr unsigned max_previous_quotes = 8;

  void describe_quote(bool is_early) {
    constexpr std::uint32_t max_sentences_per_paragraph = 24;
    const coref::SentencePosition& position = document_.position;
    context_.is_early = is_early;
    context_.has_speech_tag = quote_.speech_tag != coref::invalid_mention;
    context_.is_nested = quote_.is_nested;
    context_.opens_sentence = own_.opens_sentence;
    context_.has_paragraphs =
        position.paragraph > 1 && position.sentence / position.paragraph < max_sentences_per_paragraph;
    context_.word_count = quote_.is_open() ? 0 : quote_.last_word - quote_.first_word;
    context_.word_gap = context_.sentence_gap = context_.paragraph_gap = context_.previous_word_gap = UINT32_MAX;
    if (previous_ == nullptr) return;
    context_.word_gap = quote_.first_word - previous_->last_word;
    context_.sentence_gap = quote_.first_sentence - previous_->last_sentence;
    context_.paragraph_gap = quote_.first_paragraph - previous_->last_paragraph;
    context_.previous_word_gap = previous_->word_gap;
    context_.follows_speech_tag = previous_->has_speech_tag;
    context_.follows_question = previous_->is_question;
  }

  /// Null for a cluster that has been freed, for one that only this quotation's I or you has, or if there are too many.
  SpeakerCandidate* require_candidate(ClusterRef ref) {
    ref = document_.clusters.find_root(ref);
    for (SpeakerCandidate& candidate : Slice<SpeakerCandidate>(candidates_, size_)) {
      if (candidate.ref == ref) return &candidate;
    }
    const coref::Cluster* cluster = document_.clusters.find_exact(ref);
    const bool is_own = ref == quote_.first_person.cluster || ref == quote_.second_person.cluster;
    if (cluster == nullptr || size_ == max_candidates || is_own) return nullptr;
    candidates_[size_].ref = ref;
    candidates_[size_].cluster = cluster;
    return &candidates_[size_++];
  }

  void add_evidence(ClusterRef ref, SpeakerCandidate::Evidence evidence) {
    if (SpeakerCandidate* candidate = ref ? require_candidate(ref) : nullptr) candidate->evidence |= evidence;
  }

  void add_previous_speakers(QuoteRecords& quotes) {
    constexpr unsigned max_speakers = 3;
    unsigned speaker_count = 0;
    const QuoteRecord* record = previous_;
    for (unsigned back = 0; record != nullptr && back < max_previous_quotes && speaker_count < max_speakers; ++back) {
      if (SpeakerCandidate* candidate = record->speaker ? require_candidate(record->speaker) : nullptr) {
        candidate->turn_bits |= 1U << back;
        if (candidate->speaker_rank == 0) candidate->speaker_rank = ++speaker_count;
      }
      record = quotes.find_previous(record->number);
    }
    if (previous_ != nullptr) add_evidence(previous_->addressee, SpeakerCandidate::previous_addressee);
  }

  static bool may_speak(const MentionRecord& mention) { return mention.has_flag(MentionRecord::may_speak); }

  void add_nearby_mentions() {
    const std::uint32_t end = document_.mentions.get_end();
    const std::uint32_t oldest = end - document_.mentions.get_size();
    std::uint32_t first_inside = end;
    while (first_inside != oldest &&
           static_cast<std::int32_t>(mentions_[first_inside - 1].word - quote_.first_word) > 0)
      --first_inside;
    unsigned after_count = 0;
    for (std::uint32_t number = first_inside; number != end; ++number) {
      const MentionRecord& mention = mentions_[number];
      if (!may_speak(mention)) continue;
      if (quote_.is_open() || static_cast<std::int32_t>(mention.word - quote_.last_word) < 0) {
        add_quoted_mention(mention, SpeakerCandidate::vocative_inside, SpeakerCandidate::mentioned_inside);
        context_.has_vocative = context_.has_vocative || mention.has_flag(MentionRecord::vocative);
      } else if (mention.quote == 0 && after_count < 2) {
        SpeakerCandidate* candidate = require_candidate(mention.cluster);
        if (candidate == nullptr || candidate->after.mention != nullptr) continue;
        candidate->after = {&mention, mention.word - quote_.last_word,
                            static_cast<std::uint16_t>(mention.sentence - quote_.last_sentence),
                            static_cast<std::uint16_t>(mention.paragraph - own_.last_paragraph), after_count++};
      }
    }
    const auto previous_quote = static_cast<std::uint16_t>(previous_ != nullptr ? previous_->number : 0);
    FilteredList<const MentionRecord*, max_mentions_before + 1> relevant;
    for (std::uint32_t number = first_inside; number != oldest && first_inside - number < max_mentions_before;) {
      const MentionRecord& mention = mentions_[--number];
      const bool is_visible = any_of(mention.quote == 0, quote_.is_nested, mention.quote == previous_quote);
      relevant.add_if(all_of(may_speak(mention), is_visible), &mention);
    }
    for (const MentionRecord* mention : relevant) add_mention_before(*mention);
  }

  /// Someone who is merely spoken of is no candidate for that reason.
  void add_quoted_mention(const MentionRecord& mention, SpeakerCandidate::Evidence if_vocative,
                          SpeakerCandidate::Evidence fallback) {
    if (mention.has_flag(MentionRecord::vocative)) return add_evidence(mention.cluster, if_vocative);
    if (coref::is_participant(mention.pronoun)) return;
    const ClusterRef ref = document_.clusters.find_root(mention.cluster);
    for (SpeakerCandidate& candidate : Slice<SpeakerCandidate>(candidates_, size_)) {
      if (candidate.ref == ref) candidate.evidence |= fallback;
    }
  }

  void add_mention_before(const MentionRecord& mention) {
    if (mention.quote != 0 && !quote_.is_nested)
      return add_quoted_mention(mention, SpeakerCandidate::vocative_in_previous,
                                SpeakerCandidate::mentioned_in_previous);
    SpeakerCandidate* candidate = require_candidate(mention.cluster);
    if (candidate == nullptr) return;
    ++candidate->mention_count;
    NearestMention nearest = {&mention, quote_.first_word - mention.word,
                              static_cast<std::uint16_t>(quote_.first_sentence - mention.sentence),
                              static_cast<std::uint16_t>(quote_.first_paragraph - mention.paragraph), before_count_};
    if (candidate->before.mention == nullptr) {
      candidate->before = nearest;
      ++before_count_;
    }
    const bool is_subject = mention.role == syntax::Role::subject || mention.has_flag(MentionRecord::reports_speech);
    if (is_subject && candidate->subject_before.mention == nullptr) {
      nearest.rank = subject_count_++;
      candidate->subject_before = nearest;
    }
  }

  const coref::Document& document_;
  const MentionRecords& mentions_;
  const coref::PendingQuote& quote_;
  const QuoteRecord& own_;
  const QuoteRecord* previous_;
  QuoteContext context_;
  unsigned before_count_ = 0;
  unsigned subject_count_ = 0;
  std::size_t size_ = 0;
  SpeakerCandidate candidates_[max_candidates];
};

}  // namespace detail::clusters
WHOM_END_NAMESPACE
