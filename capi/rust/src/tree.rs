use core::ptr;

use crate::buffer::{add_alignment_padding, Buffer, Handle};
use crate::error::{call_with_output, check_status};
use crate::sink::{make_infallible, with_sink};
use crate::{sys, Result, Workspace};

pub use sys::{whom_concept as Concept, whom_generality as Generality, whom_prediction as Prediction};

/// The value of an attribute that has none.
pub const MISSING: u16 = sys::WHOM_MISSING;

/// A COBWEB tree over nominal attributes. A schema says how many values each has, and a row holds one for each.
///
/// Concepts are addressed by id. A leaf keeps its id until it is removed; any other, until the tree next changes.
///
/// ```
/// let mut tree = whom::Tree::new(&[2, 2, 3], 10)?;
/// for row in [[0, 0, 1], [1, 1, 2], [1, 0, 2]] {
///     tree.insert(&row, 0)?;
/// }
/// assert_eq!(tree.predict(&[1, 1, whom::MISSING], 2, None)?.value, 2);
/// # Ok::<(), whom::Error>(())
/// ```
pub struct Tree<'a> {
    handle: Handle<'a, sys::whom_tree>,
}

impl<'a> Tree<'a> {
    /// The workspace size for `capacity` leaves.
    pub fn workspace_size(schema: &[u16], capacity: usize) -> Result<usize> {
        // SAFETY: the pointer and the size are a slice's.
        add_alignment_padding(unsafe { sys::whom_tree_size(schema.as_ptr(), schema.len(), capacity) })
    }

    /// Empty, with space for `capacity` leaves. To grow one, load its saved bytes into a larger one.
    #[cfg(feature = "std")]
    pub fn new(schema: &[u16], capacity: usize) -> Result<Self> {
        Self::init(Buffer::allocate(Self::workspace_size(schema, capacity)?), schema, capacity)
    }

    /// The same in your workspace.
    pub fn new_in(workspace: &'a mut Workspace, schema: &[u16], capacity: usize) -> Result<Self> {
        Self::init(Buffer::borrow(workspace), schema, capacity)
    }

    /// Validates `saved`, and uses it in place, read-only.
    #[cfg(feature = "std")]
    pub fn open(saved: &'a [u8]) -> Result<Self> {
        Self::init_view(Buffer::allocate(crate::VIEW_SIZE), saved)
    }

    /// The same with a workspace of [`VIEW_SIZE`](crate::VIEW_SIZE).
    pub fn open_in(workspace: &'a mut Workspace, saved: &'a [u8]) -> Result<Self> {
        Self::init_view(Buffer::borrow(workspace), saved)
    }

    fn init(buffer: Buffer<'a>, schema: &[u16], capacity: usize) -> Result<Self> {
        // SAFETY: the handle keeps the buffer, and the schema is copied.
        let handle = buffer.init(|start, size, raw| unsafe {
            sys::whom_tree_init(start, size, schema.as_ptr(), schema.len(), capacity, raw)
        })?;
        Ok(Self { handle })
    }

    fn init_view(buffer: Buffer<'a>, saved: &'a [u8]) -> Result<Self> {
        // SAFETY: the bytes last for `'a`, and the library rejects changes to an opened tree.
        let handle = buffer.init::<sys::whom_tree>(|start, size, raw| unsafe {
            sys::whom_tree_open(start, size, saved.as_ptr().cast(), saved.len(), raw.cast())
        })?;
        Ok(Self { handle })
    }

    /// Replaces the cases with saved ones of the same schema.
    pub fn load(&mut self, saved: &[u8]) -> Result<()> {
        // SAFETY: the bytes are copied.
        check_status(unsafe { sys::whom_tree_load(self.handle.get_mut(), saved.as_ptr().cast(), saved.len()) })
    }

    /// The serialised size in bytes.
    pub fn saved_size(&self) -> usize {
        let mut required_size = 0;
        // SAFETY: a size of 0 only queries the required size.
        unsafe { sys::whom_tree_save(self.handle.get(), ptr::null_mut(), 0, &mut required_size) };
        required_size
    }

    /// Serialises into `bytes`, and returns the number of bytes written.
    pub fn save_to(&self, bytes: &mut [u8]) -> Result<usize> {
        // SAFETY: the pointer and the size are a slice's.
        call_with_output(|written_size| unsafe {
            sys::whom_tree_save(self.handle.get(), bytes.as_mut_ptr().cast(), bytes.len(), written_size)
        })
    }

    /// The saved bytes, which are the same on every platform.
    #[cfg(feature = "std")]
    pub fn save(&self) -> Result<std::vec::Vec<u8>> {
        crate::buffer::save_to_vec(self.saved_size(), |bytes| self.save_to(bytes))
    }

    /// Adds a case with a caller-defined `tag`, and returns the leaf that holds it.
    pub fn insert(&mut self, row: &[u16], tag: u32) -> Result<Concept> {
        self.insert_row(row, tag, false)
    }

    /// The same, but a full tree first merges a low-utility leaf into a similar one.
    pub fn insert_forgetting(&mut self, row: &[u16], tag: u32) -> Result<Concept> {
        self.insert_row(row, tag, true)
    }

    fn insert_row(&mut self, row: &[u16], tag: u32, forget: bool) -> Result<Concept> {
        let tree = self.handle.get_mut();
        // SAFETY: the pointer and the size are a slice's.
        call_with_output(|leaf| unsafe {
            sys::whom_tree_insert(tree, row.as_ptr(), row.len(), tag, forget.into(), leaf)
        })
    }

    /// Removes one case from `leaf`, and the leaf itself with its last case.
    pub fn remove(&mut self, leaf: u32) -> Result<()> {
        // SAFETY: it takes any id.
        check_status(unsafe { sys::whom_tree_remove(self.handle.get_mut(), leaf) })
    }

    /// Sets the tag of `leaf`.
    pub fn set_tag(&mut self, leaf: u32, tag: u32) -> Result<()> {
        // SAFETY: it takes any id.
        check_status(unsafe { sys::whom_tree_set_tag(self.handle.get_mut(), leaf, tag) })
    }

    /// Follows the best-matching child for `row`, down to a leaf unless `limit` stops it.
    pub fn retrieve(&self, row: &[u16], limit: Option<Generality>) -> Result<Concept> {
        let limit = limit.as_ref();
        // SAFETY: the pointer and the size are a slice's.
        call_with_output(|output| unsafe {
            sys::whom_tree_retrieve(self.handle.get(), row.as_ptr(), row.len(), limit, output)
        })
    }

    /// The leaf that holds exactly this row.
    pub fn find(&self, row: &[u16]) -> Result<Concept> {
        // SAFETY: the pointer and the size are a slice's.
        call_with_output(|leaf| unsafe { sys::whom_tree_find(self.handle.get(), row.as_ptr(), row.len(), leaf) })
    }

    /// Predicts an attribute from the row's other values.
    pub fn predict(&self, row: &[u16], attribute: usize, limit: Option<Generality>) -> Result<Prediction> {
        // SAFETY: the pointer and the size are a slice's.
        call_with_output(|output| unsafe {
            sys::whom_tree_predict(self.handle.get(), row.as_ptr(), row.len(), attribute, limit.as_ref(), output)
        })
    }

    /// The concept with this id; for 0, the root.
    pub fn concept(&self, id: u32) -> Option<Concept> {
        // SAFETY: it takes any id.
        call_with_output(|output| unsafe { sys::whom_tree_concept(self.handle.get(), id, output) }).ok()
    }

    /// A concept's most frequent value, which for a leaf is its row's.
    pub fn commonest(&self, id: u32, attribute: usize) -> Result<Prediction> {
        // SAFETY: it takes any id and attribute.
        call_with_output(|output| unsafe { sys::whom_tree_commonest(self.handle.get(), id, attribute, output) })
    }

    /// How many of a concept's cases have this value.
    pub fn count(&self, id: u32, attribute: usize, value: u16) -> Result<u32> {
        // SAFETY: it takes any id, attribute and value.
        call_with_output(|case_count| unsafe {
            sys::whom_tree_count(self.handle.get(), id, attribute, value, case_count)
        })
    }

    /// Writes a DOT graph, incrementally.
    pub fn draw(&self, limit: Option<Generality>, write: impl FnMut(&[u8])) {
        self.try_draw(limit, make_infallible(write)).expect("only the output can fail");
    }

    /// The same, with output that can fail. Its first error ends the output, and is returned.
    pub fn try_draw<E: From<crate::Error>>(
        &self,
        limit: Option<Generality>,
        write: impl FnMut(&[u8]) -> core::result::Result<(), E>,
    ) -> core::result::Result<(), E> {
        // SAFETY: the closure is used only during the call.
        with_sink(write, |sink, context| unsafe {
            sys::whom_tree_draw(self.handle.get(), None, limit.as_ref(), sink, context)
        })
    }
}
