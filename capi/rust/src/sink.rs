//! Closures as C's output callbacks. Neither an error nor a panic can cross C, so each is held until C has returned.

use core::ffi::{c_char, c_void};
#[cfg(feature = "std")]
use std::{any::Any, boxed::Box, panic};

use crate::error::check_status;
use crate::{sys, Error};

enum Outcome<E> {
    Returned(Result<(), E>),
    #[cfg(feature = "std")]
    Panicked(Box<dyn Any + Send>),
}

impl<E> Outcome<E> {
    #[cfg(feature = "std")]
    fn capture(write: impl FnOnce() -> Result<(), E>) -> Self {
        // The panic is resumed before any inconsistent state is observable.
        panic::catch_unwind(panic::AssertUnwindSafe(write)).map_or_else(Self::Panicked, Self::Returned)
    }

    /// Only `std` can catch a panic.
    #[cfg(not(feature = "std"))]
    fn capture(write: impl FnOnce() -> Result<(), E>) -> Self {
        Self::Returned(write())
    }
}

struct Sink<F, E> {
    write: F,
    outcome: Outcome<E>,
    /// Stopped once `write` fails or panics. May be null.
    resolver: *mut sys::whom_resolver,
}

/// Gives `call` a callback and its context, which are valid until it returns. Once `write` has failed or panicked, it
/// gets no more chunks.
pub(crate) fn with_sink<F, E>(
    write: F,
    call: impl FnOnce(sys::whom_sink, *mut c_void) -> sys::whom_status,
) -> Result<(), E>
where
    F: FnMut(&[u8]) -> Result<(), E>,
    E: From<Error>,
{
    // SAFETY: `whom_stop` accepts a null pointer.
    unsafe { with_stopping_sink(core::ptr::null_mut(), write, call) }
}

/// The same, but a failure or a panic also stops `resolver`, so that `call` does not resolve the rest of its text.
///
/// # Safety
/// `resolver` must be null, or valid until `call` returns.
pub(crate) unsafe fn with_stopping_sink<F, E>(
    resolver: *mut sys::whom_resolver,
    write: F,
    call: impl FnOnce(sys::whom_sink, *mut c_void) -> sys::whom_status,
) -> Result<(), E>
where
    F: FnMut(&[u8]) -> Result<(), E>,
    E: From<Error>,
{
    let mut sink = Sink { write, outcome: Outcome::Returned(Ok(())), resolver };
    let status = call(receive_chunk::<F, E>, (&raw mut sink).cast());
    match sink.outcome {
        Outcome::Returned(result) => result.and_then(|()| Ok(check_status(status)?)),
        #[cfg(feature = "std")]
        Outcome::Panicked(payload) => panic::resume_unwind(payload),
    }
}

unsafe extern "C" fn receive_chunk<F, E>(context: *mut c_void, chunk: *const c_char, size: usize)
where
    F: FnMut(&[u8]) -> Result<(), E>,
{
    let sink = &mut *context.cast::<Sink<F, E>>();
    if matches!(sink.outcome, Outcome::Returned(Ok(()))) {
        let chunk = core::slice::from_raw_parts(chunk.cast(), size);
        sink.outcome = Outcome::capture(|| (sink.write)(chunk));
        if !matches!(sink.outcome, Outcome::Returned(Ok(()))) {
            sys::whom_stop(sink.resolver);
        }
    }
}

/// A closure that cannot fail, in the form of one that can.
pub(crate) fn make_infallible(mut write: impl FnMut(&[u8])) -> impl FnMut(&[u8]) -> crate::Result<()> {
    move |chunk| {
        write(chunk);
        Ok(())
    }
}
