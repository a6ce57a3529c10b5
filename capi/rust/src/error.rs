use core::ffi::CStr;
use core::fmt;

use crate::sys;

/// The result of a call that can fail. A failed call changes nothing.
pub type Result<T> = core::result::Result<T, Error>;

/// Why a call failed. Its `Display` form describes the cause.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Error {
    NullPointer = 1,
    InvalidArgument,
    ShortBuffer,
    MisalignedBuffer,
    Full,
    NotFound,
    ReadOnly,
    ForeignFormat,
    UnsupportedVersion,
    Truncated,
    Corrupt,
    UnreadLinks,
    UnknownTag,
    NoPronoun,
    NotACandidate,
    OutOfOrder,
    Busy,
    NeedsEncoder,
    Stopped,
}

pub(crate) fn check_status(status: sys::whom_status) -> Result<()> {
    use Error::*;
    #[rustfmt::skip]
    const ALL: [Error; 19] = [
        NullPointer, InvalidArgument, ShortBuffer, MisalignedBuffer, Full, NotFound, ReadOnly, ForeignFormat,
        UnsupportedVersion, Truncated, Corrupt, UnreadLinks, UnknownTag, NoPronoun, NotACandidate, OutOfOrder, Busy,
        NeedsEncoder, Stopped,
    ];
    match status {
        0 => Ok(()),
        _ => Err(ALL[status as usize - 1]),
    }
}

/// Runs `call` with an output parameter, and returns that parameter's value.
pub(crate) fn call_with_output<T: Default>(call: impl FnOnce(&mut T) -> sys::whom_status) -> Result<T> {
    let mut value = T::default();
    check_status(call(&mut value)).map(|()| value)
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        // SAFETY: every status has a static, terminated description.
        let description = unsafe { CStr::from_ptr(sys::whom_describe(*self as i32)) };
        formatter.write_str(description.to_str().map_err(|_| fmt::Error)?)
    }
}

impl core::error::Error for Error {}

/// So that an output closure may return the result of `write_all`.
#[cfg(feature = "std")]
impl From<Error> for std::io::Error {
    fn from(error: Error) -> Self {
        Self::other(error)
    }
}
