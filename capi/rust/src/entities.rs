//! The tracker that gives links their entities.

use core::ptr;

use crate::buffer::{add_alignment_padding, Buffer, Handle};
use crate::error::check_status;
use crate::sink::{make_infallible, with_sink};
use crate::{sys, Link, Merge, Resolver, Result, Workspace};

/// The tracker that a call creates for itself also serves later calls, so it has at least the default capacity.
#[cfg(feature = "std")]
const MIN_AUTOMATIC_TEXT_SIZE: usize = 1 << 16;

/// Pairs of names that refer to one entity. Once it is filled, any number of resolvers may share it.
pub struct Aliases<'a> {
    handle: Handle<'a, sys::whom_aliases>,
}

impl<'a> Aliases<'a> {
    /// The workspace size for `pair_count` pairs.
    pub fn workspace_size(pair_count: usize) -> Result<usize> {
        // SAFETY: it takes any number.
        add_alignment_padding(unsafe { sys::whom_aliases_size(pair_count) })
    }

    /// With capacity for `pair_count` pairs.
    #[cfg(feature = "std")]
    pub fn new(pair_count: usize) -> Result<Self> {
        Self::init(Buffer::allocate(Self::workspace_size(pair_count)?), pair_count)
    }

    /// The same in your workspace.
    pub fn new_in(workspace: &'a mut Workspace, pair_count: usize) -> Result<Self> {
        Self::init(Buffer::borrow(workspace), pair_count)
    }

    fn init(buffer: Buffer<'a>, pair_count: usize) -> Result<Self> {
        // SAFETY: the handle keeps the buffer.
        let handle = buffer.init(|start, size, raw| unsafe { sys::whom_aliases_init(start, size, pair_count, raw) })?;
        Ok(Self { handle })
    }

    /// Makes `name` an alias of `same_as`: "Lizzy" as "Elizabeth".
    pub fn add(&mut self, name: &str, same_as: &str) -> Result<()> {
        let aliases = self.handle.get_mut();
        // SAFETY: the names are read only during the call.
        check_status(unsafe {
            sys::whom_aliases_add(aliases, name.as_ptr().cast(), name.len(), same_as.as_ptr().cast(), same_as.len())
        })
    }
}

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum EntityKind {
    Person = 1,
    Organization,
    Place,
    Thing,
}

#[cfg(feature = "std")]
impl EntityKind {
    pub(crate) fn from_code(code: u32) -> Option<Self> {
        [Self::Person, Self::Organization, Self::Place, Self::Thing].into_iter().find(|&kind| kind as u32 == code)
    }
}

/// Which pronouns get links.
#[derive(Clone, Copy, Debug, Default, Eq, PartialEq)]
#[non_exhaustive]
pub enum Pronouns {
    /// The third-person and the relative pronouns.
    #[default]
    ThirdPerson,
    /// Also I, you and we.
    All,
}

impl<'a> Resolver<'a> {
    /// The workspace size for `name_capacity` named entities: from 16 to 65,535, or 0 for the default.
    pub fn tracker_size(name_capacity: usize) -> Result<usize> {
        // SAFETY: it takes any number.
        add_alignment_padding(unsafe { sys::whom_tracker_size(name_capacity) })
    }

    /// From now on links have entities, and rewriting uses one name for each.
    #[cfg(feature = "std")]
    pub fn track_entities(&mut self, name_capacity: usize, aliases: Option<&'a Aliases<'_>>) -> Result<()> {
        self.init_tracker(Buffer::allocate(Self::tracker_size(name_capacity)?), name_capacity, aliases)
    }

    /// The same in your workspace.
    pub fn track_entities_in(
        &mut self,
        workspace: &'a mut Workspace,
        name_capacity: usize,
        aliases: Option<&'a Aliases<'_>>,
    ) -> Result<()> {
        self.init_tracker(Buffer::borrow(workspace), name_capacity, aliases)
    }

    fn init_tracker(
        &mut self,
        buffer: Buffer<'a>,
        name_capacity: usize,
        aliases: Option<&'a Aliases<'_>>,
    ) -> Result<()> {
        let aliases = aliases.map_or(ptr::null(), |aliases| aliases.handle.get());
        let resolver = self.handle.get_mut();
        // SAFETY: the resolver keeps the tracker until it has another, and the aliases last for `'a`.
        let tracker = buffer.init(|start, size, raw| unsafe {
            sys::whom_tracker_init(start, size, resolver, name_capacity, aliases, raw)
        })?;
        self.tracker = Some(tracker);
        self.automatic_capacity = None;
        Ok(())
    }

    /// How many entities the tracker has evicted, over all documents. An evicted entity gets a new id if it recurs.
    pub fn eviction_count(&self) -> usize {
        // SAFETY: it reads only the tracker.
        self.tracker.as_ref().map_or(0, |tracker| unsafe { sys::whom_tracker_get_eviction_count(tracker.get()) })
    }

    /// Selects the pronouns that get links. `All` needs a tracker, which it creates if there is none and `std` is on.
    pub fn set_pronouns(&mut self, pronouns: Pronouns) -> Result<()> {
        #[cfg(feature = "std")]
        if pronouns == Pronouns::All {
            self.require_tracker(0)?;
        }
        self.set_option(sys::WHOM_OPTION_PRONOUNS, pronouns as i32)
    }

    /// Unless the caller has supplied a tracker, creates one that is large enough for `text_size` bytes.
    #[cfg(feature = "std")]
    pub(crate) fn require_tracker(&mut self, text_size: usize) -> Result<()> {
        // SAFETY: it takes any number.
        let capacity = unsafe { sys::whom_tracker_compute_capacity(text_size.max(MIN_AUTOMATIC_TEXT_SIZE)) };
        if self.tracker.is_none() || self.automatic_capacity.is_some_and(|current| current < capacity) {
            self.track_entities(capacity, None)?;
            self.automatic_capacity = Some(capacity);
        }
        Ok(())
    }

    /// `next_link`, which also calls `on_merge` with each merge before that link.
    ///
    /// # Safety
    /// As for `next_link`.
    pub(crate) unsafe fn next_link_with_merges<Text: Copy>(
        &mut self,
        text: Text,
        mut on_merge: impl FnMut(Merge),
    ) -> Result<Option<Link<Text>>> {
        let Some(tracker) = self.tracker.as_mut().map(|tracker| tracker.get_mut()) else {
            return Ok(self.next_link(text));
        };
        let mut link = None;
        // Each chunk is one `Merge`, and the sink is removed before its closure is dropped.
        with_sink(
            make_infallible(|chunk| on_merge(chunk.as_ptr().cast::<Merge>().read_unaligned())),
            |sink, context| {
                sys::whom_tracker_set_merge_sink(tracker, Some(sink), context);
                link = self.next_link(text);
                sys::whom_tracker_set_merge_sink(tracker, None, ptr::null_mut())
            },
        )?;
        Ok(link)
    }
}
