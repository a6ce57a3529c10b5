// The C interface: it checks pointers and buffers, converts structs, and leaves all else to the C++ library.
// Do not edit: `cmake -P include/amalgamate.cmake` generates this file from capi/shim/.
// clang-format off

// ---- shim/library.hpp
// Includes the library with internal linkage, and checks that C's enumerators equal its own.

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

// ---- shim/buffers.hpp
// Checks a caller's pointers, and lays objects out in its buffer.

namespace {

template <class... Pointers>
bool any_null(Pointers... pointers) {
  return ((pointers == nullptr) || ...);
}
bool is_missing_array(const void* items, size_t count) { return items == nullptr && count != 0; }
bool is_missing_array(whom_text text) { return is_missing_array(text.data, text.size); }

/// `needed` is 0 for arguments that are out of range.
whom_status check_buffer(const void* buffer, size_t size, size_t needed, const void* handle) {
  if (any_null(buffer, handle)) return WHOM_NULL_POINTER;
  if (needed == 0) return WHOM_INVALID_ARGUMENT;
  if (reinterpret_cast<uintptr_t>(buffer) % WHOM_ALIGNMENT != 0) return WHOM_MISALIGNED_BUFFER;
  return size < needed ? WHOM_SHORT_BUFFER : WHOM_OK;
}

template <class Handle>
constexpr size_t add_handle_size(size_t bytes) {
  return bytes == 0 || bytes > SIZE_MAX - sizeof(Handle) ? 0 : sizeof(Handle) + bytes;
}

template <class Item>
constexpr size_t compute_array_size(size_t count) {
  static_assert(alignof(Item) <= WHOM_ALIGNMENT);
  return (count * sizeof(Item) + WHOM_ALIGNMENT - 1) / WHOM_ALIGNMENT * WHOM_ALIGNMENT;
}

/// Allocates the arrays that follow a handle.
template <class Handle>
class ArrayAllocator {
 public:
  explicit ArrayAllocator(void* buffer) : next_(static_cast<unsigned char*>(buffer) + sizeof(Handle)) {}

  template <class Item>
  whom::Slice<Item> allocate_array(size_t count) {
    auto* items = reinterpret_cast<Item*>(next_);
    for (size_t index = 0; index < count; ++index) new (items + index) Item;
    next_ += compute_array_size<Item>(count);
    return {items, count};
  }

 private:
  unsigned char* next_;
};

}  // namespace

// ---- shim/conversions.hpp
// Between C's structs and the library's types.

namespace {

/// A link in the form that C reads.
struct LinkCopy {
  const whom::Link* original;
  whom_link link;
  whom_span antecedents[WHOM_MAX_CONJUNCTS];
};

std::string_view to_view(whom_text text) { return {text.data, text.size}; }
whom_text to_c_text(std::string_view view) { return {view.data(), view.size()}; }
const unsigned char* to_bytes(const void* bytes) { return static_cast<const unsigned char*>(bytes); }

struct Sink {
  void operator()(std::string_view chunk) const {
    if (!chunk.empty()) write(context, chunk.data(), chunk.size());
  }

  whom_sink write;
  void* context;
};

whom::Meaning to_meaning(whom_meaning meaning) {
  return {static_cast<whom::Semantic>(meaning.semantic), static_cast<whom::Gender>(meaning.gender),
          static_cast<whom::Number>(meaning.number)};
}

whom_span to_c_span(const whom::Extent& extent) {
  return {extent.start, extent.end(), extent.head_start(), extent.head_end(), extent.traits, 0};
}

uint32_t copy_spans(const whom::Antecedents& phrases, whom_span* spans) {
  uint32_t count = 0;
  for (const whom::Extent& phrase : phrases) spans[count++] = to_c_span(phrase);
  return count;
}

void copy_answer(const whom::Antecedents& phrases, float probability, whom_answer& answer) {
  answer.count = copy_spans(phrases, answer.antecedents);
  answer.probability = probability;
}

const whom_link* copy_link(const whom::Link* link, LinkCopy& copy) {
  copy.original = link;
  if (link == nullptr) return nullptr;
  copy.link = {to_c_span(link->pronoun),
               copy.antecedents,
               copy_spans(link->antecedents, copy.antecedents),
               link->confidence,
               static_cast<uint8_t>(link->form),
               static_cast<uint8_t>(link->source),
               link->possessive,
               link->antecedents.truncated(),
               link->entity};
  return &copy.link;
}

}  // namespace

// ---- shim/stored.hpp
// What memories and trees share: each either may change, or is a view of saved bytes.

namespace {

template <class Writable, class View>
struct Stored {
  const View& get_view() const { return opened ? saved : writable; }

  Writable writable;
  View saved;
  bool opened = false;
};

template <class Handle>
whom_status check_writable(const Handle* handle) {
  return handle == nullptr ? WHOM_NULL_POINTER : handle->opened ? WHOM_READ_ONLY : WHOM_OK;
}

template <class Handle>
whom_status open_saved(void* buffer, size_t size, const void* saved, size_t saved_size, const Handle** handle) {
  if (const whom_status status = check_buffer(buffer, size, sizeof(Handle), handle)) return status;
  if (whom::detail::ranges_overlap(buffer, sizeof(Handle), saved, saved_size)) return WHOM_INVALID_ARGUMENT;
  decltype(Handle::saved) view;
  if (const whom_status status = to_c_status(view.open(to_bytes(saved), saved_size))) return status;
  auto* made = new (buffer) Handle;
  made->saved = view;
  made->opened = true;
  *handle = made;
  return WHOM_OK;
}

template <class Handle>
whom_status load_saved(Handle* handle, const void* saved, size_t size) {
  if (const whom_status status = check_writable(handle)) return status;
  return to_c_status(handle->writable.load(to_bytes(saved), size));
}

template <class Handle>
whom_status save_bytes(const Handle* handle, void* bytes, size_t size, size_t* needed) {
  if (any_null(handle, needed) || is_missing_array(bytes, size)) return WHOM_NULL_POINTER;
  *needed = handle->get_view().saved_size();
  if (size < *needed) return WHOM_SHORT_BUFFER;
  return to_c_status(handle->get_view().save(static_cast<unsigned char*>(bytes), size));
}

}  // namespace

// ---- shim/handles.hpp
// The objects behind C's handles. The arrays that each works over follow it in the caller's buffer.

struct alignas(WHOM_ALIGNMENT) whom_resolver {
  whom::Engine engine;
  LinkCopy latest;
  whom::RewriteScope scope = whom::RewriteScope::all;
  bool busy = false;  ///< A sink is running.
};
struct alignas(WHOM_ALIGNMENT) whom_papers {
  whom::PaperEngine engine;
  LinkCopy latest;
};
struct alignas(WHOM_ALIGNMENT) whom_rewriter {
  whom::Rewriter stream;
  whom_resolver* resolver;
};
struct alignas(WHOM_ALIGNMENT) whom_vocabulary {
  whom::Vocabulary words;
};
struct alignas(WHOM_ALIGNMENT) whom_memory : Stored<whom::CaseMemory, whom::MemoryView> {};
struct alignas(WHOM_ALIGNMENT) whom_tree : Stored<cobweb::Tree, cobweb::View> {};
static_assert(sizeof(whom_memory) <= WHOM_VIEW_SIZE && sizeof(whom_tree) <= WHOM_VIEW_SIZE);

// ---- shim/engines.hpp
// What the resolver and the papers' engine share.

namespace {

/// Whether an engine may be changed now. A resolver is still being read while a sink runs.
whom_status check_idle(const whom_resolver* resolver) {
  if (resolver == nullptr) return WHOM_NULL_POINTER;
  return resolver->busy ? WHOM_BUSY : WHOM_OK;
}
whom_status check_idle(const whom_papers* papers) { return papers == nullptr ? WHOM_NULL_POINTER : WHOM_OK; }

constexpr size_t compute_sentence_size(size_t words) {
  if (words < Workspace::min_words || words > Workspace::max_words) return 0;
  return compute_array_size<Workspace::Word>(words) + compute_array_size<Workspace::Phrase>(words);
}

// Each option's values, in the order of the library's enumeration.
constexpr int32_t relative_methods[] = {WHOM_RANKED, WHOM_CASES, WHOM_RECENT, WHOM_COBWEB};
constexpr int32_t plural_methods[] = {WHOM_RANKED, WHOM_FIRST, WHOM_NEAREST, WHOM_FOCUS};
constexpr int32_t markups[] = {WHOM_NO_MARKUP, WHOM_MARKDOWN, WHOM_HTML, WHOM_TRANSCRIPT};
constexpr int32_t lesson_reaches[] = {WHOM_REACH_PASSAGE, WHOM_REACH_SIMILAR};
constexpr int32_t pronoun_sets[] = {WHOM_PRONOUNS_THIRD_PERSON, WHOM_PRONOUNS_ALL};
constexpr int32_t scopes[] = {WHOM_SCOPE_ALL, WHOM_SCOPE_SENTENCE, WHOM_SCOPE_PARAGRAPH};

/// False if the value is not one of the option's.
template <class Enum>
bool parse_option_value(int32_t value, whom::Slice<const int32_t> values, Enum& chosen) {
  for (size_t index = 0; index < values.size(); ++index) {
    if (values[index] != value) continue;
    chosen = static_cast<Enum>(index);
    return true;
  }
  return false;
}

template <class Handle>
whom_status set_option(Handle* handle, int32_t option, int32_t value) {
  if (const whom_status status = check_idle(handle)) return status;
  whom::Methods methods = handle->engine.methods();
  const bool known =
      (option == WHOM_OPTION_RELATIVE && parse_option_value(value, relative_methods, methods.relative)) ||
      (option == WHOM_OPTION_PLURAL && parse_option_value(value, plural_methods, methods.plural));
  return to_c_status(known ? handle->engine.set_methods(methods) : Status::invalid_argument);
}

template <class Handle>
whom_status set_focus(Handle* handle, whom_text word) {
  if (const whom_status status = check_idle(handle)) return status;
  if (is_missing_array(word)) return WHOM_NULL_POINTER;
  handle->engine.set_focus(to_view(word));
  return WHOM_OK;
}

template <class Handle>
whom_status add_input(Handle* handle, const whom_token* token) {
  if (const whom_status status = check_idle(handle)) return status;
  if (token == nullptr || is_missing_array(token->text) || is_missing_array(token->tag)) return WHOM_NULL_POINTER;
  return to_c_status(
      handle->engine.add(whom::TaggedToken{to_view(token->text), to_view(token->tag), token->start, token->end,
                                           to_meaning(token->meaning), token->starts_paragraph != 0}));
}

template <class Handle>
whom_status add_input(Handle* handle, const whom_phrase* phrase) {
  if (const whom_status status = check_idle(handle)) return status;
  if (phrase == nullptr || is_missing_array(phrase->head)) return WHOM_NULL_POINTER;
  return to_c_status(handle->engine.add(
      whom::GivenPhrase{static_cast<whom::PhraseKind>(phrase->kind), to_view(phrase->head), phrase->start, phrase->end,
                        phrase->head_start, phrase->head_end, to_meaning(phrase->meaning)}));
}

template <class Handle>
whom_status end_sentence(Handle* handle) {
  if (const whom_status status = check_idle(handle)) return status;
  return to_c_status(handle->engine.end_sentence());
}

template <class Handle>
whom_status finish_document(Handle* handle) {
  if (const whom_status status = check_idle(handle)) return status;
  handle->engine.finish();
  return WHOM_OK;
}

template <class Handle>
whom_status reset_engine(Handle* handle) {
  if (const whom_status status = check_idle(handle)) return status;
  handle->engine.reset();
  return WHOM_OK;
}

template <class Handle>
whom_status read_link(Handle* handle, const whom_link** link) {
  if (const whom_status status = check_idle(handle)) return status;
  if (link == nullptr) return WHOM_NULL_POINTER;
  *link = copy_link(handle->engine.next(), handle->latest);
  return WHOM_OK;
}

}  // namespace

// ---- shim/records.hpp
// The opaque records that a tracker writes. Each is the bytes of one `whom::Mention`, which may encode a quotation.

#include <cstring>

namespace {

/// No `MentionKind` has this value.
constexpr auto quote_record_kind = static_cast<whom::MentionKind>(UINT8_MAX);

constexpr bool is_quote_record(const whom::Mention& record) { return record.kind == quote_record_kind; }

/// A quotation may be longer than an `Extent`, so `merged_entity` holds its length.
constexpr whom::Mention encode_quote(const whom::Quote& quote) {
  whom::Mention record = {{quote.start}, quote.speaker, quote_record_kind, quote.confidence};
  record.merged_entity = static_cast<uint32_t>(quote.end - quote.start);
  record.attributes.paragraph = quote.paragraph;
  return record;
}

constexpr whom::Quote decode_quote(const whom::Mention& record) {
  return {record.extent.start, record.extent.start + record.merged_entity, record.entity, record.confidence,
          record.attributes.paragraph};
}

/// Records need no alignment.
whom::Mention read_record(const void* records, size_t index) {
  whom::Mention record;
  std::memcpy(&record, to_bytes(records) + index * sizeof record, sizeof record);
  return record;
}

}  // namespace

// ---- shim/entities.hpp
// A document's entities and quotations, gathered from a tracker's records.

struct alignas(WHOM_ALIGNMENT) whom_entities {
  whom::Slice<whom::Entity> all;
  whom::Slice<whom::Quote> quotes;
};

namespace {

/// The sizes of the arrays that a document's records need.
struct RecordCounts {
  size_t mention_count = 0;
  size_t quote_count = 0;
  size_t entity_capacity = 0;
};

RecordCounts count_records(const void* records, size_t size) {
  RecordCounts counts;
  for (size_t index = 0; index < size / sizeof(whom::Mention); ++index) {
    const whom::Mention record = read_record(records, index);
    ++(is_quote_record(record) ? counts.quote_count : counts.mention_count);
    const size_t required = is_quote_record(record) ? 0 : whom::entity_room({&record, 1});
    if (required > counts.entity_capacity) counts.entity_capacity = required;
  }
  return counts;
}

}  // namespace

size_t whom_entities_size(const void* records, size_t size) {
  if (is_missing_array(records, size) || size % sizeof(whom::Mention) != 0 || size > SIZE_MAX / 4) return 0;
  const RecordCounts counts = count_records(records, size);
  if (counts.entity_capacity > SIZE_MAX / 4 / sizeof(whom::Entity)) return 0;
  return sizeof(whom_entities) + compute_array_size<whom::Mention>(counts.mention_count) +
         compute_array_size<whom::Quote>(counts.quote_count) + compute_array_size<whom::Entity>(counts.entity_capacity);
}

whom_status whom_entities_init(void* buffer, size_t size, const void* records, size_t records_size,
                               const whom_entities** entities) {
  if (is_missing_array(records, records_size)) return WHOM_NULL_POINTER;
  const size_t needed = whom_entities_size(records, records_size);
  if (const whom_status status = check_buffer(buffer, size, needed, entities)) return status;
  if (whom::detail::ranges_overlap(buffer, needed, records, records_size)) return WHOM_INVALID_ARGUMENT;
  ArrayAllocator<whom_entities> allocator(buffer);
  const RecordCounts counts = count_records(records, records_size);
  const auto mentions = allocator.allocate_array<whom::Mention>(counts.mention_count);
  const auto quotes = allocator.allocate_array<whom::Quote>(counts.quote_count);
  const auto capacity = allocator.allocate_array<whom::Entity>(counts.entity_capacity);
  for (size_t index = 0, quote_index = 0; index < mentions.size() + quotes.size(); ++index) {
    const whom::Mention record = read_record(records, index);
    if (is_quote_record(record)) {
      quotes[quote_index++] = decode_quote(record);
    } else {
      mentions[index - quote_index] = record;
    }
  }
  size_t count = 0;
  if (const whom_status status = to_c_status(whom::gather_entities(mentions, capacity, count, quotes))) return status;
  *entities = new (buffer) whom_entities{{capacity.data(), count}, quotes};
  return WHOM_OK;
}

whom_status whom_entity_at(const whom_entities* entities, size_t rank, whom_entity* entity) {
  if (any_null(entities, entity)) return WHOM_NULL_POINTER;
  if (rank >= entities->all.size()) return WHOM_NOT_FOUND;
  const whom::Entity& found = entities->all[rank];
  *entity = {found.id, static_cast<uint32_t>(found.mentions.size()), static_cast<uint8_t>(found.kind),
             static_cast<uint8_t>(found.gender), static_cast<uint8_t>(found.number)};
  return WHOM_OK;
}

whom_status whom_entity_mention(const whom_entities* entities, size_t rank, size_t index, whom_span* mention) {
  if (any_null(entities, mention)) return WHOM_NULL_POINTER;
  if (rank >= entities->all.size() || index >= entities->all[rank].mentions.size()) return WHOM_NOT_FOUND;
  *mention = to_c_span(entities->all[rank].mentions[index].extent);
  return WHOM_OK;
}

whom_status whom_entity_name(const whom_entities* entities, size_t rank, const char* text, size_t size, whom_sink sink,
                             void* context) {
  if (any_null(entities, sink) || is_missing_array(text, size)) return WHOM_NULL_POINTER;
  if (rank >= entities->all.size()) return WHOM_NOT_FOUND;
  whom::write_name(entities->all[rank], {text, size}, Sink{sink, context});
  return WHOM_OK;
}

whom_status whom_entity_count_names(const whom_entities* entities, size_t rank, const char* text, size_t size,
                                    whom_name_count* names, size_t capacity, size_t* name_count) {
  if (any_null(entities, name_count) || is_missing_array(text, size) || is_missing_array(names, capacity))
    return WHOM_NULL_POINTER;
  if (rank >= entities->all.size()) return WHOM_NOT_FOUND;
  return to_c_status(
      whom::count_names<whom_name_count>(entities->all[rank], {text, size}, {names, capacity}, *name_count));
}

size_t whom_entity_get_quote_count(const whom_entities* entities, size_t rank) {
  return entities != nullptr && rank < entities->all.size() ? entities->all[rank].quote_count : 0;
}

whom_status whom_entities_get_quote(const whom_entities* entities, size_t index, whom_quote* quote) {
  if (any_null(entities, quote)) return WHOM_NULL_POINTER;
  if (index >= entities->quotes.size()) return WHOM_NOT_FOUND;
  const whom::Quote& found = entities->quotes[index];
  *quote = {found.start, found.end, found.speaker, found.confidence};
  return WHOM_OK;
}

// ---- shim/enumerations.hpp
// The names of options and of enumerations' values, so that a binding need not repeat them.

namespace {

struct Enumerator {
  const char* name = nullptr;  ///< Null past the last one.
  int32_t value = 0;
};

template <size_t Count>
Enumerator get_listed_enumerator(const char* const (&names)[Count], const int32_t (&values)[Count], size_t index) {
  return index < Count ? Enumerator{names[index], values[index]} : Enumerator{};
}

/// For an enumeration that has a `name_of`, and the same values from 0 to `last` in C.
template <class Enum>
Enumerator get_named_enumerator(Enum last, size_t index) {
  if (index > static_cast<size_t>(last)) return {};
  return {whom::name_of(static_cast<Enum>(index)), static_cast<int32_t>(index)};
}

constexpr const char* option_names[] = {"relative", "plural", "input", "reach", "scope", "pronouns"};
constexpr int32_t option_numbers[] = {WHOM_OPTION_RELATIVE, WHOM_OPTION_PLURAL, WHOM_OPTION_MARKUP,
                                      WHOM_OPTION_REACH,    WHOM_OPTION_SCOPE,  WHOM_OPTION_PRONOUNS};

/// Empty for an unknown `enumeration`, which has no enumerator at index 0.
Enumerator get_enumerator(std::string_view enumeration, size_t index) {
  namespace detail = whom::detail;
  if (enumeration == "option") return get_listed_enumerator(option_names, option_numbers, index);
  if (enumeration == "relative") return get_listed_enumerator(detail::relative_method_names, relative_methods, index);
  if (enumeration == "plural") return get_listed_enumerator(detail::plural_method_names, plural_methods, index);
  if (enumeration == "input") return get_listed_enumerator(detail::markup_names, markups, index);
  if (enumeration == "reach") return get_listed_enumerator(detail::lesson_reach_names, lesson_reaches, index);
  if (enumeration == "scope") return get_listed_enumerator(detail::scope_names, scopes, index);
  if (enumeration == "pronouns") return get_listed_enumerator(detail::pronoun_set_names, pronoun_sets, index);
  if (enumeration == "kind") return get_named_enumerator(whom::EntityKind::thing, index);
  if (enumeration == "semantic") return get_named_enumerator(whom::Semantic::weapon, index);
  if (enumeration == "gender") return get_named_enumerator(whom::Gender::feminine, index);
  if (enumeration == "number") return get_named_enumerator(whom::Number::plural, index);
  return {};
}

}  // namespace

whom_status whom_get_enumerator(const char* enumeration, size_t size, size_t index, const char** name, int32_t* value) {
  if (any_null(name, value) || is_missing_array(enumeration, size)) return WHOM_NULL_POINTER;
  if (get_enumerator({enumeration, size}, 0).name == nullptr) return WHOM_INVALID_ARGUMENT;
  const Enumerator found = get_enumerator({enumeration, size}, index);
  if (found.name == nullptr) return WHOM_NOT_FOUND;
  *name = found.name;
  *value = found.value;
  return WHOM_OK;
}

// ---- shim/models.hpp
// Models. A handle is the address of bytes that passed the checks.

namespace {

whom::Model to_model(const whom_model* model) { return whom::Model::trusting(to_bytes(model)); }
bool is_large(const whom_model* model) { return model != nullptr && to_model(model).is_large(); }

}  // namespace

const whom_model* whom_default_model() {
#ifdef WHOM_NO_DEFAULT_MODEL
  return nullptr;
#else
  return reinterpret_cast<const whom_model*>(whom::default_model().bytes().data());
#endif
}

whom_status whom_model_load(const void* bytes, size_t size, const whom_model** model) {
  if (model == nullptr) return WHOM_NULL_POINTER;
  whom::Model checked;
  const Status status = whom::Model::load(bytes, size, checked);
  if (status == Status::ok) *model = static_cast<const whom_model*>(bytes);
  return to_c_status(status);
}

int whom_model_is_large(const whom_model* model) { return is_large(model) ? 1 : 0; }

// ---- shim/stopping.hpp
// Requests to stop a resolver, and how its calls report them.

namespace {

whom::detail::StopFlag& get_stop_flag(whom_resolver* resolver) {
  return whom::detail::StopAccess::get_flag(resolver->engine);
}

/// If a stop was requested, clears the request, abandons the document and returns WHOM_STOPPED. Otherwise `status`.
whom_status report_stop(whom_resolver* resolver, Status status) {
  if (!get_stop_flag(resolver).is_set()) return to_c_status(status);
  get_stop_flag(resolver).store_value(false);
  resolver->engine.reset();
  return WHOM_STOPPED;
}

/// Discards the output that follows a stop request, which would be the unresolved rest of the text.
struct StoppableSink {
  void operator()(std::string_view chunk) const {
    if (!get_stop_flag(resolver).is_set()) sink(chunk);
  }

  whom_resolver* resolver;
  Sink sink;
};

}  // namespace

whom_status whom_stop(whom_resolver* resolver) {
  if (resolver == nullptr) return WHOM_NULL_POINTER;
  get_stop_flag(resolver).store_value(true);
  return WHOM_OK;
}

// ---- shim/resolving.hpp
// The resolver: its settings, its input and its links.

namespace {

constexpr size_t words_or_default(size_t words) { return words != 0 ? words : Workspace::default_words; }
constexpr size_t entities_or_default(size_t count) { return count != 0 ? count : Workspace::default_entities; }

constexpr size_t compute_resolver_size(size_t words, size_t entities) {
  if (compute_sentence_size(words) == 0 || entities < Workspace::min_entities || entities > Workspace::max_entities) {
    return 0;
  }
  return add_handle_size<whom_resolver>(compute_sentence_size(words) + compute_array_size<Workspace::Entity>(entities));
}
static_assert(compute_resolver_size(words_or_default(0), entities_or_default(0)) <= WHOM_RESOLVER_SIZE);
static_assert(WHOM_COMPACT_WORDS == Workspace::compact_words && WHOM_COMPACT_ENTITIES == Workspace::compact_entities);
static_assert(compute_resolver_size(WHOM_COMPACT_WORDS, WHOM_COMPACT_ENTITIES) <= WHOM_COMPACT_RESOLVER_SIZE);

/// The arguments have been checked.
whom_resolver* construct_resolver(void* buffer, const whom_model* model, size_t words, size_t entities) {
  ArrayAllocator<whom_resolver> allocator(buffer);
  const Workspace workspace{allocator.allocate_array<Workspace::Word>(words_or_default(words)),
                            allocator.allocate_array<Workspace::Phrase>(words_or_default(words)).data(),
                            allocator.allocate_array<Workspace::Entity>(entities_or_default(entities))};
  return new (buffer) whom_resolver{{to_model(model), workspace}, {}};
}

}  // namespace

size_t whom_resolver_size(size_t words, size_t entities) {
  return compute_resolver_size(words_or_default(words), entities_or_default(entities));
}

whom_status whom_resolver_init(void* buffer, size_t size, const whom_model* model, size_t words, size_t entities,
                               whom_resolver** resolver) {
  if (model == nullptr) return WHOM_NULL_POINTER;
  if (const whom_status status = check_buffer(buffer, size, whom_resolver_size(words, entities), resolver)) {
    return status;
  }
  if (is_large(model)) return WHOM_NEEDS_ENCODER;
  *resolver = construct_resolver(buffer, model, words, entities);
  return WHOM_OK;
}

whom_status whom_set_option(whom_resolver* resolver, int32_t option, int32_t value) {
  if (const whom_status status = check_idle(resolver)) return status;
  if (whom::Markup markup{}; option == WHOM_OPTION_MARKUP && parse_option_value(value, markups, markup)) {
    return to_c_status(resolver->engine.set_markup(markup));
  }
  if (whom::LessonReach reach{}; option == WHOM_OPTION_REACH && parse_option_value(value, lesson_reaches, reach)) {
    return to_c_status(resolver->engine.set_lesson_reach(reach));
  }
  if (whom::Pronouns pronouns{}; option == WHOM_OPTION_PRONOUNS && parse_option_value(value, pronoun_sets, pronouns)) {
    return to_c_status(resolver->engine.set_pronouns(pronouns));
  }
  if (option == WHOM_OPTION_SCOPE && parse_option_value(value, scopes, resolver->scope)) return WHOM_OK;
  return set_option(resolver, option, value);
}

whom_status whom_set_focus(whom_resolver* resolver, const char* word, size_t size) {
  return set_focus(resolver, {word, size});
}

whom_status whom_set_vocabulary(whom_resolver* resolver, const whom_vocabulary* vocabulary) {
  if (const whom_status status = check_idle(resolver)) return status;
  resolver->engine.set_vocabulary(vocabulary != nullptr ? &vocabulary->words : nullptr);
  return WHOM_OK;
}

whom_status whom_set_memory(whom_resolver* resolver, const whom_memory* memory) {
  if (const whom_status status = check_idle(resolver)) return status;
  resolver->engine.set_memory(memory != nullptr ? &memory->get_view() : nullptr);
  return WHOM_OK;
}

whom_status whom_resolve(whom_resolver* resolver, const char* text, size_t size) {
  if (const whom_status status = check_idle(resolver)) return status;
  if (is_missing_array(text, size)) return WHOM_NULL_POINTER;
  return to_c_status(resolver->engine.resolve({text, size}).status());
}

whom_status whom_feed(whom_resolver* resolver, const char* piece, size_t size) {
  if (const whom_status status = check_idle(resolver)) return status;
  if (is_missing_array(piece, size)) return WHOM_NULL_POINTER;
  return to_c_status(resolver->engine.feed({piece, size}));
}

whom_status whom_add_token(whom_resolver* resolver, const whom_token* token) { return add_input(resolver, token); }
whom_status whom_add_phrase(whom_resolver* resolver, const whom_phrase* phrase) { return add_input(resolver, phrase); }
whom_status whom_end_sentence(whom_resolver* resolver) { return end_sentence(resolver); }
whom_status whom_finish(whom_resolver* resolver) { return finish_document(resolver); }

whom_status whom_reset(whom_resolver* resolver) {
  if (const whom_status status = reset_engine(resolver)) return status;
  get_stop_flag(resolver).store_value(false);
  return WHOM_OK;
}

whom_status whom_next(whom_resolver* resolver, const whom_link** link) {
  if (const whom_status status = read_link(resolver, link)) return status;
  const whom_status status = report_stop(resolver, Status::ok);
  if (status != WHOM_OK) *link = nullptr;
  return status;
}

whom_status whom_candidate(const whom_resolver* resolver, size_t rank, whom_answer* answer) {
  if (any_null(resolver, answer)) return WHOM_NULL_POINTER;
  whom::Candidate candidate;
  if (const whom_status status = to_c_status(resolver->engine.candidate(rank, candidate))) return status;
  copy_answer(candidate.antecedents, candidate.probability, *answer);
  return WHOM_OK;
}

whom_status whom_explain(const whom_resolver* resolver, whom_explanation* explanation) {
  if (any_null(resolver, explanation)) return WHOM_NULL_POINTER;
  whom::Explanation found;
  if (const whom_status status = to_c_status(resolver->engine.explain(found))) return status;
  copy_answer(found.adapted, 0, explanation->adapted);
  copy_answer(found.first, 0, explanation->first);
  copy_answer(found.nearest, 0, explanation->nearest);
  copy_answer(found.focus, 0, explanation->focus);
  explanation->filter = whom::name_of(found.filter);
  explanation->lesson = found.lesson;
  return WHOM_OK;
}

whom_status whom_explain_attribute(const whom_resolver* resolver, size_t attribute, whom_text* name, whom_text* built,
                                   whom_text* retrieved) {
  if (any_null(resolver, name, built, retrieved)) return WHOM_NULL_POINTER;
  whom::Explanation found;
  if (const whom_status status = to_c_status(resolver->engine.explain(found))) return status;
  if (attribute >= found.legend.attributes()) return WHOM_NOT_FOUND;
  *name = to_c_text(found.legend.name(attribute));
  *built = to_c_text(found.legend.value_name(attribute, found.built.values[attribute]));
  *retrieved = to_c_text(
      found.legend.value_name(attribute, found.has_retrieved ? found.retrieved.values[attribute] : cobweb::missing));
  return WHOM_OK;
}

whom_status whom_explain_feature(const whom_resolver* resolver, int against, size_t rank, whom_text* name,
                                 float* weight) {
  if (any_null(resolver, name, weight)) return WHOM_NULL_POINTER;
  whom::Evidence found;
  if (const whom_status status = to_c_status(resolver->engine.evidence(found))) return status;
  const whom::FeatureWeight* features = against != 0 ? found.against : found.in_favour;
  if (rank >= whom::Evidence::max_features || features[rank].name.empty()) return WHOM_NOT_FOUND;
  *name = to_c_text(features[rank].name);
  *weight = features[rank].weight;
  return WHOM_OK;
}

whom_status whom_settled(const whom_resolver* resolver, uint64_t* offset) {
  if (any_null(resolver, offset)) return WHOM_NULL_POINTER;
  *offset = resolver->engine.settled();
  return WHOM_OK;
}

// ---- shim/large.hpp
// A resolver for any model. Only `whom_large_resolver_init` names the encoder, so other programs do not link it.

namespace {

size_t choose_entity_capacity(const whom_model* model, size_t requested) {
  return requested == 0 && is_large(model) ? Workspace::max_entities : requested;
}

}  // namespace

size_t whom_large_resolver_size(const whom_model* model, size_t words, size_t entities, size_t threads) {
  if (model == nullptr || threads < 1 || threads > whom::Threads::max_count) return 0;
  const size_t size = whom_resolver_size(words, choose_entity_capacity(model, entities));
  return size != 0 && is_large(model) ? size + whom::encoder_bytes(threads) : size;
}

whom_status whom_large_resolver_init(void* buffer, size_t size, const whom_model* model, size_t words, size_t entities,
                                     const whom_threads* threads, whom_resolver** resolver) {
  if (model == nullptr) return WHOM_NULL_POINTER;
  const whom::Threads borrowed_threads =
      threads != nullptr ? whom::Threads{threads->count, threads->run, threads->context} : whom::Threads{};
  const size_t needed =
      borrowed_threads.valid() ? whom_large_resolver_size(model, words, entities, borrowed_threads.count) : 0;
  if (const whom_status status = check_buffer(buffer, size, needed, resolver)) return status;
  *resolver = construct_resolver(buffer, model, words, choose_entity_capacity(model, entities));
  if (!is_large(model)) return WHOM_OK;
  const size_t capacity = whom::encoder_bytes(borrowed_threads.count);
  return to_c_status(whom::attach_encoder((*resolver)->engine, static_cast<char*>(buffer) + needed - capacity, capacity,
                                          borrowed_threads));
}

// ---- shim/network.hpp
// The network of a document's people.

struct alignas(WHOM_ALIGNMENT) whom_network {
  whom::Network graph;
};

static_assert(is_same_value(WHOM_GRAPHML, whom::NetworkFormat::graphml) &&
              is_same_value(WHOM_CSV, whom::NetworkFormat::csv));

size_t whom_network_size(const whom_entities* entities) {
  if (entities == nullptr) return 0;
  return sizeof(whom_network) +
         compute_array_size<whom::Network::Slot>(whom::Network::compute_capacity(entities->all, entities->quotes));
}

whom_status whom_network_init(void* buffer, size_t size, const whom_entities* entities, whom_network** network) {
  if (entities == nullptr) return WHOM_NULL_POINTER;
  if (const whom_status status = check_buffer(buffer, size, whom_network_size(entities), network)) return status;
  const size_t capacity = whom::Network::compute_capacity(entities->all, entities->quotes);
  const auto slots = ArrayAllocator<whom_network>(buffer).allocate_array<whom::Network::Slot>(capacity);
  *network = new (buffer) whom_network;
  return to_c_status((*network)->graph.build(entities->all, entities->quotes, slots));
}

int whom_network_has_node(const whom_network* network, size_t rank) {
  if (network == nullptr) return 0;
  const whom::Slice<const whom::Entity> entities = network->graph.get_entities();
  return rank < entities.size() && whom::is_network_node(entities[rank]) ? 1 : 0;
}

whom_status whom_network_list_edges(whom_network* network, whom_sink sink, void* context) {
  if (any_null(network, sink)) return WHOM_NULL_POINTER;
  network->graph.for_each_edge([&](const whom::NetworkEdge& found) {
    const whom_edge edge = {found.source->id, found.target->id, found.paragraph_count, found.answer_count};
    sink(context, reinterpret_cast<const char*>(&edge), sizeof edge);
  });
  return WHOM_OK;
}

whom_status whom_network_write(whom_network* network, int32_t format, const char* text, size_t size, whom_sink sink,
                               void* context) {
  if (any_null(network, sink) || is_missing_array(text, size)) return WHOM_NULL_POINTER;
  if (format != WHOM_GRAPHML && format != WHOM_CSV) return WHOM_INVALID_ARGUMENT;
  whom::write_network(network->graph, {text, size}, static_cast<whom::NetworkFormat>(format), Sink{sink, context});
  return WHOM_OK;
}

// ---- shim/offsets.hpp
// Turns byte offsets into those of strings that count characters or UTF-16 units.

namespace {

constexpr size_t offset_block_bytes = 64;

struct OffsetBlock {
  uint64_t units_before;
  uint64_t starts;  ///< A bit for each byte at which a unit starts, the first lowest.
};

constexpr uint64_t count_bits(uint64_t bits) {
  bits -= (bits >> 1U) & 0x5555555555555555U;
  bits = (bits & 0x3333333333333333U) + ((bits >> 2U) & 0x3333333333333333U);
  return (((bits + (bits >> 4U)) & 0x0F0F0F0F0F0F0F0FU) * 0x0101010101010101U) >> 56U;
}

bool are_all_between(whom::Slice<const uint64_t> values, uint64_t minimum, uint64_t maximum) {
  for (const uint64_t value : values) {
    if (value < minimum || value > maximum) return false;
  }
  return true;
}

/// The latest `reach` bytes may start and end within a block.
constexpr size_t count_offset_blocks(size_t reach) { return reach / offset_block_bytes + 2; }

}  // namespace

struct alignas(WHOM_ALIGNMENT) whom_offsets {
  void add_bytes(const unsigned char* bytes, size_t count) {
    while (count > 0) {
      OffsetBlock& block = get_block(size);
      const auto first = static_cast<size_t>(size % offset_block_bytes);
      const size_t taken = count < offset_block_bytes - first ? count : offset_block_bytes - first;
      block.starts |= mark_unit_starts(bytes, taken) << first;
      bytes += taken;
      count -= taken;
      size += taken;
      if (size % offset_block_bytes == 0) get_block(size) = {block.units_before + count_bits(block.starts), 0};
    }
  }

  uint64_t get_oldest_offset() const {
    const uint64_t blocks = size / offset_block_bytes + 1;
    return blocks > ring.size() ? (blocks - ring.size()) * offset_block_bytes : 0;
  }

  /// The last offset with no more than this many units before it.
  uint64_t find_unit_start(uint64_t unit) const {
    uint64_t low = get_oldest_offset();
    for (uint64_t high = size; low < high;) {
      const uint64_t middle = high - (high - low) / 2;
      if (count_units_before(middle) <= unit) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return low;
  }

  uint64_t count_units_before(uint64_t offset) const {
    const OffsetBlock& block = get_block(offset);
    return block.units_before + count_bits(block.starts & ((uint64_t{1} << offset % offset_block_bytes) - 1));
  }

  OffsetBlock& get_block(uint64_t offset) const {
    return ring[static_cast<size_t>(offset / offset_block_bytes % ring.size())];
  }

  /// A character of four bytes is two UTF-16 units, and the second is counted at its second byte.
  uint64_t mark_unit_starts(const unsigned char* bytes, size_t count) {
    unsigned char any = 0;
    for (size_t offset = 0; offset < count; ++offset) any |= bytes[offset];
    if (any < 0x80 && !second_unit_due) return ~uint64_t{0} >> (offset_block_bytes - count);
    uint64_t starts = 0;
    for (size_t offset = 0; offset < count; ++offset) {
      starts |= uint64_t{(bytes[offset] & 0xC0U) != 0x80 || second_unit_due} << offset;
      second_unit_due = utf16 && bytes[offset] >= 0xF0;
    }
    return starts;
  }

  whom::Slice<OffsetBlock> ring;
  bool utf16;
  bool second_unit_due = false;
  uint64_t size = 0;
};

size_t whom_offsets_size(size_t reach) {
  return add_handle_size<whom_offsets>(compute_array_size<OffsetBlock>(count_offset_blocks(reach)));
}

whom_status whom_offsets_init(void* buffer, size_t size, int32_t unit, size_t reach, whom_offsets** offsets) {
  if (const whom_status status = check_buffer(buffer, size, whom_offsets_size(reach), offsets)) return status;
  if (unit != WHOM_CODE_POINTS && unit != WHOM_UTF16_UNITS) return WHOM_INVALID_ARGUMENT;
  const auto ring = ArrayAllocator<whom_offsets>(buffer).allocate_array<OffsetBlock>(count_offset_blocks(reach));
  ring[0] = {};
  *offsets = new (buffer) whom_offsets{ring, unit == WHOM_UTF16_UNITS};
  return WHOM_OK;
}

whom_status whom_offsets_feed(whom_offsets* offsets, const char* piece, size_t size) {
  if (offsets == nullptr || is_missing_array(piece, size)) return WHOM_NULL_POINTER;
  offsets->add_bytes(to_bytes(piece), size);
  return WHOM_OK;
}

whom_status whom_offsets_from_bytes(const whom_offsets* offsets, uint64_t* values, size_t count) {
  if (offsets == nullptr || is_missing_array(values, count)) return WHOM_NULL_POINTER;
  if (!are_all_between({values, count}, offsets->get_oldest_offset(), offsets->size)) return WHOM_NOT_FOUND;
  for (size_t index = 0; index < count; ++index) values[index] = offsets->count_units_before(values[index]);
  return WHOM_OK;
}

whom_status whom_offsets_to_bytes(const whom_offsets* offsets, uint64_t* values, size_t count) {
  if (offsets == nullptr || is_missing_array(values, count)) return WHOM_NULL_POINTER;
  const uint64_t minimum = offsets->count_units_before(offsets->get_oldest_offset());
  if (!are_all_between({values, count}, minimum, offsets->count_units_before(offsets->size))) return WHOM_NOT_FOUND;
  for (size_t index = 0; index < count; ++index) values[index] = offsets->find_unit_start(values[index]);
  return WHOM_OK;
}

// ---- shim/papers.hpp
// The papers' methods alone.

namespace {

constexpr size_t paper_words_or_default(size_t words) { return words != 0 ? words : whom::PaperEngine::default_words; }

}  // namespace

size_t whom_papers_size(size_t words) {
  return add_handle_size<whom_papers>(compute_sentence_size(paper_words_or_default(words)));
}

whom_status whom_papers_init(void* buffer, size_t size, size_t words, whom_papers** papers) {
  if (const whom_status status = check_buffer(buffer, size, whom_papers_size(words), papers)) return status;
  ArrayAllocator<whom_papers> allocator(buffer);
  *papers =
      new (buffer) whom_papers{{allocator.allocate_array<Workspace::Word>(paper_words_or_default(words)),
                                allocator.allocate_array<Workspace::Phrase>(paper_words_or_default(words)).data()},
                               {}};
  return WHOM_OK;
}

whom_status whom_papers_set_option(whom_papers* papers, int32_t option, int32_t value) {
  return set_option(papers, option, value);
}

whom_status whom_papers_set_focus(whom_papers* papers, const char* word, size_t size) {
  return set_focus(papers, {word, size});
}

whom_status whom_papers_schema(const uint16_t** schema, size_t* attributes) {
  if (any_null(schema, attributes)) return WHOM_NULL_POINTER;
  const cobweb::Schema values(whom::detail::cases::paper_schema);
  *schema = values.data();
  *attributes = values.size();
  return WHOM_OK;
}

whom_status whom_papers_set_cases(whom_papers* papers, const whom_tree* cases) {
  if (papers == nullptr) return WHOM_NULL_POINTER;
  papers->engine.set_cases(cases != nullptr ? &cases->get_view() : nullptr);
  return WHOM_OK;
}

whom_status whom_papers_add_token(whom_papers* papers, const whom_token* token) { return add_input(papers, token); }
whom_status whom_papers_add_phrase(whom_papers* papers, const whom_phrase* phrase) { return add_input(papers, phrase); }
whom_status whom_papers_end_sentence(whom_papers* papers) { return end_sentence(papers); }
whom_status whom_papers_finish(whom_papers* papers) { return finish_document(papers); }
whom_status whom_papers_reset(whom_papers* papers) { return reset_engine(papers); }
whom_status whom_papers_next(whom_papers* papers, const whom_link** link) { return read_link(papers, link); }

whom_status whom_papers_teach(whom_papers* papers, whom_tree* cases, const uint64_t* antecedents, size_t count) {
  if (papers == nullptr || is_missing_array(antecedents, count)) return WHOM_NULL_POINTER;
  if (const whom_status status = check_writable(cases)) return status;
  return to_c_status(papers->engine.teach(cases->writable, {antecedents, count}));
}

// ---- shim/rewriting.hpp
// Text with its personal pronouns replaced.

namespace {

/// Runs `rewrite`, which calls a sink, and meanwhile has the resolver reject every other change.
template <class Rewrite>
whom_status run_while_busy(whom_resolver* resolver, Rewrite rewrite) {
  if (const whom_status status = check_idle(resolver)) return status;
  resolver->busy = true;
  const Status status = rewrite();
  resolver->busy = false;
  return report_stop(resolver, status);
}

/// The same for a rewriter, which abandons its own buffered text after a stop.
template <class Rewrite>
whom_status run_rewriter(whom_rewriter* rewriter, Rewrite rewrite) {
  const whom_status status = run_while_busy(rewriter->resolver, rewrite);
  if (status == WHOM_STOPPED) rewriter->stream.reset();
  return status;
}

/// Constructs the library's chunks in the storage of C's, with the same bytes.
whom::Slice<whom::Chunk> adopt_chunks(whom_chunk* chunks, size_t count) {
  static_assert(sizeof(whom_chunk) == sizeof(whom::Chunk) && offsetof(whom_chunk, end) == offsetof(whom::Chunk, end));
  for (size_t index = 0; index < count; ++index) {
    const whom_chunk given = chunks[index];
    new (chunks + index) whom::Chunk{given.start, given.end};
  }
  return {reinterpret_cast<whom::Chunk*>(chunks), count};
}

}  // namespace

whom_status whom_rewrite(whom_resolver* resolver, const char* text, size_t size, float threshold, whom_sink sink,
                         void* context) {
  if (sink == nullptr || is_missing_array(text, size)) return WHOM_NULL_POINTER;
  const StoppableSink output = {resolver, {sink, context}};
  return run_while_busy(resolver, [&] {
    return whom::rewrite(resolver->engine, {text, size}, output, {threshold, resolver->scope});
  });
}

whom_status whom_rewrite_to_buffer(whom_resolver* resolver, const char* text, size_t size, float threshold,
                                   char* buffer, size_t capacity, size_t* needed) {
  if (const whom_status status = check_idle(resolver)) return status;
  if (needed == nullptr || is_missing_array(text, size) || is_missing_array(buffer, capacity)) return WHOM_NULL_POINTER;
  if (whom::detail::ranges_overlap(text, size, buffer, capacity)) return WHOM_INVALID_ARGUMENT;
  return report_stop(resolver, whom::rewrite_to_buffer(resolver->engine, {text, size}, {buffer, capacity}, *needed,
                                                       {threshold, resolver->scope}));
}

whom_status whom_rewrite_chunks(whom_resolver* resolver, const char* text, size_t size, whom_chunk* chunks,
                                size_t count, float threshold, whom_chunk_sink sink, void* context) {
  if (sink == nullptr || is_missing_array(text, size) || is_missing_array(chunks, count)) return WHOM_NULL_POINTER;
  const auto write_chunk = [=](size_t chunk, std::string_view part) {
    if (!part.empty() && !get_stop_flag(resolver).is_set()) sink(context, chunk, part.data(), part.size());
  };
  return run_while_busy(resolver, [&] {
    return whom::rewrite_chunks(resolver->engine, {text, size}, adopt_chunks(chunks, count), write_chunk,
                                {threshold, resolver->scope});
  });
}

whom_status whom_find_chunk_entities(whom_resolver* resolver, const char* text, size_t size, whom_chunk* chunks,
                                     size_t count, float threshold, whom_sink sink, void* context) {
  static_assert(WHOM_MAX_NAME_SIZE == whom::max_full_name_bytes);
  if (sink == nullptr || is_missing_array(text, size) || is_missing_array(chunks, count)) return WHOM_NULL_POINTER;
  const auto write_chunk = [=](size_t chunk, const whom::ChunkEntity& found) {
    whom_chunk_entity record = {chunk,
                                found.mention.start,
                                found.mention.end(),
                                found.entity,
                                found.confidence,
                                static_cast<uint32_t>(found.kind),
                                static_cast<uint32_t>(found.name.size()),
                                {}};
    for (size_t index = 0; index < found.name.size(); ++index) record.name[index] = found.name[index];
    StoppableSink{resolver, {sink, context}}({reinterpret_cast<const char*>(&record), sizeof record});
  };
  return run_while_busy(resolver, [&] {
    return whom::find_chunk_entities(resolver->engine, {text, size}, adopt_chunks(chunks, count), write_chunk,
                                     threshold);
  });
}

size_t whom_rewriter_size() { return add_handle_size<whom_rewriter>(whom::Rewriter::history_bytes); }

whom_status whom_rewriter_init(void* buffer, size_t size, whom_resolver* resolver, float threshold,
                               whom_rewriter** rewriter) {
  if (const whom_status status = check_idle(resolver)) return status;
  if (const whom_status status = check_buffer(buffer, size, whom_rewriter_size(), rewriter)) return status;
  const whom::RewriteOptions options{threshold, resolver->scope};
  if (!options.valid()) return WHOM_INVALID_ARGUMENT;
  const auto history = ArrayAllocator<whom_rewriter>(buffer).allocate_array<char>(whom::Rewriter::history_bytes);
  *rewriter = new (buffer) whom_rewriter{{resolver->engine, history, options}, resolver};
  return WHOM_OK;
}

whom_status whom_rewriter_feed(whom_rewriter* rewriter, const char* piece, size_t size, whom_sink sink, void* context) {
  if (any_null(rewriter, sink) || is_missing_array(piece, size)) return WHOM_NULL_POINTER;
  const StoppableSink output = {rewriter->resolver, {sink, context}};
  return run_rewriter(rewriter, [&] { return rewriter->stream.feed({piece, size}, output); });
}

whom_status whom_rewriter_finish(whom_rewriter* rewriter, whom_sink sink, void* context) {
  if (any_null(rewriter, sink)) return WHOM_NULL_POINTER;
  const StoppableSink output = {rewriter->resolver, {sink, context}};
  return run_rewriter(rewriter, [&] {
    rewriter->stream.finish(output);
    return Status::ok;
  });
}

// ---- shim/teaching.hpp
// Memories, and the lessons that go into them.

namespace {

whom_status check_lesson(const whom_resolver* resolver, const whom_memory* memory, const uint64_t* antecedents,
                         size_t count, whom_text note) {
  if (const whom_status status = check_idle(resolver)) return status;
  if (is_missing_array(antecedents, count) || is_missing_array(note)) return WHOM_NULL_POINTER;
  return check_writable(memory);
}

}  // namespace

size_t whom_memory_size(size_t capacity) {
  return add_handle_size<whom_memory>(whom::CaseMemory::bytes_needed(capacity));
}

size_t whom_memory_capacity_for(const whom_memory* memory) {
  if (memory == nullptr) return 0;
  // A lesson with a long list takes the space of several, but of fewer than one for each conjunct.
  const size_t capacity = whom::CaseMemory::capacity_for(memory->get_view()) + whom::max_conjuncts;
  return capacity < whom::CaseMemory::max_capacity ? capacity : whom::CaseMemory::max_capacity;
}

whom_status whom_memory_init(void* buffer, size_t size, const whom_memory* source, size_t capacity,
                             whom_memory** memory) {
  const size_t needed = whom_memory_size(capacity);
  if (const whom_status status = check_buffer(buffer, size, needed, memory)) return status;
  if (source != nullptr && whom::detail::ranges_overlap(buffer, needed, source, sizeof *source))
    return WHOM_INVALID_ARGUMENT;
  if (source != nullptr && whom::CaseMemory::capacity_for(source->get_view()) > capacity) return WHOM_FULL;
  auto* made = new (buffer) whom_memory;
  const size_t rest = needed - sizeof *made;
  const Status status = source != nullptr ? made->writable.init(made + 1, rest, source->get_view(), capacity)
                                          : made->writable.init(made + 1, rest, capacity);
  if (status == Status::ok) *memory = made;
  return to_c_status(status);
}

whom_status whom_memory_open(void* buffer, size_t size, const void* saved, size_t saved_size,
                             const whom_memory** memory) {
  return open_saved(buffer, size, saved, saved_size, memory);
}

whom_status whom_memory_load(whom_memory* memory, const void* saved, size_t saved_size) {
  return load_saved(memory, saved, saved_size);
}

whom_status whom_memory_save(const whom_memory* memory, void* bytes, size_t size, size_t* needed) {
  return save_bytes(memory, bytes, size, needed);
}

size_t whom_memory_count(const whom_memory* memory) { return memory != nullptr ? memory->get_view().size() : 0; }

whom_status whom_memory_lesson(const whom_memory* memory, size_t index, uint8_t* form, whom_text* note) {
  if (any_null(memory, form, note)) return WHOM_NULL_POINTER;
  whom::Lesson lesson;
  if (const whom_status status = to_c_status(memory->get_view().lesson(index, lesson))) return status;
  *form = static_cast<uint8_t>(lesson.form);
  *note = to_c_text(lesson.note);
  return WHOM_OK;
}

whom_status whom_memory_remove(whom_memory* memory, size_t index) {
  if (const whom_status status = check_writable(memory)) return status;
  return to_c_status(memory->writable.remove(index));
}

whom_status whom_teach(whom_resolver* resolver, whom_memory* memory, const char* text, size_t size, uint64_t offset,
                       const uint64_t* antecedents, size_t count, const char* note, size_t note_size) {
  if (is_missing_array(text, size)) return WHOM_NULL_POINTER;
  if (const whom_status status = check_lesson(resolver, memory, antecedents, count, {note, note_size})) return status;
  const Status status =
      resolver->engine.teach(memory->writable, {text, size}, offset, {antecedents, count}, {note, note_size});
  if (status == Status::ok) return WHOM_OK;  // The lesson is stored, so any stop request stays pending.
  return report_stop(resolver, status);
}

whom_status whom_correct(whom_resolver* resolver, whom_memory* memory, const uint64_t* antecedents, size_t count,
                         const char* note, size_t note_size) {
  if (const whom_status status = check_lesson(resolver, memory, antecedents, count, {note, note_size})) return status;
  const Status status = resolver->engine.teach(memory->writable, {antecedents, count}, {note, note_size});
  if (status == Status::ok) copy_link(resolver->latest.original, resolver->latest);
  return to_c_status(status);
}

whom_status whom_expect(whom_resolver* resolver, const uint64_t* antecedents, size_t count) {
  if (const whom_status status = check_idle(resolver)) return status;
  if (is_missing_array(antecedents, count)) return WHOM_NULL_POINTER;
  return to_c_status(resolver->engine.expect({antecedents, count}));
}

whom_status whom_recent_phrase(const whom_resolver* resolver, size_t back, whom_span* phrase) {
  if (any_null(resolver, phrase)) return WHOM_NULL_POINTER;
  whom::Extent found;
  const Status status = resolver->engine.recent_phrase(back, found);
  if (status == Status::ok) *phrase = to_c_span(found);
  return to_c_status(status);
}

// ---- shim/tracking.hpp
// The tracker that gives links their entities, and the aliases that it may use.

struct alignas(WHOM_ALIGNMENT) whom_aliases {
  whom::Aliases names;
};
struct alignas(WHOM_ALIGNMENT) whom_tracker {
  whom::EntityTracker entities;
  whom_resolver* resolver;
  Sink records;
  Sink merges;
};

namespace {

using whom::EntityTracker;

constexpr size_t names_or_default(size_t names) { return names != 0 ? names : EntityTracker::default_capacity; }

template <class Item>
void call_sink(const whom_tracker& tracker, const Sink& sink, const Item& item) {
  if (sink.write == nullptr || get_stop_flag(tracker.resolver).is_set()) return;
  const bool was_busy = tracker.resolver->busy;
  tracker.resolver->busy = true;
  sink({reinterpret_cast<const char*>(&item), sizeof item});
  tracker.resolver->busy = was_busy;
}

void write_mention(void* context, const whom::Mention& mention) {
  const whom_tracker& tracker = *static_cast<whom_tracker*>(context);
  call_sink(tracker, tracker.records, mention);
  if (mention.kind == whom::MentionKind::merge)
    call_sink(tracker, tracker.merges, whom_merge{mention.merged_entity, mention.entity});
}

void write_quote(void* context, const whom::Quote& quote) {
  const whom_tracker& tracker = *static_cast<whom_tracker*>(context);
  call_sink(tracker, tracker.records, encode_quote(quote));
}

whom_status set_sink(whom_tracker* tracker, Sink whom_tracker::*member, Sink sink) {
  if (tracker == nullptr) return WHOM_NULL_POINTER;
  if (const whom_status status = check_idle(tracker->resolver)) return status;
  tracker->*member = sink;
  return WHOM_OK;
}

}  // namespace

size_t whom_tracker_size(size_t names) {
  const size_t count = names_or_default(names);
  if (count < EntityTracker::min_capacity || count > EntityTracker::max_capacity) return 0;
  return add_handle_size<whom_tracker>(compute_array_size<EntityTracker::Slot>(count));
}

size_t whom_tracker_compute_capacity(size_t text_size) { return EntityTracker::compute_capacity(text_size); }

size_t whom_tracker_get_eviction_count(const whom_tracker* tracker) {
  return tracker != nullptr ? tracker->entities.get_eviction_count() : 0;
}

whom_status whom_tracker_init(void* buffer, size_t size, whom_resolver* resolver, size_t names,
                              const whom_aliases* aliases, whom_tracker** tracker) {
  if (const whom_status status = check_idle(resolver)) return status;
  if (const whom_status status = check_buffer(buffer, size, whom_tracker_size(names), tracker)) return status;
  const auto slots = ArrayAllocator<whom_tracker>(buffer).allocate_array<EntityTracker::Slot>(names_or_default(names));
  auto* made = *tracker = new (buffer) whom_tracker{EntityTracker(slots), resolver, {}, {}};
  made->entities.set_aliases(aliases != nullptr ? &aliases->names : nullptr);
  made->entities.set_sink(write_mention, made);
  made->entities.set_quote_sink(write_quote, made);
  return to_c_status(whom::track_entities(resolver->engine, &made->entities));
}

whom_status whom_tracker_set_sink(whom_tracker* tracker, whom_sink sink, void* context) {
  return set_sink(tracker, &whom_tracker::records, {sink, context});
}

whom_status whom_tracker_set_merge_sink(whom_tracker* tracker, whom_sink sink, void* context) {
  return set_sink(tracker, &whom_tracker::merges, {sink, context});
}

whom_status whom_compute_final_ids(const whom_merge* merges, size_t merge_count, uint32_t* final_ids, size_t id_count) {
  if (is_missing_array(merges, merge_count) || is_missing_array(final_ids, id_count)) return WHOM_NULL_POINTER;
  const whom::Slice<const whom_merge> all = {merges, merge_count};
  for (const whom_merge& merge : all) {
    if (merge.merged_entity == 0 || merge.entity == 0) return WHOM_INVALID_ARGUMENT;
    if (merge.merged_entity >= id_count || merge.entity >= id_count) return WHOM_SHORT_BUFFER;
  }
  whom::MergeTable table({final_ids, id_count});
  for (const whom_merge& merge : all) static_cast<void>(table.add_merge(merge.merged_entity, merge.entity));
  for (size_t id = 0; id < id_count; ++id) final_ids[id] = table.find_final_id(static_cast<uint32_t>(id));
  return WHOM_OK;
}

size_t whom_aliases_size(size_t pairs) {
  using whom::Aliases;
  if (pairs > SIZE_MAX / 4 / sizeof(Aliases::Entry)) return 0;
  return add_handle_size<whom_aliases>(compute_array_size<Aliases::Entry>(Aliases::entries_for(pairs)));
}

whom_status whom_aliases_init(void* buffer, size_t size, size_t pairs, whom_aliases** aliases) {
  using whom::Aliases;
  if (const whom_status status = check_buffer(buffer, size, whom_aliases_size(pairs), aliases)) return status;
  const auto entries = ArrayAllocator<whom_aliases>(buffer).allocate_array<Aliases::Entry>(Aliases::entries_for(pairs));
  *aliases = new (buffer) whom_aliases{Aliases(entries)};
  return WHOM_OK;
}

whom_status whom_aliases_add(whom_aliases* aliases, const char* name, size_t size, const char* same_as,
                             size_t same_as_size) {
  if (aliases == nullptr || is_missing_array(name, size) || is_missing_array(same_as, same_as_size))
    return WHOM_NULL_POINTER;
  return to_c_status(aliases->names.add({name, size}, {same_as, same_as_size}));
}

// ---- shim/trees.hpp
// The general COBWEB tree.

namespace {

whom_status return_concept(Status status, const cobweb::Concept& found, whom_concept* copy) {
  if (status == Status::ok && copy != nullptr) {
    *copy = {found.id(),     found.parent().id(), found.first_child().id(), found.next_sibling().id(), found.cases(),
             found.leaves(), found.tag()};
  }
  return to_c_status(status);
}

whom_status return_concept(Status status, const cobweb::Prediction& found, whom_prediction* copy) {
  if (status == Status::ok) *copy = {found.value, found.count, found.known};
  return to_c_status(status);
}

cobweb::Generality to_generality(const whom_generality* generality) {
  return generality != nullptr ? cobweb::Generality{generality->min_cases, generality->max_depth}
                               : cobweb::Generality{};
}

cobweb::Concept find_concept(const whom_tree& tree, uint32_t id) {
  return id == 0 ? tree.get_view().root() : tree.get_view().concept_at(id);
}

}  // namespace

size_t whom_tree_size(const uint16_t* schema, size_t attributes, size_t capacity) {
  return schema != nullptr ? add_handle_size<whom_tree>(cobweb::bytes_needed({schema, attributes}, capacity)) : 0;
}

whom_status whom_tree_init(void* buffer, size_t size, const uint16_t* schema, size_t attributes, size_t capacity,
                           whom_tree** tree) {
  if (schema == nullptr) return WHOM_NULL_POINTER;
  const size_t needed = whom_tree_size(schema, attributes, capacity);
  if (const whom_status status = check_buffer(buffer, size, needed, tree)) return status;
  auto* made = *tree = new (buffer) whom_tree;
  return to_c_status(made->writable.init(made + 1, needed - sizeof *made, {schema, attributes}, capacity));
}

whom_status whom_tree_open(void* buffer, size_t size, const void* saved, size_t saved_size, const whom_tree** tree) {
  return open_saved(buffer, size, saved, saved_size, tree);
}

whom_status whom_tree_load(whom_tree* tree, const void* saved, size_t saved_size) {
  return load_saved(tree, saved, saved_size);
}

whom_status whom_tree_save(const whom_tree* tree, void* bytes, size_t size, size_t* needed) {
  return save_bytes(tree, bytes, size, needed);
}

size_t whom_tree_values(const whom_tree* tree, size_t attribute) {
  return tree != nullptr ? tree->get_view().values(attribute) : 0;
}

whom_status whom_tree_insert(whom_tree* tree, const uint16_t* row, size_t attributes, uint32_t tag, int forget,
                             whom_concept* leaf) {
  if (const whom_status status = check_writable(tree)) return status;
  cobweb::Concept found;
  return return_concept(forget != 0 ? tree->writable.insert_forgetting({row, attributes}, tag, &found)
                                    : tree->writable.insert({row, attributes}, tag, &found),
                        found, leaf);
}

whom_status whom_tree_remove(whom_tree* tree, uint32_t leaf) {
  if (const whom_status status = check_writable(tree)) return status;
  return to_c_status(tree->writable.remove(tree->writable.concept_at(leaf)));
}

whom_status whom_tree_set_tag(whom_tree* tree, uint32_t leaf, uint32_t tag) {
  if (const whom_status status = check_writable(tree)) return status;
  return to_c_status(tree->writable.set_tag(tree->writable.concept_at(leaf), tag));
}

whom_status whom_tree_retrieve(const whom_tree* tree, const uint16_t* row, size_t attributes,
                               const whom_generality* generality, whom_concept* found) {
  if (any_null(tree, found)) return WHOM_NULL_POINTER;
  cobweb::Concept reached;
  return return_concept(tree->get_view().retrieve({row, attributes}, reached, to_generality(generality)), reached,
                        found);
}

whom_status whom_tree_find(const whom_tree* tree, const uint16_t* row, size_t attributes, whom_concept* leaf) {
  if (any_null(tree, leaf)) return WHOM_NULL_POINTER;
  cobweb::Concept found;
  return return_concept(tree->get_view().find({row, attributes}, found), found, leaf);
}

whom_status whom_tree_predict(const whom_tree* tree, const uint16_t* row, size_t attributes, size_t attribute,
                              const whom_generality* generality, whom_prediction* prediction) {
  if (any_null(tree, prediction)) return WHOM_NULL_POINTER;
  cobweb::Prediction found;
  return return_concept(tree->get_view().predict({row, attributes}, attribute, found, to_generality(generality)), found,
                        prediction);
}

whom_status whom_tree_concept(const whom_tree* tree, uint32_t id, whom_concept* found) {
  if (any_null(tree, found)) return WHOM_NULL_POINTER;
  const cobweb::Concept node = find_concept(*tree, id);
  return return_concept(node ? Status::ok : Status::not_found, node, found);
}

whom_status whom_tree_commonest(const whom_tree* tree, uint32_t id, size_t attribute, whom_prediction* found) {
  if (any_null(tree, found)) return WHOM_NULL_POINTER;
  if (attribute >= tree->get_view().attributes()) return WHOM_INVALID_ARGUMENT;
  const cobweb::Concept node = find_concept(*tree, id);
  return return_concept(node ? Status::ok : Status::not_found, node.predict(attribute), found);
}

whom_status whom_tree_count(const whom_tree* tree, uint32_t id, size_t attribute, uint16_t value, uint32_t* cases) {
  if (any_null(tree, cases)) return WHOM_NULL_POINTER;
  if (attribute >= tree->get_view().attributes()) return WHOM_INVALID_ARGUMENT;
  const cobweb::Concept node = find_concept(*tree, id);
  if (!node) return WHOM_NOT_FOUND;
  *cases = node.count(attribute, value);
  return WHOM_OK;
}

whom_status whom_tree_draw(const whom_tree* tree, whom_namer namer, const whom_generality* generality, whom_sink sink,
                           void* context) {
  if (any_null(tree, sink)) return WHOM_NULL_POINTER;
  const auto get_name = [=](size_t attribute, cobweb::Value value) {
    whom_text text{};
    if (namer != nullptr) namer(context, attribute, value, &text);
    return to_view(text);
  };
  cobweb::write_graphviz(tree->get_view(), Sink{sink, context}, get_name, to_generality(generality));
  return WHOM_OK;
}

// ---- shim/turns.hpp
// Transcripts: making one of a program's turns, and recognising one.

static_assert(is_same_value(WHOM_TRANSCRIPT, whom::Markup::transcript) &&
              WHOM_MAX_SPEAKER_SIZE == whom::max_speaker_size && WHOM_SIGNATURE_SIZE == whom::signature_size);

int32_t whom_detect_markup(const char* text, size_t size) {
  if (is_missing_array(text, size)) return WHOM_NO_MARKUP;
  return static_cast<int32_t>(whom::detect_markup({text, size}));
}

whom_status whom_write_turn(const char* speaker, size_t speaker_size, const char* text, size_t size, whom_sink sink,
                            void* context) {
  if (sink == nullptr || is_missing_array(speaker, speaker_size) || is_missing_array(text, size))
    return WHOM_NULL_POINTER;
  return to_c_status(whom::write_turn({speaker, speaker_size}, {text, size}, Sink{sink, context}));
}

// ---- shim/words.hpp
// The caller's own words.

size_t whom_vocabulary_size(size_t words) {
  using whom::Vocabulary;
  if (words > SIZE_MAX / 4 / sizeof(Vocabulary::Entry)) return 0;
  return add_handle_size<whom_vocabulary>(compute_array_size<Vocabulary::Entry>(Vocabulary::entries_for(words)));
}

whom_status whom_vocabulary_init(void* buffer, size_t size, size_t words, whom_vocabulary** vocabulary) {
  using whom::Vocabulary;
  if (const whom_status status = check_buffer(buffer, size, whom_vocabulary_size(words), vocabulary)) return status;
  const auto entries =
      ArrayAllocator<whom_vocabulary>(buffer).allocate_array<Vocabulary::Entry>(Vocabulary::entries_for(words));
  *vocabulary = new (buffer) whom_vocabulary{Vocabulary(entries)};
  return WHOM_OK;
}

whom_status whom_vocabulary_add(whom_vocabulary* vocabulary, const char* word, size_t size, whom_meaning meaning) {
  if (vocabulary == nullptr || is_missing_array(word, size)) return WHOM_NULL_POINTER;
  return to_c_status(vocabulary->words.add({word, size}, to_meaning(meaning)));
}
