//! Has the C compiler check this crate's structs and numbers against `whom.h`.

use std::fmt::Write;
use std::mem::{align_of, offset_of, size_of};
use std::path::Path;
use std::process::Command;

use whom::sys::*;
use whom::{EntityKind, Error, Gender, LessonReach, Markup, Method, Number, PhraseKind, Pronouns, Scope, Semantic};

#[test]
fn matches_the_header() {
    let mut source = String::from("#include \"whom.h\"\n");
    let mut add_static_assert = |expression: &str, value: i64| {
        writeln!(source, "_Static_assert({expression} == {value}, \"{expression}\");").unwrap();
    };
    macro_rules! assert_struct_layouts {
        ($($name:ident { $($field:ident)* })*) => {$(
            add_static_assert(concat!("sizeof(", stringify!($name), ")"), size_of::<$name>() as i64);
            add_static_assert(concat!("_Alignof(", stringify!($name), ")"), align_of::<$name>() as i64);
            $(add_static_assert(concat!("offsetof", stringify!(($name, $field))), offset_of!($name, $field) as i64);)*
        )*};
    }
    macro_rules! assert_constants {
        ($($name:ident)*; $($other:ident = $value:expr),*) => {
            $(add_static_assert(concat!("(long)", stringify!($name)), $name as i64);)*
            $(add_static_assert(stringify!($other), $value as i64);)*
        };
    }
    assert_struct_layouts! {
        whom_span { start end head_start head_end traits reserved }
        whom_meaning { semantic gender number }
        whom_threads { count run context }
        whom_text { data size }
        whom_link { pronoun antecedents count confidence form method possessive truncated entity }
        whom_entity { id mentions kind gender number }
        whom_quote { start end speaker confidence }
        whom_merge { merged_entity entity }
        whom_edge { source target paragraphs answers }
        whom_name_count { start end count }
        whom_chunk { start end scratch }
        whom_chunk_entity { chunk start end entity confidence kind name_size name }
        whom_answer { antecedents count probability }
        whom_token { text tag start end meaning starts_paragraph }
        whom_phrase { head start end head_start head_end meaning kind }
        whom_concept { id parent first_child next_sibling cases leaves tag }
        whom_generality { min_cases max_depth }
        whom_prediction { value count known }
    }
    assert_constants! {
        WHOM_ALIGNMENT WHOM_RESOLVER_SIZE WHOM_VIEW_SIZE WHOM_MAX_CONJUNCTS WHOM_MISSING WHOM_MEASURED_THRESHOLD
        WHOM_OPTION_RELATIVE WHOM_OPTION_PLURAL WHOM_OPTION_MARKUP WHOM_OPTION_REACH WHOM_TRAIT_NAMED WHOM_TRAIT_PLURAL
        WHOM_OPTION_SCOPE WHOM_OPTION_PRONOUNS WHOM_GRAPHML WHOM_CSV;
        WHOM_PRONOUNS_ALL = Pronouns::All, WHOM_TRANSCRIPT = Markup::Transcript,
        WHOM_KIND_THING = EntityKind::Thing, WHOM_SCOPE_PARAGRAPH = Scope::Paragraph,
        WHOM_STOPPED = Error::Stopped, WHOM_HTML = Markup::Html, WHOM_COBWEB = Method::Cobweb,
        WHOM_REACH_SIMILAR = LessonReach::Similar, WHOM_WEAPON = Semantic::Weapon,
        WHOM_FEMININE = Gender::Feminine, WHOM_PLURAL = Number::Plural, WHOM_VERB_PHRASE = PhraseKind::Verb
    }

    let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join("layout.c");
    std::fs::write(&file, source).unwrap();
    let headers = concat!(env!("CARGO_MANIFEST_DIR"), "/native");
    assert!(Command::new("cc").args(["-fsyntax-only", "-I", headers]).arg(file).status().unwrap().success());
}
