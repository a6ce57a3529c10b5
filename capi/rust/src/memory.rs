use core::ptr;

use crate::buffer::{add_alignment_padding, Buffer, Handle};
use crate::error::{call_with_output, check_status};
use crate::{sys, Result, Workspace};

/// Taught cases. [`Resolver::teach`](crate::Resolver::teach) adds to them.
pub struct Memory<'a> {
    pub(crate) handle: Handle<'a, sys::whom_memory>,
}

impl<'a> Memory<'a> {
    /// The workspace size for `capacity` cases.
    pub fn workspace_size(capacity: usize) -> Result<usize> {
        // SAFETY: it takes any number.
        add_alignment_padding(unsafe { sys::whom_memory_size(capacity) })
    }

    /// Empty, with space for `capacity` cases. To grow one, load its saved bytes into a larger one.
    #[cfg(feature = "std")]
    pub fn new(capacity: usize) -> Result<Self> {
        Self::init(Buffer::allocate(Self::workspace_size(capacity)?), capacity)
    }

    /// The same in your workspace.
    pub fn new_in(workspace: &'a mut Workspace, capacity: usize) -> Result<Self> {
        Self::init(Buffer::borrow(workspace), capacity)
    }

    /// Validates `saved`, and uses it in place, read-only. Each thread can open the same bytes.
    #[cfg(feature = "std")]
    pub fn open(saved: &'a [u8]) -> Result<Self> {
        Self::init_view(Buffer::allocate(crate::VIEW_SIZE), saved)
    }

    /// The same with a workspace of [`VIEW_SIZE`](crate::VIEW_SIZE).
    pub fn open_in(workspace: &'a mut Workspace, saved: &'a [u8]) -> Result<Self> {
        Self::init_view(Buffer::borrow(workspace), saved)
    }

    fn init(buffer: Buffer<'a>, capacity: usize) -> Result<Self> {
        // SAFETY: the handle keeps the buffer.
        let init = |start, size, raw| unsafe { sys::whom_memory_init(start, size, ptr::null(), capacity, raw) };
        Ok(Self { handle: buffer.init(init)? })
    }

    fn init_view(buffer: Buffer<'a>, saved: &'a [u8]) -> Result<Self> {
        // SAFETY: the bytes last for `'a`, and the library rejects changes to an opened memory.
        let handle = buffer.init::<sys::whom_memory>(|start, size, raw| unsafe {
            sys::whom_memory_open(start, size, saved.as_ptr().cast(), saved.len(), raw.cast())
        })?;
        Ok(Self { handle })
    }

    /// Replaces the cases with saved ones.
    pub fn load(&mut self, saved: &[u8]) -> Result<()> {
        // SAFETY: the bytes are copied.
        check_status(unsafe { sys::whom_memory_load(self.handle.get_mut(), saved.as_ptr().cast(), saved.len()) })
    }

    /// The serialised size in bytes.
    pub fn saved_size(&self) -> usize {
        let mut required_size = 0;
        // SAFETY: a size of 0 only queries the required size.
        unsafe { sys::whom_memory_save(self.handle.get(), ptr::null_mut(), 0, &mut required_size) };
        required_size
    }

    /// Serialises into `bytes`, and returns the number of bytes written.
    pub fn save_to(&self, bytes: &mut [u8]) -> Result<usize> {
        // SAFETY: the pointer and the size are a slice's.
        call_with_output(|written_size| unsafe {
            sys::whom_memory_save(self.handle.get(), bytes.as_mut_ptr().cast(), bytes.len(), written_size)
        })
    }

    /// The saved bytes, which are the same on every platform.
    #[cfg(feature = "std")]
    pub fn save(&self) -> Result<std::vec::Vec<u8>> {
        crate::buffer::save_to_vec(self.saved_size(), |bytes| self.save_to(bytes))
    }

    /// How many cases it holds.
    pub fn len(&self) -> usize {
        // SAFETY: it takes only the handle.
        unsafe { sys::whom_memory_count(self.handle.get()) }
    }

    /// Whether it holds none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The note of the case at `index`.
    pub fn note(&self, index: usize) -> Option<&[u8]> {
        let mut note = "".into();
        // SAFETY: the note lies in the memory, which cannot change while it is borrowed.
        unsafe {
            check_status(sys::whom_memory_lesson(self.handle.get(), index, &mut 0, &mut note)).ok()?;
            Some(if note.size == 0 { &[] } else { core::slice::from_raw_parts(note.data.cast(), note.size) })
        }
    }

    /// Removes the case at `index`.
    pub fn remove(&mut self, index: usize) -> Result<()> {
        // SAFETY: it takes any index.
        check_status(unsafe { sys::whom_memory_remove(self.handle.get_mut(), index) })
    }
}

/// Where a lesson applies.
#[derive(Clone, Copy, Debug, Default, Eq, PartialEq)]
#[non_exhaustive]
pub enum LessonReach {
    /// Only in its own passage.
    #[default]
    Passage,
    /// Also in similar sentences of any text.
    Similar,
}
