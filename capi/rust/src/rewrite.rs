//! Text with its personal pronouns replaced. A threshold is the minimum confidence, from 0 to 1, at which one is
//! replaced; `None` stands for the measured default.

use core::marker::PhantomData;
use core::result;
#[cfg(feature = "std")]
use std::{string::String, vec::Vec};

use crate::buffer::{Buffer, Handle};
use crate::sink::{make_infallible, with_sink, with_stopping_sink};
use crate::{sys, Error, Resolver, Result, Workspace};

/// Which pronouns are replaced.
#[derive(Clone, Copy, Debug, Default, Eq, PartialEq)]
pub enum Scope {
    /// Every one.
    #[default]
    All,
    /// With a tracker, each entity's first mention in a sentence gives its full name. Without one, the pronouns that a
    /// reader of their sentence alone could not work out are replaced.
    Sentence,
    /// The same for their paragraph.
    Paragraph,
}

impl Resolver<'_> {
    /// Selects the pronouns that subsequent rewriting replaces.
    pub fn set_scope(&mut self, scope: Scope) {
        self.set_option(sys::WHOM_OPTION_SCOPE, scope as i32).expect("every scope is valid");
    }

    /// The text with its personal pronouns replaced, where the confidence reaches the threshold or else the default.
    ///
    /// ```
    /// let rewritten = whom::Resolver::new().rewrite("Helen lost her keys.", Some(0.0))?;
    /// assert_eq!(rewritten, "Helen lost Helen's keys.");
    /// # Ok::<(), whom::Error>(())
    /// ```
    #[cfg(feature = "std")]
    pub fn rewrite(&mut self, text: &str, threshold: Option<f32>) -> Result<String> {
        let mut bytes = Vec::with_capacity(text.len());
        self.rewrite_with(text.as_bytes(), threshold, |part| bytes.extend_from_slice(part))?;
        Ok(String::from_utf8(bytes).expect("replacements fall on character boundaries"))
    }

    /// The same, incrementally.
    pub fn rewrite_with(&mut self, text: &[u8], threshold: Option<f32>, write: impl FnMut(&[u8])) -> Result<()> {
        self.try_rewrite_with(text, threshold, make_infallible(write))
    }

    /// The same, with output that can fail. Its first error stops the rewriting, and is returned.
    ///
    /// ```
    /// use std::io::Write;
    /// let mut out = std::io::stdout();
    /// whom::Resolver::new().try_rewrite_with(b"Helen lost her keys.", None, |part| out.write_all(part))?;
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn try_rewrite_with<E: From<Error>>(
        &mut self,
        text: &[u8],
        threshold: Option<f32>,
        write: impl FnMut(&[u8]) -> result::Result<(), E>,
    ) -> result::Result<(), E> {
        let threshold = threshold.unwrap_or(sys::WHOM_MEASURED_THRESHOLD);
        let resolver = self.handle.get_mut();
        // SAFETY: the resolver is borrowed, and the text and the closure are used only during the call.
        unsafe {
            with_stopping_sink(resolver, write, |sink, context| {
                sys::whom_rewrite(resolver, text.as_ptr().cast(), text.len(), threshold, sink, context)
            })
        }
    }
}

/// Rewrites a text of any length that arrives in chunks, with the same result as [`Resolver::rewrite_with`].
pub struct Rewriter<'r> {
    handle: Handle<'r, sys::whom_rewriter>,
    resolver: PhantomData<&'r mut ()>,
    /// Stays set if a closure fails or panics.
    interrupted: bool,
}

impl<'r> Rewriter<'r> {
    /// The workspace that it needs.
    pub fn workspace_size() -> usize {
        // SAFETY: it takes nothing.
        sys::WHOM_ALIGNMENT + unsafe { sys::whom_rewriter_size() }
    }

    /// With a workspace of its own.
    #[cfg(feature = "std")]
    pub fn new(resolver: &'r mut Resolver<'_>, threshold: Option<f32>) -> Result<Self> {
        Self::init(Buffer::allocate(Self::workspace_size()), resolver, threshold)
    }

    /// In your workspace.
    pub fn new_in(workspace: &'r mut Workspace, resolver: &'r mut Resolver, threshold: Option<f32>) -> Result<Self> {
        Self::init(Buffer::borrow(workspace), resolver, threshold)
    }

    fn init(buffer: Buffer<'r>, resolver: &'r mut Resolver<'_>, threshold: Option<f32>) -> Result<Self> {
        let threshold = threshold.unwrap_or(sys::WHOM_MEASURED_THRESHOLD);
        // SAFETY: the buffer and the resolver are both borrowed exclusively for `'r`.
        let handle = buffer.init(|start, size, raw| unsafe {
            sys::whom_rewriter_init(start, size, resolver.handle.get_mut(), threshold, raw)
        })?;
        Ok(Self { handle, resolver: PhantomData, interrupted: false })
    }

    /// Consumes `chunk`, which may end at any byte, and writes the output that is final.
    pub fn feed(&mut self, chunk: &[u8], write: impl FnMut(&[u8])) -> Result<()> {
        self.try_feed(chunk, make_infallible(write))
    }

    /// The same, with output that can fail. After a failure or a panic some output is lost, so the rewriter writes no
    /// more and gives `Truncated`.
    pub fn try_feed<E: From<Error>>(
        &mut self,
        chunk: &[u8],
        write: impl FnMut(&[u8]) -> result::Result<(), E>,
    ) -> result::Result<(), E> {
        self.begin_output()?;
        // SAFETY: the chunk is copied, and the closure is used only during the call.
        with_sink(write, |sink, context| unsafe {
            sys::whom_rewriter_feed(self.handle.get_mut(), chunk.as_ptr().cast(), chunk.len(), sink, context)
        })?;
        self.interrupted = false;
        Ok(())
    }

    /// Writes the rest, unless an earlier call has failed.
    pub fn finish(self, write: impl FnMut(&[u8])) {
        // The only error is that of the earlier call, which has reported it.
        let _ = self.try_finish(make_infallible(write));
    }

    /// The same, with output that can fail.
    pub fn try_finish<E: From<Error>>(
        mut self,
        write: impl FnMut(&[u8]) -> result::Result<(), E>,
    ) -> result::Result<(), E> {
        self.begin_output()?;
        // SAFETY: the closure is used only during the call.
        with_sink(write, |sink, context| unsafe { sys::whom_rewriter_finish(self.handle.get_mut(), sink, context) })
    }

    fn begin_output(&mut self) -> Result<()> {
        if core::mem::replace(&mut self.interrupted, true) {
            return Err(Error::Truncated);
        }
        Ok(())
    }
}
