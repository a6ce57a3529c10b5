//! The answers. `Text` is `&str` where the whole text is available for slicing, and `()` in a stream.

use core::fmt;
use core::ops::Range;

use crate::sys;

/// A way to choose an antecedent.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub enum Method {
    /// The trained ranker, which is the default.
    Ranked,
    /// A taught case that matched closely. It cannot be selected.
    Taught,
    /// A vote among Cardie's cases, for relative pronouns.
    Cases,
    /// The most recent phrase, for relative pronouns.
    Recent,
    /// Wooley's first prior plural.
    First,
    /// Wooley's nearest prior plural.
    Nearest,
    /// Wooley's central focus.
    Focus,
    /// Cardie's retrieval from the tree alone, for relative pronouns. Its links say `Cases`.
    Cobweb,
}

/// A compact form of `whom_span`, since links are moved by value.
#[derive(Clone, Copy, Default, Eq, PartialEq)]
struct Span {
    start: u64,
    length: u16,
    head: (u16, u16),
    traits: u16,
}

impl From<&sys::whom_span> for Span {
    fn from(span: &sys::whom_span) -> Self {
        let to_relative_offset = |offset: u64| (offset - span.start) as u16;
        let head = (to_relative_offset(span.head_start), to_relative_offset(span.head_end));
        Self { start: span.start, length: to_relative_offset(span.end), head, traits: span.traits as u16 }
    }
}

/// A word or a phrase, and its head word.
#[derive(Clone, Copy, Eq, PartialEq)]
pub struct Phrase<Text = ()> {
    span: Span,
    text: Text,
}

impl<Text> Phrase<Text> {
    pub(crate) fn new(span: &sys::whom_span, text: Text) -> Self {
        Self { span: span.into(), text }
    }

    /// Byte offsets from the start of the document.
    pub fn range(&self) -> Range<u64> {
        self.span.start..self.span.start + u64::from(self.span.length)
    }

    /// The same for the head word.
    pub fn head_range(&self) -> Range<u64> {
        self.span.start + u64::from(self.span.head.0)..self.span.start + u64::from(self.span.head.1)
    }

    /// Whether the head is a proper name.
    pub fn is_named(&self) -> bool {
        self.span.traits & sys::WHOM_TRAIT_NAMED != 0
    }

    /// Whether the phrase alone is plural.
    pub fn is_plural(&self) -> bool {
        self.span.traits & sys::WHOM_TRAIT_PLURAL != 0
    }
}

impl<'t> Phrase<&'t str> {
    /// The phrase as it appears in the text.
    pub fn text(&self) -> &'t str {
        self.slice(self.range())
    }

    /// Its head word.
    pub fn head(&self) -> &'t str {
        self.slice(self.head_range())
    }

    fn slice(&self, range: Range<u64>) -> &'t str {
        &self.text[range.start as usize..range.end as usize]
    }
}

impl<Text> fmt::Debug for Phrase<Text> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Phrase").field("range", &self.range()).field("head", &self.head_range()).finish()
    }
}

/// One possible answer for a pronoun, and the probability that it is correct.
#[derive(Clone, PartialEq)]
pub struct Answer<Text = ()> {
    spans: [Span; sys::WHOM_MAX_CONJUNCTS],
    count: usize,
    probability: f32,
    text: Text,
}

impl<Text: Copy> Answer<Text> {
    pub(crate) fn new(antecedents: &[sys::whom_span], probability: f32, text: Text) -> Self {
        let mut spans = [Span::default(); sys::WHOM_MAX_CONJUNCTS];
        spans.iter_mut().zip(antecedents).for_each(|(span, source)| *span = source.into());
        Self { spans, count: antecedents.len(), probability, text }
    }

    /// One phrase for each conjunct. There are none if no noun phrase is the antecedent.
    pub fn antecedents(&self) -> impl ExactSizeIterator<Item = Phrase<Text>> + '_ {
        self.spans[..self.count].iter().map(|&span| Phrase { span, text: self.text })
    }

    /// From 0 to 1.
    pub fn probability(&self) -> f32 {
        self.probability
    }
}

impl<Text: Copy> fmt::Debug for Answer<Text> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_list().entries(self.antecedents()).finish()?;
        write!(formatter, " at {}", self.probability)
    }
}

/// A pronoun and its answer.
#[derive(Clone, Debug, PartialEq)]
pub struct Link<Text: Copy = ()> {
    pronoun: Phrase<Text>,
    answer: Answer<Text>,
    method: Method,
    possessive: bool,
    truncated: bool,
    entity: u32,
}

impl<Text: Copy> Link<Text> {
    /// # Safety
    /// The link must be the latest that `whom_next` gave.
    pub(crate) unsafe fn new(link: &sys::whom_link, text: Text) -> Self {
        use Method::*;
        Self {
            pronoun: Phrase::new(&link.pronoun, text),
            answer: Answer::new(core::slice::from_raw_parts(link.antecedents, link.count), link.confidence, text),
            method: [Ranked, Taught, Cases, Recent, First, Nearest, Focus][usize::from(link.method)],
            possessive: link.possessive != 0,
            truncated: link.truncated != 0,
            entity: link.entity,
        }
    }

    /// `final_ids` is indexed by entity id. An id past its end is unchanged.
    #[cfg(feature = "std")]
    pub(crate) fn renumber_entity(&mut self, final_ids: &[u32]) {
        self.entity = final_ids.get(self.entity as usize).copied().unwrap_or(self.entity);
    }

    /// The pronoun itself.
    pub fn pronoun(&self) -> Phrase<Text> {
        self.pronoun
    }

    /// One phrase for each conjunct. There are none if no noun phrase is the antecedent.
    pub fn antecedents(&self) -> impl ExactSizeIterator<Item = Phrase<Text>> + '_ {
        self.answer.antecedents()
    }

    /// The probability that the answer is correct, whether or not it has antecedents.
    pub fn confidence(&self) -> f32 {
        self.answer.probability
    }

    /// Its entity's id, if the resolver tracks entities. A later [`Merge`](crate::Merge) may replace it, except in the
    /// result of `Resolver::analyse`.
    pub fn entity(&self) -> Option<u32> {
        Some(self.entity).filter(|&id| id != 0)
    }

    /// The method that decided.
    pub fn method(&self) -> Method {
        self.method
    }

    /// Whether the pronoun determines a noun, as in "her keys".
    pub fn is_possessive(&self) -> bool {
        self.possessive
    }

    /// Whether there were more conjuncts than the 32 that a link holds.
    pub fn is_truncated(&self) -> bool {
        self.truncated
    }
}
