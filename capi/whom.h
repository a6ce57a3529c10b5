/* whom: finds who or what English text refers to. C99; the implementation is whom.cpp.
 *
 * Every object lives in a buffer of yours: ask for its size, then initialise it there. The buffer must be aligned to
 * WHOM_ALIGNMENT and stay where it is. Nothing is allocated, so nothing is freed. Threads may share an object through
 * const pointers. A call that fails changes nothing. Text is UTF-8, as a pointer and a size; a pointer may be null
 * if its size is 0. Offsets count bytes from the start of the document, and spans are half-open. Structs are frozen,
 * but for whom_link, which may gain trailing fields. */
#ifndef WHOM_H
#define WHOM_H

#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(WHOM_SHARED) && defined(WHOM_BUILDING)
#define WHOM_API __declspec(dllexport)
#elif defined(_WIN32) && defined(WHOM_SHARED)
#define WHOM_API __declspec(dllimport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define WHOM_API __attribute__((visibility("default")))
#else
#define WHOM_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

#define WHOM_VERSION_NUMBER 300 /* major * 10000 + minor * 100 + patch */
#define WHOM_ALIGNMENT 8
#define WHOM_RESOLVER_SIZE 40960 /* Enough for a resolver with the default capacities. */
#define WHOM_VIEW_SIZE 1024      /* Enough to open a saved tree or memory in place. */
/* Capacities for a board with 32 KiB of RAM, and a buffer size that is enough for them. */
#define WHOM_COMPACT_WORDS 56
#define WHOM_COMPACT_ENTITIES 20
#define WHOM_COMPACT_RESOLVER_SIZE (sizeof(void*) > 4 ? 22528 : 20480)
#define WHOM_MAX_CONJUNCTS 32
#define WHOM_MAX_REACH 65536 /* An antecedent starts at most this far before its pronoun. */
#define WHOM_MAX_NAME_SIZE 80
#define WHOM_MAX_SPEAKER_SIZE 96
#define WHOM_SIGNATURE_SIZE 1024 /* The bytes that whom_detect_markup reads. */
#define WHOM_MAX_THREADS 16
#define WHOM_MISSING 0xFFFF /* An attribute without a value. */

typedef struct whom_model whom_model;
typedef struct whom_resolver whom_resolver;
typedef struct whom_rewriter whom_rewriter;
typedef struct whom_vocabulary whom_vocabulary;
typedef struct whom_memory whom_memory;
typedef struct whom_papers whom_papers;
typedef struct whom_tree whom_tree;
typedef struct whom_offsets whom_offsets;
typedef struct whom_tracker whom_tracker;
typedef struct whom_aliases whom_aliases;
typedef struct whom_entities whom_entities;
typedef struct whom_network whom_network;

/* clang-format off */
typedef int32_t whom_status;
enum {
  WHOM_OK = 0, WHOM_NULL_POINTER = 1, WHOM_INVALID_ARGUMENT = 2, WHOM_SHORT_BUFFER = 3, WHOM_MISALIGNED_BUFFER = 4,
  WHOM_FULL = 5, WHOM_NOT_FOUND = 6, WHOM_READ_ONLY = 7, WHOM_FOREIGN_FORMAT = 8, WHOM_UNSUPPORTED_VERSION = 9,
  WHOM_TRUNCATED = 10, WHOM_CORRUPT = 11, WHOM_UNREAD_LINKS = 12, WHOM_UNKNOWN_TAG = 13, WHOM_NO_PRONOUN = 14,
  WHOM_NOT_A_CANDIDATE = 15, WHOM_OUT_OF_ORDER = 16, WHOM_BUSY = 17, WHOM_NEEDS_ENCODER = 18, WHOM_STOPPED = 19
};

/* The fields of whom_meaning. With 0, the library infers the value. */
enum { WHOM_HUMAN = 1, WHOM_PROPER_NAME, WHOM_LOCATION, WHOM_ENTITY, WHOM_PHYSICAL_TARGET, WHOM_ORGANIZATION,
       WHOM_WEAPON };
enum { WHOM_MASCULINE = 1, WHOM_FEMININE };
enum { WHOM_SINGULAR = 1, WHOM_PLURAL };

enum { WHOM_KIND_UNKNOWN, WHOM_KIND_PERSON, WHOM_KIND_ORGANIZATION, WHOM_KIND_PLACE, WHOM_KIND_THING };
enum { WHOM_NOUN_PHRASE = 1, WHOM_PREPOSITIONAL_PHRASE, WHOM_VERB_PHRASE };
enum { WHOM_HE = 1, WHOM_HIM, WHOM_HIS, WHOM_HIMSELF, WHOM_SHE, WHOM_HER, WHOM_HERS, WHOM_HERSELF, WHOM_IT, WHOM_ITS,
       WHOM_ITSELF, WHOM_THEY, WHOM_THEM, WHOM_THEIR, WHOM_THEIRS, WHOM_THEMSELVES, WHOM_WHO, WHOM_WHOM, WHOM_WHOSE,
       WHOM_WHICH, WHOM_THAT, WHOM_WHERE, WHOM_I, WHOM_ME, WHOM_MY, WHOM_MINE, WHOM_MYSELF, WHOM_WE, WHOM_US, WHOM_OUR,
       WHOM_OURS, WHOM_OURSELVES, WHOM_YOU, WHOM_YOUR, WHOM_YOURS, WHOM_YOURSELF, WHOM_YOURSELVES };
enum { WHOM_RANKED, WHOM_TAUGHT, WHOM_CASES, WHOM_RECENT, WHOM_FIRST, WHOM_NEAREST, WHOM_FOCUS, /* Methods. */
       WHOM_COBWEB /* Its links say WHOM_CASES. */ };
enum { WHOM_TRAIT_NAMED = 1, WHOM_TRAIT_PLURAL = 2, WHOM_TRAIT_INDEFINITE = 4, WHOM_TRAIT_KEEPS_CAPITAL = 8,
       WHOM_TRAIT_QUANTIFIED = 16, WHOM_TRAIT_POSSESSED = 32 };
enum { WHOM_CODE_POINTS = 1, WHOM_UTF16_UNITS };
enum { WHOM_NO_MARKUP, WHOM_MARKDOWN, WHOM_HTML, WHOM_TRANSCRIPT };
enum { WHOM_GRAPHML, WHOM_CSV };
enum { WHOM_REACH_PASSAGE, WHOM_REACH_SIMILAR }; /* A lesson's own passage, or also similar sentences of any text. */
/* Replace every pronoun, or only those that a reader of their sentence or paragraph alone could not work out. */
enum { WHOM_SCOPE_ALL, WHOM_SCOPE_SENTENCE, WHOM_SCOPE_PARAGRAPH };
/* Link the third-person and relative pronouns, or also I, you and we. With a small model the latter needs a tracker. */
enum { WHOM_PRONOUNS_THIRD_PERSON, WHOM_PRONOUNS_ALL };
enum { WHOM_OPTION_RELATIVE = 1, /* WHOM_RANKED, WHOM_CASES, WHOM_COBWEB or WHOM_RECENT */
       WHOM_OPTION_PLURAL = 2,   /* WHOM_RANKED, WHOM_FIRST, WHOM_NEAREST or WHOM_FOCUS */
       WHOM_OPTION_MARKUP = 3,   /* WHOM_NO_MARKUP, WHOM_MARKDOWN and so on; set it between documents */
       WHOM_OPTION_REACH = 4,    /* WHOM_REACH_PASSAGE or WHOM_REACH_SIMILAR */
       WHOM_OPTION_SCOPE = 5,    /* WHOM_SCOPE_ALL and so on, for rewriting that starts later */
       WHOM_OPTION_PRONOUNS = 6  /* WHOM_PRONOUNS_THIRD_PERSON or WHOM_PRONOUNS_ALL */ };

typedef struct whom_span { uint64_t start, end, head_start, head_end; uint32_t traits, reserved; } whom_span;
typedef struct whom_meaning { uint8_t semantic, gender, number; } whom_meaning;
typedef struct whom_text { const char* data; size_t size; } whom_text;
/* clang-format on */

typedef struct whom_link {
  whom_span pronoun;
  const whom_span* antecedents; /* One for each conjunct. */
  size_t count;                 /* 0 if no noun phrase is the antecedent. */
  float confidence;
  uint8_t form;       /* WHOM_HE and so on. */
  uint8_t method;     /* The one that decided. */
  uint8_t possessive; /* It determines a noun: "her keys". */
  uint8_t truncated;  /* There were more than WHOM_MAX_CONJUNCTS. */
  uint32_t entity; /* From 1 in each document, or 0 for none or without a tracker. A later whom_merge may replace it. */
} whom_link;

typedef struct whom_answer {
  whom_span antecedents[WHOM_MAX_CONJUNCTS];
  uint32_t count;
  float probability;
} whom_answer;

typedef struct whom_explanation {
  whom_answer adapted, first, nearest, focus; /* By the retrieved case and by Wooley's rules. No probabilities. */
  const char* filter;                         /* A static description of the adaptation that applied. */
  size_t lesson;                              /* The taught case that matched, or SIZE_MAX. */
} whom_explanation;

typedef struct whom_token {
  whom_text text, tag; /* A Penn or UD tag; an empty one is left to the model. */
  uint64_t start, end; /* Any numbering that rises through the document. Links use the same. */
  whom_meaning meaning;
  uint8_t starts_paragraph;
} whom_token;

typedef struct whom_phrase {
  whom_text head;
  uint64_t start, end, head_start, head_end;
  whom_meaning meaning;
  uint8_t kind; /* WHOM_NOUN_PHRASE and so on. */
} whom_phrase;

/* Receives the output in parts. `piece` is valid only during the call. */
typedef void (*whom_sink)(void* context, const char* piece, size_t size);

/* Your threads for a large model, whose links are the same with any number. `run` calls `task(job, index)` for
 * each index below `tasks`, in any order or at once, and returns when all have. It may be null if `count` is 1. */
typedef void (*whom_task)(void* job, size_t index);
typedef struct whom_threads {
  size_t count; /* From 1 to WHOM_MAX_THREADS. */
  void (*run)(void* context, size_t tasks, whom_task task, void* job);
  void* context;
} whom_threads;

/* The WHOM_VERSION_NUMBER of the linked library. */
WHOM_API uint32_t whom_version_number(void);
WHOM_API const char* whom_describe(whom_status status); /* A static string. */
/* Lists an enumeration's values with the static, terminated names that the command uses; WHOM_NOT_FOUND after the last.
 * `enumeration` is "option" for WHOM_OPTION_RELATIVE and so on; an option's name, such as "plural", for its values; or
 * "kind", "semantic", "gender" or "number", whose value equals `index`. Any other is WHOM_INVALID_ARGUMENT. */
WHOM_API whom_status whom_get_enumerator(const char* enumeration, size_t size, size_t index, const char** name,
                                         int32_t* value);

/* ---- Models. The default is linked only if you ask for it. A loaded one is its bytes, which need no alignment. */

WHOM_API const whom_model* whom_default_model(void);
WHOM_API whom_status whom_model_load(const void* bytes, size_t size, const whom_model** model);
/* 1 if the model has an encoder, and so needs whom_large_resolver_init; otherwise 0. */
WHOM_API int whom_model_is_large(const whom_model* model);

/* ---- Resolving. After each call that gives input, call whom_next until it gives no link. */

/* A longer sentence than `words` (8 to 240) is read in parts, and `entities` (4 to 128) are remembered. Pass 0 for
 * the defaults. Every size function gives 0 for arguments that are out of range. */
WHOM_API size_t whom_resolver_size(size_t words, size_t entities);
WHOM_API whom_status whom_resolver_init(void* buffer, size_t size, const whom_model* model, size_t words,
                                        size_t entities, whom_resolver** resolver);
/* The same for any model: a large one gives WHOM_NEEDS_ENCODER above. The encoder is linked only if you call these.
 * The default capacities suit the model. `threads` is copied; null is the calling thread alone, for which pass 1. */
WHOM_API size_t whom_large_resolver_size(const whom_model* model, size_t words, size_t entities, size_t threads);
WHOM_API whom_status whom_large_resolver_init(void* buffer, size_t size, const whom_model* model, size_t words,
                                              size_t entities, const whom_threads* threads, whom_resolver** resolver);
WHOM_API whom_status whom_set_option(whom_resolver* resolver, int32_t option, int32_t value);
/* The head word of the central focus, for WHOM_FOCUS. An empty one is detected from the text. */
WHOM_API whom_status whom_set_focus(whom_resolver* resolver, const char* word, size_t size);
/* The vocabulary and the memory are borrowed, and may be null. */
WHOM_API whom_status whom_set_vocabulary(whom_resolver* resolver, const whom_vocabulary* vocabulary);
WHOM_API whom_status whom_set_memory(whom_resolver* resolver, const whom_memory* memory);

/* A whole document, or one chunk, split at any byte. The text is borrowed until whom_next gives no link. */
WHOM_API whom_status whom_resolve(whom_resolver* resolver, const char* text, size_t size);
WHOM_API whom_status whom_feed(whom_resolver* resolver, const char* piece, size_t size);
/* A document takes either tokens and phrases or text, not both. */
WHOM_API whom_status whom_add_token(whom_resolver* resolver, const whom_token* token);
WHOM_API whom_status whom_add_phrase(whom_resolver* resolver, const whom_phrase* phrase);
WHOM_API whom_status whom_end_sentence(whom_resolver* resolver);
WHOM_API whom_status whom_finish(whom_resolver* resolver); /* Ends the document, so that its last links can be read. */
WHOM_API whom_status whom_reset(whom_resolver* resolver);  /* Abandons the document. Settings stay. */
/* Requests a stop. Any thread, signal handler or sink may call this, also while another call uses the resolver.
 * The running or next call that reads text (whom_next, whom_teach, whom_find_chunk_entities or one that rewrites) then
 * calls no further sink, abandons the document at the end of its sentence and returns WHOM_STOPPED. That clears the
 * request, as whom_reset does. A call that is about to return may succeed and leave the request pending. */
WHOM_API whom_status whom_stop(whom_resolver* resolver);

/* Sets `*link` to the next link, or to null until there is more input. It is valid until the resolver next changes. */
WHOM_API whom_status whom_next(whom_resolver* resolver, const whom_link** link);
/* The answers scored for the latest link, most probable first; WHOM_NOT_FOUND after the last. */
WHOM_API whom_status whom_candidate(const whom_resolver* resolver, size_t rank, whom_answer* answer);
/* How the papers' methods saw the latest link, and one attribute of the cases built and retrieved for it. The names
 * are static, and empty for a missing value or a hashed word; WHOM_NOT_FOUND comes after the last attribute. */
WHOM_API whom_status whom_explain(const whom_resolver* resolver, whom_explanation* explanation);
WHOM_API whom_status whom_explain_attribute(const whom_resolver* resolver, size_t attribute, whom_text* name,
                                            whom_text* built, whom_text* retrieved);
/* The features that contributed most to the model's answer to the latest link, or with `against` for its best other
 * one. They come largest first, with a static name and what each adds to the log odds; WHOM_NOT_FOUND after the last.
 */
WHOM_API whom_status whom_explain_feature(const whom_resolver* resolver, int against, size_t rank, whom_text* name,
                                          float* weight);
/* No pronoun that is still to come starts before `*offset`. */
WHOM_API whom_status whom_settled(const whom_resolver* resolver, uint64_t* offset);

/* ---- Transcripts. Read them with the markup WHOM_TRANSCRIPT. */

/* WHOM_TRANSCRIPT for a text that starts as WebVTT, SRT, labels with times or written turns do; else WHOM_NO_MARKUP. */
WHOM_API int32_t whom_detect_markup(const char* text, size_t size);
/* Writes one turn: U+001E, the speaker, U+001F, ": ", the text and a line feed. Join the turns to make a transcript. An
 * empty speaker is an unknown one, and one longer than WHOM_MAX_SPEAKER_SIZE is WHOM_INVALID_ARGUMENT. */
WHOM_API whom_status whom_write_turn(const char* speaker, size_t speaker_size, const char* text, size_t size,
                                     whom_sink sink, void* context);

/* ---- Rewriting: the text with its personal pronouns replaced, where the confidence reaches a threshold from 0 to 1.
 * It abandons the resolver's document, and follows its WHOM_OPTION_MARKUP. While a sink runs, every call that would
 * change that resolver gives WHOM_BUSY. A sink ends the call early with whom_stop. If it does not return, as with
 * longjmp, initialise the resolver again. */

#define WHOM_MEASURED_THRESHOLD (-1.0F) /* The default for each kind of pronoun. */

WHOM_API whom_status whom_rewrite(whom_resolver* resolver, const char* text, size_t size, float threshold,
                                  whom_sink sink, void* context);
/* Writes no terminator. After WHOM_SHORT_BUFFER, `buffer` holds the start and `*needed` is the required size. */
WHOM_API whom_status whom_rewrite_to_buffer(whom_resolver* resolver, const char* text, size_t size, float threshold,
                                            char* buffer, size_t capacity, size_t* needed);
/* Resolves the whole text, and writes each chunk to be self-contained. Chunks may overlap or leave gaps, but
 * neither their starts nor their ends may go backwards. Append each piece to the chunk with that index. */
typedef struct whom_chunk {
  uint64_t start, end;
  uint64_t scratch;
} whom_chunk;
typedef void (*whom_chunk_sink)(void* context, size_t chunk, const char* piece, size_t size);
WHOM_API whom_status whom_rewrite_chunks(whom_resolver* resolver, const char* text, size_t size, whom_chunk* chunks,
                                         size_t count, float threshold, whom_chunk_sink sink, void* context);
/* Resolves the whole text, and calls the sink with the bytes of a whom_chunk_entity for each named entity of each
 * chunk, and again if the chunk goes on to give it a fuller name. Without a tracker it gives WHOM_INVALID_ARGUMENT. */
typedef struct whom_chunk_entity {
  uint64_t chunk;      /* Its index. */
  uint64_t start, end; /* The mention. */
  uint32_t entity;     /* As in a link. */
  float confidence;
  uint32_t kind; /* WHOM_KIND_PERSON and so on. */
  uint32_t name_size;
  char name[WHOM_MAX_NAME_SIZE]; /* With no terminator. */
} whom_chunk_entity;
WHOM_API whom_status whom_find_chunk_entities(whom_resolver* resolver, const char* text, size_t size,
                                              whom_chunk* chunks, size_t count, float threshold, whom_sink sink,
                                              void* context);
/* For text in chunks. It borrows the resolver, which must get no other input meanwhile. */
WHOM_API size_t whom_rewriter_size(void);
WHOM_API whom_status whom_rewriter_init(void* buffer, size_t size, whom_resolver* resolver, float threshold,
                                        whom_rewriter** rewriter);
/* Takes the next chunk, split at any byte, and passes the sink all the output that is final. */
WHOM_API whom_status whom_rewriter_feed(whom_rewriter* rewriter, const char* piece, size_t size, whom_sink sink,
                                        void* context);
/* Passes the sink the remaining output. The next chunk starts a new document. */
WHOM_API whom_status whom_rewriter_finish(whom_rewriter* rewriter, whom_sink sink, void* context);

/* ---- Entities. With a tracker, links have an entity, and rewriting uses one name for each: in a scope or a
 * chunk its full name, for its first mention of any kind. */

/* It remembers `names` named entities (16 to 65,535, or 0 for the default). Initialising it abandons the resolver's
 * document. The resolver borrows it until it gets another. The aliases are borrowed, and may be null. */
WHOM_API size_t whom_tracker_size(size_t names);
WHOM_API whom_status whom_tracker_init(void* buffer, size_t size, whom_resolver* resolver, size_t names,
                                       const whom_aliases* aliases, whom_tracker** tracker);
/* A value of `names` for a document of `text_size` bytes. Pass SIZE_MAX if the size is unknown. */
WHOM_API size_t whom_tracker_compute_capacity(size_t text_size);
/* How many entities it has evicted, over all documents. An evicted entity gets a new id if it recurs. */
WHOM_API size_t whom_tracker_get_eviction_count(const whom_tracker* tracker);
/* While links are read, the sink gets an opaque record of each mention, merge and quotation, and the resolver is busy.
 * Null for none. */
WHOM_API whom_status whom_tracker_set_sink(whom_tracker* tracker, whom_sink sink, void* context);

/* Two entities have turned out to be one: `merged_entity` is `entity` from now on, and in earlier links too. */
typedef struct whom_merge {
  uint32_t merged_entity, entity;
} whom_merge;
/* Like whom_tracker_set_sink, but each piece is one aligned whom_merge. */
WHOM_API whom_status whom_tracker_set_merge_sink(whom_tracker* tracker, whom_sink sink, void* context);
/* Takes a document's merges in order, and sets `final_ids[id]` to the id that whom_entity_at gives that entity.
 * `id_count` must exceed every id in `merges`, or it gives WHOM_SHORT_BUFFER. */
WHOM_API whom_status whom_compute_final_ids(const whom_merge* merges, size_t merge_count, uint32_t* final_ids,
                                            size_t id_count);

typedef struct whom_entity {
  uint32_t id, mentions;
  uint8_t kind, gender, number; /* WHOM_KIND_PERSON, WHOM_FEMININE, WHOM_PLURAL and so on; 0 if unknown. */
} whom_entity;

/* Takes a copy of all the records of one document, joined, exactly as this program's tracker wrote them. */
WHOM_API size_t whom_entities_size(const void* records, size_t size);
WHOM_API whom_status whom_entities_init(void* buffer, size_t size, const void* records, size_t records_size,
                                        const whom_entities** entities);
/* The most mentioned has rank 0, and mentions are in the order of the text; WHOM_NOT_FOUND after the last. */
WHOM_API whom_status whom_entity_at(const whom_entities* entities, size_t rank, whom_entity* entity);
WHOM_API whom_status whom_entity_mention(const whom_entities* entities, size_t rank, size_t index, whom_span* mention);
/* Writes its best name on one line. `text` is the whole document. */
WHOM_API whom_status whom_entity_name(const whom_entities* entities, size_t rank, const char* text, size_t size,
                                      whom_sink sink, void* context);

/* One of an entity's names, by the span of its first use. */
typedef struct whom_name_count {
  uint64_t start, end, count;
} whom_name_count;
/* Its distinct names, most used first. `capacity` must be at least its number of mentions. */
WHOM_API whom_status whom_entity_count_names(const whom_entities* entities, size_t rank, const char* text, size_t size,
                                             whom_name_count* names, size_t capacity, size_t* name_count);
/* How many direct quotations it speaks; 0 if there is no such entity. */
WHOM_API size_t whom_entity_get_quote_count(const whom_entities* entities, size_t rank);

/* A direct quotation, with its marks. */
typedef struct whom_quote {
  uint64_t start, end;
  uint32_t speaker; /* The id of one of the entities, or 0 if it is unknown. */
  float confidence;
} whom_quote;
/* In the order of the text; WHOM_NOT_FOUND after the last. */
WHOM_API whom_status whom_entities_get_quote(const whom_entities* entities, size_t index, whom_quote* quote);

/* Who appears with whom, and who answers whom. It borrows the entities. A sink must not use the network. */
typedef struct whom_edge {
  uint32_t source, target; /* Entities' ids. */
  uint32_t paragraphs;     /* Those in which both appear. */
  uint32_t answers;        /* How often `source` speaks directly after `target`. */
} whom_edge;
WHOM_API size_t whom_network_size(const whom_entities* entities);
WHOM_API whom_status whom_network_init(void* buffer, size_t size, const whom_entities* entities,
                                       whom_network** network);
/* Whether the entity of this rank is one of its people. */
WHOM_API int whom_network_has_node(const whom_network* network, size_t rank);
/* Each piece is one aligned whom_edge. */
WHOM_API whom_status whom_network_list_edges(whom_network* network, whom_sink sink, void* context);
/* Writes WHOM_GRAPHML or WHOM_CSV. `text` is the whole document. */
WHOM_API whom_status whom_network_write(whom_network* network, int32_t format, const char* text, size_t size,
                                        whom_sink sink, void* context);

/* Names that you say are one entity's: "Lizzy" is "Elizabeth". */
WHOM_API size_t whom_aliases_size(size_t pairs);
WHOM_API whom_status whom_aliases_init(void* buffer, size_t size, size_t pairs, whom_aliases** aliases);
/* Makes `name` an alias of `same_as`. Each is a name of up to eight words. */
WHOM_API whom_status whom_aliases_add(whom_aliases* aliases, const char* name, size_t size, const char* same_as,
                                      size_t same_as_size);

/* ---- Offsets for a language whose strings count WHOM_CODE_POINTS or WHOM_UTF16_UNITS. Feed it the same valid UTF-8
 * as the resolver. It converts offsets within the latest `reach` bytes, and gives WHOM_NOT_FOUND for others. */

/* A stream's links lie within this many bytes before the chunk that completes them. */
#define WHOM_STREAM_REACH 131072

WHOM_API size_t whom_offsets_size(size_t reach);
WHOM_API whom_status whom_offsets_init(void* buffer, size_t size, int32_t unit, size_t reach, whom_offsets** offsets);
WHOM_API whom_status whom_offsets_feed(whom_offsets* offsets, const char* piece, size_t size);
/* Both convert `count` offsets in place: from bytes to the unit, and back. */
WHOM_API whom_status whom_offsets_from_bytes(const whom_offsets* offsets, uint64_t* values, size_t count);
WHOM_API whom_status whom_offsets_to_bytes(const whom_offsets* offsets, uint64_t* values, size_t count);

/* ---- Your own words, which override the model's. */

WHOM_API size_t whom_vocabulary_size(size_t words);
WHOM_API whom_status whom_vocabulary_init(void* buffer, size_t size, size_t words, whom_vocabulary** vocabulary);
/* Sets the attributes of a noun, or of one word of a name. */
WHOM_API whom_status whom_vocabulary_add(whom_vocabulary* vocabulary, const char* word, size_t size,
                                         whom_meaning meaning);

/* ---- Teaching. An offset is any byte of a word, and no antecedents means "none". A note is kept with the lesson. */

WHOM_API size_t whom_memory_size(size_t capacity);
/* A capacity for a copy of this memory that has space for any one more lesson. */
WHOM_API size_t whom_memory_capacity_for(const whom_memory* memory);
/* It starts as a copy of `source`, in another buffer, or empty if that is null. */
WHOM_API whom_status whom_memory_init(void* buffer, size_t size, const whom_memory* source, size_t capacity,
                                      whom_memory** memory);
/* Checks saved bytes, and borrows them. They need no alignment. */
WHOM_API whom_status whom_memory_open(void* buffer, size_t size, const void* saved, size_t saved_size,
                                      const whom_memory** memory);
WHOM_API whom_status whom_memory_load(whom_memory* memory, const void* saved, size_t saved_size);
/* Sets `*needed`, also for WHOM_SHORT_BUFFER, so a size of 0 asks how much to allocate. */
WHOM_API whom_status whom_memory_save(const whom_memory* memory, void* bytes, size_t size, size_t* needed);
/* The number of lessons. */
WHOM_API size_t whom_memory_count(const whom_memory* memory);
/* `*form` is 0 for a mention's or a speaker's lesson. The note is valid until the memory changes. */
WHOM_API whom_status whom_memory_lesson(const whom_memory* memory, size_t index, uint8_t* form, whom_text* note);
/* The indices of later lessons decrease by one. */
WHOM_API whom_status whom_memory_remove(whom_memory* memory, size_t index);

/* Teaches one word of a whole text, and abandons the resolver's document. `offset` is in a pronoun, in the head of any
 * other mention, or in a quotation's mark for its speaker. With a small model, only a third-person or relative pronoun
 * can be taught without a tracker. */
WHOM_API whom_status whom_teach(whom_resolver* resolver, whom_memory* memory, const char* text, size_t size,
                                uint64_t offset, const uint64_t* antecedents, size_t count, const char* note,
                                size_t note_size);
/* Teaches the latest link, unless it is for I, you or we, and corrects it in place. */
WHOM_API whom_status whom_correct(whom_resolver* resolver, whom_memory* memory, const uint64_t* antecedents,
                                  size_t count, const char* note, size_t note_size);
/* Retains the phrases at these offsets, which are yet to be read, so that whom_correct can find them. */
WHOM_API whom_status whom_expect(whom_resolver* resolver, const uint64_t* antecedents, size_t count);
/* The noun phrases before the latest link, nearest first; WHOM_NOT_FOUND after the last. */
WHOM_API whom_status whom_recent_phrase(const whom_resolver* resolver, size_t back, whom_span* phrase);

/* ---- The papers' methods alone, over tagged tokens and without a model. Calls work as the resolver's do. */

WHOM_API size_t whom_papers_size(size_t words);
WHOM_API whom_status whom_papers_init(void* buffer, size_t size, size_t words, whom_papers** papers);
WHOM_API whom_status whom_papers_set_option(whom_papers* papers, int32_t option, int32_t value);
WHOM_API whom_status whom_papers_set_focus(whom_papers* papers, const char* word, size_t size);
/* Cases live in a tree with this static schema. The tree is borrowed, and may be null. */
WHOM_API whom_status whom_papers_schema(const uint16_t** schema, size_t* attributes);
WHOM_API whom_status whom_papers_set_cases(whom_papers* papers, const whom_tree* cases);
WHOM_API whom_status whom_papers_add_token(whom_papers* papers, const whom_token* token);
WHOM_API whom_status whom_papers_add_phrase(whom_papers* papers, const whom_phrase* phrase);
WHOM_API whom_status whom_papers_end_sentence(whom_papers* papers);
WHOM_API whom_status whom_papers_finish(whom_papers* papers);
WHOM_API whom_status whom_papers_reset(whom_papers* papers);
WHOM_API whom_status whom_papers_next(whom_papers* papers, const whom_link** link);
/* Adds the clause of the latest link, which must be a relative pronoun's. */
WHOM_API whom_status whom_papers_teach(whom_papers* papers, whom_tree* cases, const uint64_t* antecedents,
                                       size_t count);

/* ---- The general COBWEB tree. A schema says how many values each attribute has, and a row holds one for each.
 * Concepts go by id. A leaf keeps its id until it is removed; any other, until the tree next changes. */

/* clang-format off */
typedef struct whom_concept { uint32_t id, parent, first_child, next_sibling, cases, leaves, tag; } whom_concept;
typedef struct whom_generality { uint32_t min_cases, max_depth; } whom_generality; /* Null goes down to a leaf. */
typedef struct whom_prediction { uint32_t value, count, known; } whom_prediction;  /* `count` of `known` cases. */
/* clang-format on */
/* Sets `*name` for a value, or for the attribute itself if the value is WHOM_MISSING. */
typedef void (*whom_namer)(void* context, size_t attribute, uint16_t value, whom_text* name);

WHOM_API size_t whom_tree_size(const uint16_t* schema, size_t attributes, size_t capacity);
WHOM_API whom_status whom_tree_init(void* buffer, size_t size, const uint16_t* schema, size_t attributes,
                                    size_t capacity, whom_tree** tree);
/* These three work as whom_memory_open, _load and _save do. To grow a tree, load its saved bytes into a larger one. */
WHOM_API whom_status whom_tree_open(void* buffer, size_t size, const void* saved, size_t saved_size,
                                    const whom_tree** tree);
WHOM_API whom_status whom_tree_load(whom_tree* tree, const void* saved, size_t saved_size);
WHOM_API whom_status whom_tree_save(const whom_tree* tree, void* bytes, size_t size, size_t* needed);
/* How many values an attribute has; 0 after the last attribute. */
WHOM_API size_t whom_tree_values(const whom_tree* tree, size_t attribute);

/* With `forget`, a full tree first merges two leaves. `leaf` may be null. */
WHOM_API whom_status whom_tree_insert(whom_tree* tree, const uint16_t* row, size_t attributes, uint32_t tag, int forget,
                                      whom_concept* leaf);
WHOM_API whom_status whom_tree_remove(whom_tree* tree, uint32_t leaf); /* One of its cases. */
WHOM_API whom_status whom_tree_set_tag(whom_tree* tree, uint32_t leaf, uint32_t tag);

/* Descends from the root to the concept that best matches the row. */
WHOM_API whom_status whom_tree_retrieve(const whom_tree* tree, const uint16_t* row, size_t attributes,
                                        const whom_generality* generality, whom_concept* found);
/* A leaf that holds exactly this row, or WHOM_NOT_FOUND. */
WHOM_API whom_status whom_tree_find(const whom_tree* tree, const uint16_t* row, size_t attributes, whom_concept* leaf);
/* Predicts `attribute` from the row's other values; WHOM_NOT_FOUND if no case has it. */
WHOM_API whom_status whom_tree_predict(const whom_tree* tree, const uint16_t* row, size_t attributes, size_t attribute,
                                       const whom_generality* generality, whom_prediction* prediction);
/* Here id 0 asks for the root. In a whom_concept it means that there is no such relative. */
WHOM_API whom_status whom_tree_concept(const whom_tree* tree, uint32_t id, whom_concept* found);
/* A concept's most frequent value, which for a leaf is its row's, and how many of its cases have a given one. */
WHOM_API whom_status whom_tree_commonest(const whom_tree* tree, uint32_t id, size_t attribute, whom_prediction* found);
WHOM_API whom_status whom_tree_count(const whom_tree* tree, uint32_t id, size_t attribute, uint16_t value,
                                     uint32_t* cases);
/* Writes a DOT graph. `namer` may be null: whatever has no name is shown by its number. */
WHOM_API whom_status whom_tree_draw(const whom_tree* tree, whom_namer namer, const whom_generality* generality,
                                    whom_sink sink, void* context);

#ifdef __cplusplus
}
#endif
#endif
