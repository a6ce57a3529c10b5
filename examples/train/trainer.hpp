// The stages of training, in order. Each learns from the output of those before it.
#pragma once

#include <algorithm>
#include <cstddef>
#include <iostream>
#include <string>
#include <utility>
#include <vector>

#include "case_base.hpp"
#include "cluster_stage.hpp"
#include "feature_names.hpp"
#include "label_variants.hpp"
#include "lexicon.hpp"
#include "linking.hpp"
#include "settings.hpp"
#include "structure.hpp"
#include "tagging.hpp"

namespace train {

inline ModelBytes build_lexicon(const Settings& settings) {
  WordCounter counts;
  for_each_document(settings.get_all("treebank"),
                    [&](const conllu::Document& document) { counts.count_document(document, true); });
  for_each_document(settings.get_all("parsed"),
                    [&](const conllu::Document& document) { counts.count_document(document, false); });
  for (const std::string& path : settings.get_all("words")) {
    std::ifstream file = open_file(path);
    counts.read_facts(file, path);
  }
  LexiconBuilder builder(counts);
  ModelBytes bytes = builder.build_model();
  std::cerr << "lexicon: " << builder.get_listed_count() << " words\n";
  return bytes;
}

class Trainer {
 public:
  Trainer(const Settings& settings, const std::vector<LabelledText>& labelled, ModelBytes& bytes)
      : settings_(settings),
        labelled_(labelled),
        bytes_(bytes),
        seed_(settings.get_seed()),
        without_(settings.get_all("without")) {
    without_.emplace_back("attachment.case_vote");  // It gains nothing, and retrieving a case takes time.
  }

  void train_tags() {
    fit_network<whom::detail::syntax::TagNetwork>(models::tag_format, collect_tree_examples(add_tagging_examples, 2),
                                                  {5U, 0.015F, 0.01F, 0.0F});
  }

  void train_roles() {
    fit_network<whom::detail::syntax::RoleNetwork>(models::role_format, collect_tree_examples(add_role_examples, 2),
                                                   {5, 0.02F, 0.01F, 0.0F});
  }

  /// One network learns joins and relative pronouns. The relatives' candidates depend on the joins, so those go first.
  void train_relatives() {
    std::vector<Sample> samples;
    for (const char* option : {"treebank", "relatives"}) {
      for_each_document(settings_.get_all(option), [&](const auto& document) {
        add_sample(samples, document, conllu::collect_relative_items(document));
      });
    }
    Examples examples = collect_tree_examples(add_join_examples, 1);
    fit_network<whom::detail::syntax::AttachmentNetwork>(models::attachment_format, examples, {4, 0.01F, 0.05F, 0.3F});
    bytes_.set_case_base({});
    if (std::find(without_.begin(), without_.end(), "cases") == without_.end()) choose_cases(samples);
    LinkCollector collector(bytes_.load_model());
    for (const Sample& sample : samples) {
      collector.add_relative_examples(sample, {annotated_relative_weight}, examples);
      collector.add_relative_examples(sample, {annotated_relative_weight / 2, true}, examples);
    }
    for (std::size_t index = 0; index < labelled_.size(); ++index) {
      const float weight = labelled_[index].text.size() > book_bytes ? 0.5F : 1;
      collector.add_relative_examples(labelled_[index], {weight, index % 6 == 0}, examples);
    }
    for (const LabelledText& text : labelled_)
      collector.add_relative_examples(replace_which_with_that(text), {}, examples);
    std::cerr << "attachment: " << examples.choices.size() << " examples\n";
    if (examples.choices.empty()) return;
    AveragedLearner<whom::detail::syntax::AttachmentNetwork> learner(
        seed_, mark_feature_rows(models::attachment_format, without_));
    for (unsigned round = 0; round < rounds; ++round) learner.fit_examples(examples, {3, 0.015F, 0.005F, 0});
    learner.write_table(bytes_.get_weights(models::attachment_format));
  }

  /// Each round learns from the histories that the round before produces. A third of the texts are guided, and an
  /// eighth are in capitals.
  void train_personal() {
    std::vector<Sample> samples;
    for_each_document(settings_.get_all("treebank"), [&](const auto& document) {
      std::vector<conllu::Item> items = conllu::collect_personal_items(document, false);
      add_sample(samples, document, items.empty() ? collect_expletives(document) : std::move(items));
    });
    for_each_document(settings_.get_all("coreference"), [&](const auto& document) {
      add_sample(samples, document, conllu::collect_personal_items(document, true));
    });
    for_each_document(settings_.get_all("linked"), [&](const auto& document) {
      add_sample(samples, document, conllu::collect_marked_items(document));
    });
    if (samples.empty() && labelled_.empty()) return;
    AveragedLearner<whom::detail::feature::EntityNetwork> learner(seed_,
                                                                  mark_feature_rows(models::entity_format, without_));
    for (unsigned round = 0; round < rounds; ++round) {
      Examples examples;
      LinkCollector collector(bytes_.load_model());
      const auto add_texts = [&](const auto& texts, float weight) {
        for (std::size_t index = 0; index < texts.size(); ++index) {
          const std::size_t turn = index + round;
          collector.add_personal_examples(texts[index], {weight, turn % 8 == 0, round == 0 || turn % 3 == 0}, examples);
        }
      };
      add_texts(samples, 2);
      add_texts(labelled_, 1);
      add_texts(make_excerpts(round), 1);
      std::cerr << "entities: " << examples.choices.size() << " examples\n";
      learner.fit_examples(examples, {2, 0.015F, 0.01F, 0});
      learner.write_table(bytes_.get_weights(models::entity_format));
    }
  }

  void train_clusters() {
    train_cluster_networks(read_cluster_texts(settings_.get_all("clusters")), seed_, without_, bytes_);
  }

 private:
  static constexpr unsigned rounds = 6;
  /// With more, the network overfits the few annotated relative pronouns.
  static constexpr float annotated_relative_weight = 0.6F;
  /// A longer text counts for less, since the books are old and use relative pronouns otherwise.
  static constexpr std::size_t book_bytes = 60'000;
  using AddExamples = void (*)(const whom::Model&, const conllu::Document&, bool capitals, float weight, Examples&);

  /// A paragraph or two of each labelled text. Each round has others.
  std::vector<LabelledText> make_excerpts(unsigned round) const {
    constexpr std::size_t max_bytes = 900;
    std::vector<LabelledText> parts;
    for (const LabelledText& whole : labelled_) {
      const std::size_t blank = whole.text.find("\n\n", whole.text.size() * round / rounds);
      if (blank != std::string::npos) parts.push_back(make_excerpt(whole, blank + 2, max_bytes));
    }
    return parts;
  }

  /// From the annotated pronouns, and a fraction of those that the teacher was confident of.
  void choose_cases(std::vector<Sample> samples) {
    for (std::size_t index = 0; index < labelled_.size(); index += 12)
      samples.push_back(select_confident_answers(labelled_[index]));
    bytes_.set_case_base(build_case_base(bytes_.load_model(), samples));
  }

  /// Treebanks count twice, once in capitals. Of the parsed documents, one in `every` counts.
  Examples collect_tree_examples(AddExamples add, std::size_t every) {
    const whom::Model model = bytes_.load_model();
    Examples examples;
    for_each_document(settings_.get_all("treebank"), [&](const conllu::Document& document) {
      add(model, document, false, 1, examples);
      add(model, document, true, 0.5F, examples);
    });

    std::size_t number = 0;
    for_each_document(settings_.get_all("parsed"), [&](const conllu::Document& document) {
      if (++number % every == 0) add(model, document, number / every % 4 == 0, 0.4F, examples);
    });
    return examples;
  }

  template <class Network>
  void fit_network(const models::NetworkFormat& network, const Examples& examples, const Schedule& schedule) {
    std::cerr << network.sections.weights << ": " << examples.choices.size() << " examples\n";
    if (examples.choices.empty()) return;
    Learner<Network> learner(seed_, mark_feature_rows(network, without_));
    learner.fit_examples(examples, schedule);
    learner.write_table(bytes_.get_weights(network));
  }

  const Settings& settings_;
  const std::vector<LabelledText>& labelled_;
  ModelBytes& bytes_;
  unsigned seed_;
  std::vector<std::string> without_;
};

struct Stage {
  std::string_view name;
  whom::Slice<const models::NetworkFormat> networks;
  void (Trainer::*train)();
};

inline constexpr Stage stages[] = {{"tags", {&models::tag_format, 1}, &Trainer::train_tags},
                                   {"roles", {&models::role_format, 1}, &Trainer::train_roles},
                                   {"relatives", {&models::attachment_format, 1}, &Trainer::train_relatives},
                                   {"personal", {&models::entity_format, 1}, &Trainer::train_personal},
                                   {"clusters", models::cluster_formats, &Trainer::train_clusters}};

/// The stages from the one that `--from` names.
inline whom::Slice<const Stage> select_stages(const Settings& settings) {
  const std::string from = settings.get_last("from", "tags");
  std::size_t first = 0;
  while (first < std::size(stages) && stages[first].name != from) ++first;
  if (first == std::size(stages) && from != "none")
    throw std::runtime_error("--from takes tags, roles, relatives, personal, clusters or none");
  if (first > 0 && settings.get_last("base").empty()) throw std::runtime_error("--from needs --base");
  return {stages + first, std::size(stages) - first};
}

inline void run_stages(const Settings& settings, const std::vector<LabelledText>& labelled, ModelBytes& bytes) {
  const whom::Slice<const Stage> chosen = select_stages(settings);
  for (const std::string& name : settings.get_all("without")) {
    const auto uses_stage = [&](const Stage& stage) {
      const auto has_name = [&](const models::NetworkFormat& network) { return has_feature(network, name); };
      return name == "cases" ? stage.name == "relatives"
                             : std::any_of(stage.networks.begin(), stage.networks.end(), has_name);
    };
    if (std::none_of(chosen.begin(), chosen.end(), uses_stage))
      throw std::runtime_error("no stage that is trained has the feature " + name + "; --list features names them");
  }
  store_linking_settings(settings, bytes);
  for (const Stage& stage : chosen) {
    // Without data, a model keeps the clustering networks of its base, or has none.
    if (stage.name == "clusters" && settings.get_all("clusters").empty()) continue;
    for (const models::NetworkFormat& network : stage.networks) bytes.clear_if_outdated(network);
  }
  Trainer trainer(settings, labelled, bytes);
  for (const Stage& stage : chosen) (trainer.*stage.train)();
}

}  // namespace train
