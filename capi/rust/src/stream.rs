use crate::error::{call_with_output, check_status};
use crate::{sys, Error, GivenPhrase, Link, Merge, Resolver, Result, Token};

/// One document that arrives as chunks of text, or as tokens and phrases. Each call reports the links that have
/// become final, which equal those of the whole text.
///
/// ```
/// let mut resolver = whom::Resolver::new();
/// let mut stream = resolver.stream();
/// let mut starts = Vec::new();
/// for chunk in b"We thanked the nurse who stayed.".chunks(5) {
///     stream.feed(chunk, |link| starts.push(link.pronoun().range().start))?;
/// }
/// stream.finish(|link| starts.push(link.pronoun().range().start))?;
/// assert_eq!(starts, [21]);
/// # Ok::<(), whom::Error>(())
/// ```
pub struct Stream<'r, 'a> {
    resolver: &'r mut Resolver<'a>,
    /// Stays set if a closure panics, when the resolver may point to a freed chunk.
    interrupted: bool,
}

impl<'r, 'a> Stream<'r, 'a> {
    pub(crate) fn new(resolver: &'r mut Resolver<'a>) -> Self {
        Self { resolver, interrupted: false }
    }

    /// `feed`, which also calls `on_merge` when an entity id turns out to be the same entity as another.
    pub fn feed_with_merges(
        &mut self,
        chunk: &[u8],
        on_link: impl FnMut(Link),
        on_merge: impl FnMut(Merge),
    ) -> Result<()> {
        // SAFETY: `submit_input_with_merges` reads the chunk to its end before it returns.
        self.submit_input_with_merges(
            |raw| unsafe { sys::whom_feed(raw, chunk.as_ptr().cast(), chunk.len()) },
            on_link,
            on_merge,
        )
    }

    /// `finish`, with the last merges.
    pub fn finish_with_merges(mut self, on_link: impl FnMut(Link), on_merge: impl FnMut(Merge)) -> Result<()> {
        // SAFETY: it takes only the handle.
        self.submit_input_with_merges(|raw| unsafe { sys::whom_finish(raw) }, on_link, on_merge)
    }

    /// Consumes `chunk`, which may end at any byte, even inside a character.
    pub fn feed(&mut self, chunk: &[u8], on_link: impl FnMut(Link)) -> Result<()> {
        self.feed_with_merges(chunk, on_link, drop)
    }

    /// The next of your own tokens.
    pub fn add_token(&mut self, token: &Token<'_>, on_link: impl FnMut(Link)) -> Result<()> {
        // SAFETY: its strings are read only during the call.
        self.submit_input(|raw| unsafe { sys::whom_add_token(raw, &token.into()) }, on_link)
    }

    /// The next of your own phrases.
    pub fn add_phrase(&mut self, phrase: &GivenPhrase<'_>, on_link: impl FnMut(Link)) -> Result<()> {
        // SAFETY: its head is read only during the call.
        self.submit_input(|raw| unsafe { sys::whom_add_phrase(raw, &phrase.into()) }, on_link)
    }

    /// Ends a sentence of tokens and phrases.
    pub fn end_sentence(&mut self, on_link: impl FnMut(Link)) -> Result<()> {
        // SAFETY: it takes only the handle.
        self.submit_input(|raw| unsafe { sys::whom_end_sentence(raw) }, on_link)
    }

    /// Ends the document.
    pub fn finish(self, on_link: impl FnMut(Link)) -> Result<()> {
        self.finish_with_merges(on_link, drop)
    }

    /// No pronoun that is still to come starts before this offset, and no antecedent more than 64 KiB before it.
    pub fn settled(&self) -> u64 {
        // SAFETY: it reads only the resolver.
        call_with_output(|offset| unsafe { sys::whom_settled(self.resolver.handle.get(), offset) }).unwrap_or(0)
    }

    fn submit_input(
        &mut self,
        input: impl FnOnce(*mut sys::whom_resolver) -> sys::whom_status,
        on_link: impl FnMut(Link),
    ) -> Result<()> {
        self.submit_input_with_merges(input, on_link, drop)
    }

    fn submit_input_with_merges(
        &mut self,
        input: impl FnOnce(*mut sys::whom_resolver) -> sys::whom_status,
        mut on_link: impl FnMut(Link),
        mut on_merge: impl FnMut(Merge),
    ) -> Result<()> {
        if self.interrupted {
            return Err(Error::UnreadLinks);
        }
        check_status(input(self.resolver.handle.get_mut()))?;
        self.interrupted = true;
        // SAFETY: the caller still holds this input, and all earlier input was read to its end.
        while let Some(link) = unsafe { self.resolver.next_link_with_merges((), &mut on_merge) }? {
            on_link(link);
        }
        self.interrupted = false;
        Ok(())
    }
}
