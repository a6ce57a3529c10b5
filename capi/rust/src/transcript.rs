//! A program's own turns as a text.

use std::{string::String, vec::Vec};

use crate::sink::{make_infallible, with_sink};
use crate::{sys, Result};

/// The text of `(speaker, text)` turns, to be read as [`Markup::Transcript`](crate::Markup::Transcript).
///
/// ```
/// let transcript = whom::Transcript::new([("Ana", "I agree."), ("Tom", "So do I.")])?;
/// let mut resolver = whom::Resolver::new();
/// resolver.set_markup(whom::Markup::Transcript);
/// assert_eq!(resolver.entities(transcript.text())?[0].name, "Ana");
/// # Ok::<(), whom::Error>(())
/// ```
#[derive(Clone, Debug, Default, Eq, PartialEq)]
pub struct Transcript {
    text: String,
    starts: Vec<u64>,
}

impl Transcript {
    /// An empty speaker is an unknown one, and one of more than 96 bytes is an invalid argument.
    pub fn new<'t>(turns: impl IntoIterator<Item = (&'t str, &'t str)>) -> Result<Self> {
        let (mut bytes, mut starts) = (Vec::new(), Vec::new());
        for (speaker, text) in turns {
            let (label, speech) = (speaker.as_ptr().cast(), text.as_ptr().cast());
            // SAFETY: the strings and the closure are used only during the call.
            with_sink(make_infallible(|part| bytes.extend_from_slice(part)), |sink, context| unsafe {
                sys::whom_write_turn(label, speaker.len(), speech, text.len(), sink, context)
            })?;
            starts.push((bytes.len() - text.len() - "\n".len()) as u64);
        }
        Ok(Self { text: String::from_utf8(bytes).expect("only ASCII bytes are added or replaced"), starts })
    }

    /// What to give a resolver.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The offset at which each turn's own text starts.
    pub fn starts(&self) -> &[u64] {
        &self.starts
    }

    /// The `(speaker, text)` turns of a transcript's text, or of its rewritten text.
    pub fn split_turns(text: &str) -> impl Iterator<Item = (&str, &str)> {
        text.split('\x1E').skip(1).filter_map(|turn| turn.strip_suffix('\n').unwrap_or(turn).split_once("\x1F: "))
    }
}
