// Includes the library with internal linkage, and checks that C's enumerators equal its own.
#pragma once

#define WHOM_BUILDING
#define WHOM_INTERNAL_LINKAGE
#define WHOM_LARGE_MODEL
#include "whom.h"

#include <new>
#include <string_view>

#include "whom.hpp"

namespace cobweb = whom::cobweb;
using std::size_t;
using whom::Status;
using whom::Workspace;

namespace {

constexpr whom_status to_c_status(Status status) { return static_cast<whom_status>(status); }

template <class Enum>
constexpr bool is_same_value(int number, Enum value) {
  return number == static_cast<int>(value);
}
static_assert(WHOM_VERSION_NUMBER == WHOM_VERSION_MAJOR * 10000 + WHOM_VERSION_MINOR * 100 + WHOM_VERSION_PATCH);
static_assert(is_same_value(WHOM_MAX_CONJUNCTS, whom::max_conjuncts) && is_same_value(WHOM_MAX_REACH, whom::max_reach));
static_assert(is_same_value(WHOM_MISSING, cobweb::missing) && is_same_value(WHOM_STOPPED, Status::stopped));
static_assert(is_same_value(WHOM_MAX_THREADS, whom::Threads::max_count) &&
              is_same_value(WHOM_STREAM_REACH, whom::Rewriter::history_bytes));
static_assert(is_same_value(WHOM_MARKDOWN, whom::Markup::markdown) && is_same_value(WHOM_HTML, whom::Markup::html));
static_assert(is_same_value(WHOM_WEAPON, whom::Semantic::weapon) &&
              is_same_value(WHOM_VERB_PHRASE, whom::PhraseKind::verb));
static_assert(is_same_value(WHOM_FEMININE, whom::Gender::feminine) && is_same_value(WHOM_PLURAL, whom::Number::plural));
static_assert(is_same_value(WHOM_WHERE, whom::Form::where) && is_same_value(WHOM_FOCUS, whom::Source::focus));
static_assert(is_same_value(WHOM_YOURSELVES, whom::Form::yourselves));
static_assert(is_same_value(WHOM_TRAIT_POSSESSED, whom::Extent::possessed));
static_assert(is_same_value(WHOM_KIND_THING, whom::EntityKind::thing));

// Where GCC can see that an engine's large stage has only one kind, it calls that kind directly, and so links it
// into every program. This second kind prevents that, and the linker drops it.
#if defined(__GNUC__) && !defined(__clang__)
struct NoLargeStage final : whom::detail::models::LargeStage {};
[[gnu::used]] const NoLargeStage no_large_stage;
#endif

}  // namespace

uint32_t whom_version_number() { return WHOM_VERSION_NUMBER; }
const char* whom_describe(whom_status status) { return whom::describe(static_cast<Status>(status)); }
