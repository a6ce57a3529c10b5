use crate::buffer::{add_alignment_padding, Buffer, Handle};
use crate::error::check_status;
use crate::{sys, Meaning, Result, Workspace};

/// Your own words, which override the model's. Once it is filled, any number of resolvers may share it.
pub struct Vocabulary<'a> {
    pub(crate) handle: Handle<'a, sys::whom_vocabulary>,
}

impl<'a> Vocabulary<'a> {
    /// The workspace size for `word_count` words.
    pub fn workspace_size(word_count: usize) -> Result<usize> {
        // SAFETY: it takes any number.
        add_alignment_padding(unsafe { sys::whom_vocabulary_size(word_count) })
    }

    /// With capacity for `word_count` words.
    #[cfg(feature = "std")]
    pub fn new(word_count: usize) -> Result<Self> {
        Self::init(Buffer::allocate(Self::workspace_size(word_count)?), word_count)
    }

    /// The same in your workspace.
    pub fn new_in(workspace: &'a mut Workspace, word_count: usize) -> Result<Self> {
        Self::init(Buffer::borrow(workspace), word_count)
    }

    fn init(buffer: Buffer<'a>, word_count: usize) -> Result<Self> {
        // SAFETY: the handle keeps the buffer.
        let handle =
            buffer.init(|start, size, raw| unsafe { sys::whom_vocabulary_init(start, size, word_count, raw) })?;
        Ok(Self { handle })
    }

    /// Adds one noun or one word of a name, in any case. A later entry replaces an earlier one.
    pub fn add(&mut self, word: &str, meaning: Meaning) -> Result<()> {
        // SAFETY: the word is read only during the call.
        check_status(unsafe {
            sys::whom_vocabulary_add(self.handle.get_mut(), word.as_ptr().cast(), word.len(), meaning.into())
        })
    }
}
