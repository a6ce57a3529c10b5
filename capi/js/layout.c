/* The sizes, field offsets and constants of whom.h, as the compiler has them. src/layout.js reads the table. */
#include "whom.h"

/* JavaScript reads an entry as two 32-bit words. */
typedef struct layout_entry {
  const char* name;
  int32_t value;
} layout_entry;
_Static_assert(sizeof(layout_entry) == 2 * sizeof(int32_t), "pointers must have 32 bits");

/* clang-format off */
#define SIZE(type) {#type ".sizeof", sizeof(type)}
#define FIELD(type, field) {#type "." #field, offsetof(type, field)}
#define CONSTANT(name) {"constants." #name, name}

static const layout_entry layout[] = {
    SIZE(whom_span), FIELD(whom_span, start), FIELD(whom_span, end), FIELD(whom_span, head_start),
    FIELD(whom_span, head_end),
    FIELD(whom_link, pronoun), FIELD(whom_link, antecedents), FIELD(whom_link, count), FIELD(whom_link, confidence),
    FIELD(whom_link, method), FIELD(whom_link, entity),
    SIZE(whom_answer), FIELD(whom_answer, antecedents), FIELD(whom_answer, count), FIELD(whom_answer, probability),
    SIZE(whom_meaning), FIELD(whom_meaning, semantic), FIELD(whom_meaning, gender), FIELD(whom_meaning, number),
    SIZE(whom_entity), FIELD(whom_entity, id), FIELD(whom_entity, kind), FIELD(whom_entity, gender),
    FIELD(whom_entity, number),
    FIELD(whom_quote, start), FIELD(whom_quote, end), FIELD(whom_quote, speaker),
    FIELD(whom_quote, confidence),
    SIZE(whom_name_count), FIELD(whom_name_count, start), FIELD(whom_name_count, end), FIELD(whom_name_count, count),
    SIZE(whom_chunk_entity), FIELD(whom_chunk_entity, chunk), FIELD(whom_chunk_entity, entity),
    FIELD(whom_chunk_entity, kind), FIELD(whom_chunk_entity, name_size), FIELD(whom_chunk_entity, name),
    CONSTANT(WHOM_UTF16_UNITS), CONSTANT(WHOM_TAUGHT), CONSTANT(WHOM_VIEW_SIZE), CONSTANT(WHOM_MAX_SPEAKER_SIZE),
    CONSTANT(WHOM_GRAPHML), CONSTANT(WHOM_CSV),
    {NULL, 0}};
/* clang-format on */

/* The last entry has a null name. */
WHOM_API const layout_entry* host_get_layout(void) { return layout; }
