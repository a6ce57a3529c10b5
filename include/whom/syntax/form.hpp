// The pronouns that get links.
#pragma once

#include <cstdint>

#include "whom/core/branchless.hpp"

WHOM_BEGIN_NAMESPACE

// clang-format off
/// `open` is any other word. The C ABI and saved memories hold these numbers, so a new pronoun goes at the end.
enum class Form : std::uint8_t {
  open, he, him, his, himself, she, her, hers, herself, it, its, itself, they, them, their, theirs, themselves,
  who, whom, whose, which, that, where,
  i, me, my, mine, myself, we, us, our, ours, ourselves, you, your, yours, yourself, yourselves,
};
// clang-format on

constexpr bool is_pronoun(Form form) { return form != Form::open; }
constexpr bool is_personal(Form form) { return form >= Form::he && form <= Form::themselves; }
constexpr bool is_relative(Form form) { return form >= Form::who && form <= Form::where; }
/// I, you and we, which get links only with `Pronouns::all`.
constexpr bool is_participant(Form form) { return form >= Form::i; }
constexpr bool is_he_or_she(Form form) { return form >= Form::he && form <= Form::herself; }
constexpr bool is_it(Form form) { return form >= Form::it && form <= Form::itself; }
constexpr bool is_they(Form form) { return form >= Form::they && form <= Form::themselves; }
constexpr bool is_who(Form form) { return form >= Form::who && form <= Form::whose; }
constexpr bool is_reflexive(Form form) {
  return detail::is_one_of(form, Form::himself, Form::herself, Form::itself, Form::themselves);
}

WHOM_END_NAMESPACE
