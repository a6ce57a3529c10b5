// The case memory's and Wooley's rules' analysis of one pronoun.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/corrections/lesson.hpp"
#include "whom/papers/cases/adaptation.hpp"
#include "whom/syntax/antecedents.hpp"

WHOM_BEGIN_NAMESPACE

using detail::cases::Case;    ///< One value for each attribute, and an antecedent.
using detail::cases::Filter;  ///< Which of Cardie's filters fitted a case's antecedent to the new clause.
using detail::cases::Legend;  ///< Names the attributes and values of a case.
using detail::cases::name_of;
using detail::cases::spell;

/// A phrase as the engine found it.
struct FoundPhrase {
  PhraseKind kind = PhraseKind::none;
  Form form = Form::open;  ///< Its head's.
  Extent extent;           ///< Without the preposition.
  Extent preposition;      ///< Empty unless the phrase is prepositional.
  Meaning meaning;
};

/// How a lesson came to decide a link.
enum class Match : std::uint8_t {
  none,
  close,      ///< The context is very similar.
  sentence,   ///< The sentence is the same.
  place,      ///< It was taught for this very pronoun.
  passage,    ///< The words around the pronoun are the same.
  follow_up,  ///< The ranker repeated an answer that the lesson had just overruled.
};

/// Where a lesson decided the link, and for every personal pronoun, the cases are lessons'. Otherwise they are
/// Cardie's.
struct Explanation {
  Legend legend;   ///< Names the values of both cases.
  Case built;      ///< Describes the pronoun's own context.
  Case retrieved;  ///< The stored case that was found for it. Valid if `has_retrieved`.
  bool has_retrieved = false;
  Filter filter = Filter::unused;  ///< How the retrieved case's antecedent was adapted.
  Antecedents adapted;             ///< The retrieved case's answer here.
  std::size_t lesson = no_lesson;  ///< The index of the lesson that decided the link.
  Match match = Match::none;       ///< How that lesson matched.
  Antecedents first;               ///< This and the next two are Wooley's answers, for the forms of "they".
  Antecedents nearest;
  Antecedents focus;
};

WHOM_END_NAMESPACE
