//! A caller's own tokens and phrases.

use core::ops::Range;

use crate::sys;

/// Cardie's seven classes.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
#[allow(missing_docs)]
pub enum Semantic {
    Human = 1,
    ProperName,
    Location,
    Entity,
    PhysicalTarget,
    Organization,
    Weapon,
}

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
#[allow(missing_docs)]
pub enum Gender {
    Masculine = 1,
    Feminine,
}

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
#[allow(missing_docs)]
pub enum Number {
    Singular = 1,
    Plural,
}

/// Caller-supplied attributes of a word or a phrase. The library infers each field that is `None`.
#[derive(Clone, Copy, Debug, Default, Eq, PartialEq)]
#[allow(missing_docs)]
pub struct Meaning {
    pub semantic: Option<Semantic>,
    pub gender: Option<Gender>,
    pub number: Option<Number>,
}

/// One token of your own tagger.
#[derive(Clone, Debug, Default)]
pub struct Token<'a> {
    /// Its spelling.
    pub text: &'a str,
    /// A Penn or UD tag. An empty one is left to the model.
    pub tag: &'a str,
    /// Any offsets that increase through the document. Links use the same.
    pub range: Range<u64>,
    /// Its known attributes.
    pub meaning: Meaning,
    /// Whether a new paragraph starts here.
    pub starts_paragraph: bool,
}

#[derive(Clone, Copy, Debug, Default, Eq, PartialEq)]
#[allow(missing_docs)]
pub enum PhraseKind {
    #[default]
    Noun = 1,
    Prepositional,
    Verb,
}

/// One phrase of your own parser. Pronouns, conjunctions and punctuation between phrases go in as tokens.
#[derive(Clone, Debug, Default)]
#[allow(missing_docs)]
pub struct GivenPhrase<'a> {
    pub kind: PhraseKind,
    /// The spelling of its head word.
    pub head: &'a str,
    pub range: Range<u64>,
    pub head_range: Range<u64>,
    pub meaning: Meaning,
}

impl From<&str> for sys::whom_text {
    fn from(text: &str) -> Self {
        Self { data: text.as_ptr().cast(), size: text.len() }
    }
}

impl From<Meaning> for sys::whom_meaning {
    fn from(meaning: Meaning) -> Self {
        Self {
            semantic: meaning.semantic.map_or(0, |semantic| semantic as u8),
            gender: meaning.gender.map_or(0, |gender| gender as u8),
            number: meaning.number.map_or(0, |number| number as u8),
        }
    }
}

impl From<&Token<'_>> for sys::whom_token {
    fn from(token: &Token<'_>) -> Self {
        Self {
            text: token.text.into(),
            tag: token.tag.into(),
            start: token.range.start,
            end: token.range.end,
            meaning: token.meaning.into(),
            starts_paragraph: token.starts_paragraph.into(),
        }
    }
}

impl From<&GivenPhrase<'_>> for sys::whom_phrase {
    fn from(phrase: &GivenPhrase<'_>) -> Self {
        Self {
            head: phrase.head.into(),
            start: phrase.range.start,
            end: phrase.range.end,
            head_start: phrase.head_range.start,
            head_end: phrase.head_range.end,
            meaning: phrase.meaning.into(),
            kind: phrase.kind as u8,
        }
    }
}

/// How a text is marked up. Markup and code are never resolved or changed, and offsets stay the text's own.
#[derive(Clone, Copy, Debug, Default, Eq, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Markup {
    #[default]
    None,
    Markdown,
    Html,
    /// Speakers' labels, WebVTT or SRT.
    Transcript,
}

impl Markup {
    /// `Transcript` for a text that starts as WebVTT, SRT, labels with times or a program's turns do; otherwise `None`.
    pub fn detect(text: &str) -> Self {
        // SAFETY: the text is read only during the call.
        match unsafe { sys::whom_detect_markup(text.as_ptr().cast(), text.len()) } {
            code if code == Self::Transcript as i32 => Self::Transcript,
            _ => Self::None,
        }
    }
}
