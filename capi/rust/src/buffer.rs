//! The backing storage of a C object.

use core::ffi::c_void;
use core::marker::PhantomData;
use core::mem::MaybeUninit;
use core::ptr::{self, NonNull};
#[cfg(feature = "std")]
use std::{boxed::Box, vec::Vec};

use crate::error::check_status;
use crate::{sys, Error, Result};

/// Caller-provided storage for an object. It needs no alignment and no initialisation.
pub type Workspace = [MaybeUninit<u8>];

/// The workspace that opens a saved memory or tree in place.
pub const VIEW_SIZE: usize = sys::WHOM_VIEW_SIZE + sys::WHOM_ALIGNMENT;

/// Adds alignment padding to a size from C, where 0 means arguments that are out of range.
pub(crate) fn add_alignment_padding(size: usize) -> Result<usize> {
    size.checked_add(sys::WHOM_ALIGNMENT).filter(|_| size != 0).ok_or(Error::InvalidArgument)
}

/// Holds a raw pointer, since moving a `Box` or a reference would invalidate the pointers that C keeps into it.
pub(crate) struct Buffer<'a> {
    bytes: NonNull<Workspace>,
    #[cfg(feature = "std")]
    owned: bool,
    lifetime: PhantomData<&'a mut Workspace>,
}

impl<'a> Buffer<'a> {
    pub(crate) fn borrow(workspace: &'a mut Workspace) -> Self {
        Self {
            bytes: workspace.into(),
            #[cfg(feature = "std")]
            owned: false,
            lifetime: PhantomData,
        }
    }

    #[cfg(feature = "std")]
    pub(crate) fn allocate(size: usize) -> Self {
        Self { bytes: Box::leak(Box::new_uninit_slice(size)).into(), owned: true, lifetime: PhantomData }
    }

    /// Calls `init` with the aligned address, the size, and the output pointer for the handle.
    pub(crate) fn init<T>(
        self,
        init: impl FnOnce(*mut c_void, usize, *mut *mut T) -> sys::whom_status,
    ) -> Result<Handle<'a, T>> {
        let start = self.bytes.as_ptr().cast::<u8>();
        let padding = start.align_offset(sys::WHOM_ALIGNMENT);
        let size = self.bytes.len().checked_sub(padding).ok_or(Error::ShortBuffer)?;
        let mut raw = ptr::null_mut();
        check_status(init(start.wrapping_add(padding).cast(), size, &mut raw))?;
        Ok(Handle { raw, _buffer: self })
    }
}

#[cfg(feature = "std")]
impl Drop for Buffer<'_> {
    fn drop(&mut self) {
        if self.owned {
            // SAFETY: `allocate` leaked this box, and the object in it needs no destruction.
            drop(unsafe { Box::from_raw(self.bytes.as_ptr()) });
        }
    }
}

/// An initialised C object, and the sole owner or borrower of its memory.
pub(crate) struct Handle<'a, T> {
    raw: *mut T,
    _buffer: Buffer<'a>,
}

impl<T> Handle<'_, T> {
    pub(crate) fn get(&self) -> *const T {
        self.raw
    }

    pub(crate) fn get_mut(&mut self) -> *mut T {
        self.raw
    }
}

// SAFETY: the library has no thread-local or mutable global state. An object points only into its own buffer, and at
// things that its Rust owner holds or borrows, which are themselves `Send` and `Sync`.
unsafe impl<T> Send for Handle<'_, T> {}
// SAFETY: `&self` gives only a const pointer, and calls that take one write nothing, not even scratch.
unsafe impl<T> Sync for Handle<'_, T> {}

/// Saves into a new vector of the given size.
#[cfg(feature = "std")]
pub(crate) fn save_to_vec(size: usize, save: impl FnOnce(&mut [u8]) -> Result<usize>) -> Result<Vec<u8>> {
    let mut bytes = std::vec![0; size];
    save(&mut bytes).map(|_| bytes)
}
