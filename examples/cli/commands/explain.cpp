// `whom explain`: each method's analysis of a pronoun.
#include <cmath>

#include "../output/console.hpp"
#include "../output/report.hpp"
#include "commands.hpp"
#include "locate.hpp"

namespace cli {
namespace {

class Explainer {
 public:
  Explainer(const whom::Engine& engine, const Passage& passage, Buffer& out)
      : engine_(engine), passage_(passage), out_(out), reporter_(uses_colour()) {}

  void write_explanation(const whom::Link& link) {
    whom::Explanation explanation;
    check_status(engine_.explain(explanation), passage_.file);
    reporter_.write_report(out_, {passage_, link});
    out_ << "\nDecided by: " << get_source_name(link.source) << "\n\nPhrases seen:\n";
    whom::FoundPhrase phrase;
    for (std::size_t index = 0; engine_.sentence_phrase(index, phrase) == whom::Status::ok; ++index) {
      write_phrase(phrase, link);
    }
    write_cases(explanation);
    if (whom::is_they(link.form)) {
      out_ << "\nWooley's rules:\n";
      write_answer("  first    ", explanation.first);
      write_answer("  nearest  ", explanation.nearest);
      write_answer("  focus    ", explanation.focus);
    }
    out_ << "\nCandidates:\n";
    whom::Candidate candidate;
    for (std::size_t rank = 0; engine_.candidate(rank, candidate) == whom::Status::ok; ++rank) {
      (out_ << "  ").append_decimal(candidate.probability, 3);
      write_answer("  ", candidate.antecedents);
    }
    write_evidence();
  }

 private:
  static constexpr std::size_t name_width = 20;
  static constexpr std::size_t column_width = 20;

  void write_answer(std::string_view label, const whom::Antecedents& phrases) {
    reporter_.write_answer(out_ << label, passage_, phrases);
    out_ << '\n';
  }

  void write_evidence() {
    whom::Evidence evidence;
    check_status(engine_.evidence(evidence), passage_.file);
    write_answer("\nThe model chose ", evidence.answer);
    write_answer("over ", evidence.rival);
    write_features("Features in favour:", {evidence.in_favour, whom::Evidence::max_features});
    write_features("Features against:", {evidence.against, whom::Evidence::max_features});
  }

  void write_features(std::string_view heading, whom::Slice<const whom::FeatureWeight> features) {
    out_ << '\n' << heading << (features[0].name.empty() ? " none\n" : "\n");
    for (const whom::FeatureWeight& feature : features) {
      if (!feature.name.empty())
        (out_ << "  ").append_decimal(std::abs(feature.weight), 2) << "  " << feature.name << '\n';
    }
  }

  void write_phrase(const whom::FoundPhrase& phrase, const whom::Link& link) {
    constexpr std::string_view kinds[] = {"", "noun", "prepositional", "verb", "relative"};
    constexpr std::string_view numbers[] = {"", ", singular", ", plural"};
    constexpr std::string_view genders[] = {"", ", masculine", ", feminine"};
    const std::size_t start = out_.size();
    out_ << (phrase.extent.start == link.pronoun.start && phrase.form == link.form ? "> " : "  ");
    (out_ << kinds[static_cast<std::size_t>(phrase.kind)]).pad_to_width(start, name_width);
    if (phrase.kind == whom::PhraseKind::prepositional) {
      out_ << Line{passage_.get_text(phrase.preposition)} << ' ';
    }
    out_ << Line{passage_.get_text(phrase.extent)};
    if (phrase.kind <= whom::PhraseKind::prepositional && !whom::is_pronoun(phrase.form)) {
      out_ << "  (" << whom::name_of(phrase.meaning.semantic)
           << numbers[static_cast<std::size_t>(phrase.meaning.number)]
           << genders[static_cast<std::size_t>(phrase.meaning.gender)] << ')';
    }
    out_ << '\n';
  }

  void write_value(const whom::Legend& legend, std::size_t attribute, whom::cobweb::Value value) {
    if (value == whom::cobweb::missing) {
      out_ << '-';
    } else if (legend.value_name(attribute, value).empty()) {
      (out_ << "word #").append_number(value);
    } else {
      out_ << legend.value_name(attribute, value);
    }
  }

  void write_cases(const whom::Explanation& explanation) {
    const whom::Legend& legend = explanation.legend;
    std::size_t start = (out_ << '\n').size();
    ((out_ << "Case:").pad_to_width(start, name_width) << "built").pad_to_width(start, name_width + column_width)
        << "retrieved\n";
    for (std::size_t attribute = 0; attribute < legend.attributes(); ++attribute) {
      const whom::cobweb::Value built = explanation.built.values[attribute];
      const whom::cobweb::Value retrieved = explanation.retrieved.values[attribute];
      if (built == whom::cobweb::missing && retrieved == whom::cobweb::missing) continue;
      start = out_.size();
      (out_ << "  " << legend.name(attribute) << ' ').pad_to_width(start, name_width);
      write_value(legend, attribute, built);
      (out_ << ' ').pad_to_width(start, name_width + column_width);
      write_value(legend, attribute, retrieved);
      out_ << '\n';
    }
    if (!explanation.has_retrieved) {
      out_ << "\nNo case was retrieved, so no filter applied.\n";
      return;
    }
    out_ << "\nRetrieved antecedent: ";
    whom::spell(explanation.retrieved.antecedent, [this](std::string_view part) { out_ << part; });
    if (explanation.lesson != whom::no_lesson) {
      constexpr std::string_view matches[] = {"not close enough",  "a close match",
                                              "the same sentence", "the same place",
                                              "the same passage",  "carried on from an earlier pronoun"};
      (out_ << "\nTaught case: ").append_number(explanation.lesson + 1)
          << ", " << matches[static_cast<std::size_t>(explanation.match)];
    }
    out_ << "\nFilter: " << whom::name_of(explanation.filter) << '\n';
    write_answer("The case's answer here: ", explanation.adapted);
  }

  const whom::Engine& engine_;
  const Passage& passage_;
  Buffer& out_;
  TextReporter reporter_;
};

}  // namespace

bool run_explain(const Options& options) {
  const Settings settings(options);
  const auto engine = settings.make_resolver();
  Buffer out;
  visit_pronouns(
      options, *engine, [](const Passage&) {},
      [&](const Passage& passage, const whom::Link& link) {
        Explainer(*engine, passage, out).write_explanation(link);
        write_stdout(out.get_view());
        out.clear();
        out << '\n';
        return true;
      });
  return true;
}

}  // namespace cli
