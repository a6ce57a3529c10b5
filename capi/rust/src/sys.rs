//! The declarations of `whom.h` that this crate uses. That header documents them.
#![allow(non_camel_case_types, missing_docs)]

use core::ffi::{c_char, c_int, c_void};

pub const WHOM_ALIGNMENT: usize = 8;
pub const WHOM_RESOLVER_SIZE: usize = 40960;
pub const WHOM_VIEW_SIZE: usize = 1024;
pub const WHOM_MAX_NAME_SIZE: usize = 80;
pub const WHOM_MAX_CONJUNCTS: usize = 32;
pub const WHOM_MISSING: u16 = 0xFFFF;
pub const WHOM_MEASURED_THRESHOLD: f32 = -1.0;
pub const WHOM_OPTION_RELATIVE: i32 = 1;
pub const WHOM_OPTION_PLURAL: i32 = 2;
pub const WHOM_OPTION_MARKUP: i32 = 3;
pub const WHOM_OPTION_REACH: i32 = 4;
pub const WHOM_OPTION_SCOPE: i32 = 5;
pub const WHOM_OPTION_PRONOUNS: i32 = 6;
pub const WHOM_TRAIT_NAMED: u16 = 1;
pub const WHOM_TRAIT_PLURAL: u16 = 2;

pub type whom_status = i32;
pub type whom_sink = unsafe extern "C" fn(context: *mut c_void, chunk: *const c_char, size: usize);
pub type whom_chunk_sink = unsafe extern "C" fn(context: *mut c_void, chunk: usize, data: *const c_char, size: usize);
pub type whom_task = unsafe extern "C" fn(job: *mut c_void, index: usize);
pub type whom_namer = unsafe extern "C" fn(context: *mut c_void, attribute: usize, value: u16, name: *mut whom_text);

macro_rules! handles {
    ($($name:ident)*) => {$(
        #[repr(C)]
        pub struct $name([u8; 0], core::marker::PhantomData<*mut u8>);
    )*};
}
handles!(whom_model whom_resolver whom_rewriter whom_vocabulary whom_memory whom_tree);
handles!(whom_tracker whom_aliases whom_entities whom_network);

pub const WHOM_GRAPHML: i32 = 0;
pub const WHOM_CSV: i32 = 1;

#[repr(C)]
#[derive(Default)]
pub struct whom_span {
    pub start: u64,
    pub end: u64,
    pub head_start: u64,
    pub head_end: u64,
    pub traits: u32,
    pub reserved: u32,
}

#[repr(C)]
pub struct whom_meaning {
    pub semantic: u8,
    pub gender: u8,
    pub number: u8,
}

#[repr(C)]
pub struct whom_text {
    pub data: *const c_char,
    pub size: usize,
}

#[repr(C)]
pub struct whom_threads {
    pub count: usize,
    pub run: unsafe extern "C" fn(context: *mut c_void, tasks: usize, task: whom_task, job: *mut c_void),
    pub context: *mut c_void,
}

#[repr(C)]
pub struct whom_link {
    pub pronoun: whom_span,
    pub antecedents: *const whom_span,
    pub count: usize,
    pub confidence: f32,
    pub form: u8,
    pub method: u8,
    pub possessive: u8,
    pub truncated: u8,
    pub entity: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct whom_entity {
    pub id: u32,
    pub mentions: u32,
    pub kind: u8,
    pub gender: u8,
    pub number: u8,
}

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct whom_quote {
    pub start: u64,
    pub end: u64,
    pub speaker: u32,
    pub confidence: f32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct whom_name_count {
    pub start: u64,
    pub end: u64,
    pub count: u64,
}

/// Two entities' ids, the paragraphs in which both appear, and how often `source` speaks directly after `target`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Eq, PartialEq)]
pub struct whom_edge {
    pub source: u32,
    pub target: u32,
    pub paragraphs: u32,
    pub answers: u32,
}

/// Two entities have turned out to be one: `merged_entity` is `entity` from now on, and in earlier links too.
#[repr(C)]
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub struct whom_merge {
    pub merged_entity: u32,
    pub entity: u32,
}

#[repr(C)]
pub struct whom_chunk {
    pub start: u64,
    pub end: u64,
    pub scratch: u64,
}

#[repr(C)]
pub struct whom_chunk_entity {
    pub chunk: u64,
    pub start: u64,
    pub end: u64,
    pub entity: u32,
    pub confidence: f32,
    pub kind: u32,
    pub name_size: u32,
    pub name: [u8; WHOM_MAX_NAME_SIZE],
}

#[repr(C)]
pub struct whom_answer {
    pub antecedents: [whom_span; WHOM_MAX_CONJUNCTS],
    pub count: u32,
    pub probability: f32,
}

#[repr(C)]
pub struct whom_token {
    pub text: whom_text,
    pub tag: whom_text,
    pub start: u64,
    pub end: u64,
    pub meaning: whom_meaning,
    pub starts_paragraph: u8,
}

#[repr(C)]
pub struct whom_phrase {
    pub head: whom_text,
    pub start: u64,
    pub end: u64,
    pub head_start: u64,
    pub head_end: u64,
    pub meaning: whom_meaning,
    pub kind: u8,
}

/// A set of similar cases. A relative's id is 0 if there is none, so a leaf's `first_child` is 0.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Eq, PartialEq)]
pub struct whom_concept {
    pub id: u32,
    pub parent: u32,
    pub first_child: u32,
    pub next_sibling: u32,
    pub cases: u32,
    pub leaves: u32,
    pub tag: u32,
}

/// Retrieval enters no concept with fewer than `min_cases`, and none more than `max_depth` below the root.
#[repr(C)]
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub struct whom_generality {
    pub min_cases: u32,
    pub max_depth: u32,
}

/// `count` cases have this value, of the `known` that have any.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Eq, PartialEq)]
pub struct whom_prediction {
    pub value: u32,
    pub count: u32,
    pub known: u32,
}

extern "C" {
    pub fn whom_describe(status: whom_status) -> *const c_char;
    pub fn whom_default_model() -> *const whom_model;
    pub fn whom_model_load(bytes: *const c_void, size: usize, model: *mut *const whom_model) -> whom_status;
    pub fn whom_resolver_size(words: usize, entities: usize) -> usize;
    pub fn whom_resolver_init(
        buffer: *mut c_void,
        size: usize,
        model: *const whom_model,
        words: usize,
        entities: usize,
        resolver: *mut *mut whom_resolver,
    ) -> whom_status;
    pub fn whom_model_is_large(model: *const whom_model) -> c_int;
    pub fn whom_large_resolver_size(model: *const whom_model, words: usize, entities: usize, threads: usize) -> usize;
    pub fn whom_large_resolver_init(
        buffer: *mut c_void,
        size: usize,
        model: *const whom_model,
        words: usize,
        entities: usize,
        threads: *const whom_threads,
        resolver: *mut *mut whom_resolver,
    ) -> whom_status;
    pub fn whom_set_option(resolver: *mut whom_resolver, option: i32, value: i32) -> whom_status;
    pub fn whom_set_focus(resolver: *mut whom_resolver, word: *const c_char, size: usize) -> whom_status;
    pub fn whom_set_vocabulary(resolver: *mut whom_resolver, vocabulary: *const whom_vocabulary) -> whom_status;
    pub fn whom_set_memory(resolver: *mut whom_resolver, memory: *const whom_memory) -> whom_status;
    pub fn whom_resolve(resolver: *mut whom_resolver, text: *const c_char, size: usize) -> whom_status;
    pub fn whom_feed(resolver: *mut whom_resolver, chunk: *const c_char, size: usize) -> whom_status;
    pub fn whom_add_token(resolver: *mut whom_resolver, token: *const whom_token) -> whom_status;
    pub fn whom_add_phrase(resolver: *mut whom_resolver, phrase: *const whom_phrase) -> whom_status;
    pub fn whom_end_sentence(resolver: *mut whom_resolver) -> whom_status;
    pub fn whom_finish(resolver: *mut whom_resolver) -> whom_status;
    pub fn whom_reset(resolver: *mut whom_resolver) -> whom_status;
    pub fn whom_stop(resolver: *mut whom_resolver) -> whom_status;
    pub fn whom_next(resolver: *mut whom_resolver, link: *mut *const whom_link) -> whom_status;
    pub fn whom_candidate(resolver: *const whom_resolver, rank: usize, answer: *mut whom_answer) -> whom_status;
    pub fn whom_settled(resolver: *const whom_resolver, offset: *mut u64) -> whom_status;
    pub fn whom_rewrite(
        resolver: *mut whom_resolver,
        text: *const c_char,
        size: usize,
        threshold: f32,
        sink: whom_sink,
        context: *mut c_void,
    ) -> whom_status;
    pub fn whom_rewrite_chunks(
        resolver: *mut whom_resolver,
        text: *const c_char,
        size: usize,
        chunks: *mut whom_chunk,
        count: usize,
        threshold: f32,
        sink: whom_chunk_sink,
        context: *mut c_void,
    ) -> whom_status;
    pub fn whom_find_chunk_entities(
        resolver: *mut whom_resolver,
        text: *const c_char,
        size: usize,
        chunks: *mut whom_chunk,
        count: usize,
        threshold: f32,
        sink: whom_sink,
        context: *mut c_void,
    ) -> whom_status;
    pub fn whom_tracker_size(names: usize) -> usize;
    pub fn whom_tracker_compute_capacity(text_size: usize) -> usize;
    pub fn whom_tracker_get_eviction_count(tracker: *const whom_tracker) -> usize;
    pub fn whom_tracker_init(
        buffer: *mut c_void,
        size: usize,
        resolver: *mut whom_resolver,
        names: usize,
        aliases: *const whom_aliases,
        tracker: *mut *mut whom_tracker,
    ) -> whom_status;
    pub fn whom_tracker_set_sink(
        tracker: *mut whom_tracker,
        sink: Option<whom_sink>,
        context: *mut c_void,
    ) -> whom_status;
    pub fn whom_tracker_set_merge_sink(
        tracker: *mut whom_tracker,
        sink: Option<whom_sink>,
        context: *mut c_void,
    ) -> whom_status;
    pub fn whom_compute_final_ids(
        merges: *const whom_merge,
        merge_count: usize,
        final_ids: *mut u32,
        id_count: usize,
    ) -> whom_status;
    pub fn whom_entities_get_quote(entities: *const whom_entities, index: usize, quote: *mut whom_quote)
        -> whom_status;
    pub fn whom_detect_markup(text: *const c_char, size: usize) -> i32;
    pub fn whom_write_turn(
        speaker: *const c_char,
        speaker_size: usize,
        text: *const c_char,
        size: usize,
        sink: whom_sink,
        context: *mut c_void,
    ) -> whom_status;
    pub fn whom_entity_count_names(
        entities: *const whom_entities,
        rank: usize,
        text: *const c_char,
        size: usize,
        names: *mut whom_name_count,
        capacity: usize,
        name_count: *mut usize,
    ) -> whom_status;
    pub fn whom_entity_get_quote_count(entities: *const whom_entities, rank: usize) -> usize;
    pub fn whom_network_size(entities: *const whom_entities) -> usize;
    pub fn whom_network_init(
        buffer: *mut c_void,
        size: usize,
        entities: *const whom_entities,
        network: *mut *mut whom_network,
    ) -> whom_status;
    pub fn whom_network_has_node(network: *const whom_network, rank: usize) -> c_int;
    pub fn whom_network_list_edges(network: *mut whom_network, sink: whom_sink, context: *mut c_void) -> whom_status;
    pub fn whom_network_write(
        network: *mut whom_network,
        format: i32,
        text: *const c_char,
        size: usize,
        sink: whom_sink,
        context: *mut c_void,
    ) -> whom_status;
    pub fn whom_entities_size(records: *const c_void, size: usize) -> usize;
    pub fn whom_entities_init(
        buffer: *mut c_void,
        size: usize,
        records: *const c_void,
        records_size: usize,
        entities: *mut *mut whom_entities,
    ) -> whom_status;
    pub fn whom_entity_at(entities: *const whom_entities, rank: usize, entity: *mut whom_entity) -> whom_status;
    pub fn whom_entity_mention(
        entities: *const whom_entities,
        rank: usize,
        index: usize,
        mention: *mut whom_span,
    ) -> whom_status;
    pub fn whom_entity_name(
        entities: *const whom_entities,
        rank: usize,
        text: *const c_char,
        size: usize,
        sink: whom_sink,
        context: *mut c_void,
    ) -> whom_status;
    pub fn whom_aliases_size(pairs: usize) -> usize;
    pub fn whom_aliases_init(
        buffer: *mut c_void,
        size: usize,
        pairs: usize,
        aliases: *mut *mut whom_aliases,
    ) -> whom_status;
    pub fn whom_aliases_add(
        aliases: *mut whom_aliases,
        name: *const c_char,
        size: usize,
        same_as: *const c_char,
        same_as_size: usize,
    ) -> whom_status;
    pub fn whom_rewriter_size() -> usize;
    pub fn whom_rewriter_init(
        buffer: *mut c_void,
        size: usize,
        resolver: *mut whom_resolver,
        threshold: f32,
        rewriter: *mut *mut whom_rewriter,
    ) -> whom_status;
    pub fn whom_rewriter_feed(
        rewriter: *mut whom_rewriter,
        chunk: *const c_char,
        size: usize,
        sink: whom_sink,
        context: *mut c_void,
    ) -> whom_status;
    pub fn whom_rewriter_finish(rewriter: *mut whom_rewriter, sink: whom_sink, context: *mut c_void) -> whom_status;
    pub fn whom_vocabulary_size(words: usize) -> usize;
    pub fn whom_vocabulary_init(
        buffer: *mut c_void,
        size: usize,
        words: usize,
        vocabulary: *mut *mut whom_vocabulary,
    ) -> whom_status;
    pub fn whom_vocabulary_add(
        vocabulary: *mut whom_vocabulary,
        word: *const c_char,
        size: usize,
        meaning: whom_meaning,
    ) -> whom_status;
    pub fn whom_memory_size(capacity: usize) -> usize;
    pub fn whom_memory_init(
        buffer: *mut c_void,
        size: usize,
        source: *const whom_memory,
        capacity: usize,
        memory: *mut *mut whom_memory,
    ) -> whom_status;
    pub fn whom_memory_open(
        buffer: *mut c_void,
        size: usize,
        saved: *const c_void,
        saved_size: usize,
        memory: *mut *const whom_memory,
    ) -> whom_status;
    pub fn whom_memory_load(memory: *mut whom_memory, saved: *const c_void, saved_size: usize) -> whom_status;
    pub fn whom_memory_save(
        memory: *const whom_memory,
        bytes: *mut c_void,
        size: usize,
        needed: *mut usize,
    ) -> whom_status;
    pub fn whom_memory_count(memory: *const whom_memory) -> usize;
    pub fn whom_memory_lesson(
        memory: *const whom_memory,
        index: usize,
        form: *mut u8,
        note: *mut whom_text,
    ) -> whom_status;
    pub fn whom_memory_remove(memory: *mut whom_memory, index: usize) -> whom_status;
    pub fn whom_teach(
        resolver: *mut whom_resolver,
        memory: *mut whom_memory,
        text: *const c_char,
        size: usize,
        pronoun: u64,
        antecedents: *const u64,
        count: usize,
        note: *const c_char,
        note_size: usize,
    ) -> whom_status;
    pub fn whom_tree_size(schema: *const u16, attributes: usize, capacity: usize) -> usize;
    pub fn whom_tree_init(
        buffer: *mut c_void,
        size: usize,
        schema: *const u16,
        attributes: usize,
        capacity: usize,
        tree: *mut *mut whom_tree,
    ) -> whom_status;
    pub fn whom_tree_open(
        buffer: *mut c_void,
        size: usize,
        saved: *const c_void,
        saved_size: usize,
        tree: *mut *const whom_tree,
    ) -> whom_status;
    pub fn whom_tree_load(tree: *mut whom_tree, saved: *const c_void, saved_size: usize) -> whom_status;
    pub fn whom_tree_save(tree: *const whom_tree, bytes: *mut c_void, size: usize, needed: *mut usize) -> whom_status;
    pub fn whom_tree_insert(
        tree: *mut whom_tree,
        row: *const u16,
        attributes: usize,
        tag: u32,
        forget: c_int,
        leaf: *mut whom_concept,
    ) -> whom_status;
    pub fn whom_tree_remove(tree: *mut whom_tree, leaf: u32) -> whom_status;
    pub fn whom_tree_set_tag(tree: *mut whom_tree, leaf: u32, tag: u32) -> whom_status;
    pub fn whom_tree_retrieve(
        tree: *const whom_tree,
        row: *const u16,
        attributes: usize,
        generality: Option<&whom_generality>,
        found: *mut whom_concept,
    ) -> whom_status;
    pub fn whom_tree_find(
        tree: *const whom_tree,
        row: *const u16,
        attributes: usize,
        leaf: *mut whom_concept,
    ) -> whom_status;
    pub fn whom_tree_predict(
        tree: *const whom_tree,
        row: *const u16,
        attributes: usize,
        attribute: usize,
        generality: Option<&whom_generality>,
        prediction: *mut whom_prediction,
    ) -> whom_status;
    pub fn whom_tree_concept(tree: *const whom_tree, id: u32, found: *mut whom_concept) -> whom_status;
    pub fn whom_tree_commonest(
        tree: *const whom_tree,
        id: u32,
        attribute: usize,
        found: *mut whom_prediction,
    ) -> whom_status;
    pub fn whom_tree_count(
        tree: *const whom_tree,
        id: u32,
        attribute: usize,
        value: u16,
        cases: *mut u32,
    ) -> whom_status;
    pub fn whom_tree_draw(
        tree: *const whom_tree,
        namer: Option<whom_namer>,
        generality: Option<&whom_generality>,
        sink: whom_sink,
        context: *mut c_void,
    ) -> whom_status;
}
