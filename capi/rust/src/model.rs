use core::marker::PhantomData;
use core::ptr;

use crate::error::check_status;
use crate::{sys, Result};

/// Read-only tables, used in place. The default ones are linked only if you ask for them.
#[derive(Clone, Copy, Debug)]
pub struct Model<'a> {
    pub(crate) raw: *const sys::whom_model,
    bytes: PhantomData<&'a [u8]>,
}

impl<'a> Model<'a> {
    /// Checks a trained model's bytes, and borrows them.
    ///
    /// ```
    /// assert_eq!(whom::Model::load(b"not a model").unwrap_err(), whom::Error::ForeignFormat);
    /// ```
    pub fn load(bytes: &'a [u8]) -> Result<Self> {
        let mut raw = ptr::null();
        // SAFETY: the pointer and the size are a slice's, which the result borrows.
        check_status(unsafe { sys::whom_model_load(bytes.as_ptr().cast(), bytes.len(), &mut raw) })?;
        Ok(Self { raw, bytes: PhantomData })
    }

    /// Whether it has an encoder, for which a resolver needs about 2 MB.
    pub fn is_large(&self) -> bool {
        // SAFETY: the model's bytes are borrowed.
        unsafe { sys::whom_model_is_large(self.raw) != 0 }
    }
}

impl Default for Model<'static> {
    fn default() -> Self {
        // SAFETY: it only returns the address of static tables.
        Self { raw: unsafe { sys::whom_default_model() }, bytes: PhantomData }
    }
}

// SAFETY: a model is a shared reference to bytes that nothing writes.
unsafe impl Send for Model<'_> {}
// SAFETY: as for `Send`.
unsafe impl Sync for Model<'_> {}
