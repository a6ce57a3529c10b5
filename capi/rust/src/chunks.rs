//! The caller's chunks of a text, rewritten or with their entities as data.

use std::collections::HashMap;
use std::{ops::Range, string::String, vec::Vec};

use crate::sink::{make_infallible, with_sink};
use crate::{sys, EntityKind, Error, Resolver, Result};

/// A named entity that a chunk refers to.
#[derive(Clone, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub struct ChunkEntity {
    /// As in a link.
    pub id: u32,
    /// Its full name.
    pub name: String,
    /// `None` if it is unknown.
    pub kind: Option<EntityKind>,
}

fn convert_chunks(chunks: &[Range<usize>]) -> Vec<sys::whom_chunk> {
    chunks
        .iter()
        .map(|chunk| sys::whom_chunk { start: chunk.start as u64, end: chunk.end as u64, scratch: 0 })
        .collect()
}

unsafe extern "C" fn append_to_chunk(
    texts: *mut core::ffi::c_void,
    chunk_index: usize,
    data: *const core::ffi::c_char,
    size: usize,
) {
    (*texts.cast::<Vec<u8>>().add(chunk_index)).extend_from_slice(core::slice::from_raw_parts(data.cast(), size));
}

impl Resolver<'_> {
    /// Resolves the whole text, and gives each chunk so that it stands alone. Chunks may overlap or leave gaps, but
    /// neither their starts nor their ends may go backwards. With a tracker, each entity's first mention in a chunk gives
    /// its full name.
    ///
    /// ```
    /// let chunks = whom::Resolver::new().rewrite_chunks("Helen lost her keys. She left.", &[0..20, 21..30], Some(0.0))?;
    /// assert_eq!(chunks, ["Helen lost her keys.", "Helen left."]);
    /// # Ok::<(), whom::Error>(())
    /// ```
    pub fn rewrite_chunks(
        &mut self,
        text: &str,
        chunks: &[Range<usize>],
        threshold: Option<f32>,
    ) -> Result<Vec<String>> {
        let mut spans = convert_chunks(chunks);
        let mut texts = std::vec![Vec::<u8>::new(); spans.len()];
        // SAFETY: each pointer and size is a slice's, used only during the call, and there is a text for each chunk.
        crate::error::check_status(unsafe {
            sys::whom_rewrite_chunks(
                self.handle.get_mut(),
                text.as_ptr().cast(),
                text.len(),
                spans.as_mut_ptr(),
                spans.len(),
                threshold.unwrap_or(sys::WHOM_MEASURED_THRESHOLD),
                append_to_chunk,
                texts.as_mut_ptr().cast(),
            )
        })?;
        // Only a chunk that starts or ends within a character can be invalid.
        texts.into_iter().map(|bytes| String::from_utf8(bytes).map_err(|_| Error::InvalidArgument)).collect()
    }

    /// Resolves the whole text, and gives the named entities that each chunk refers to, in order of first mention. It
    /// uses a tracker as `entities` does.
    ///
    /// ```
    /// let text = "Ana Ruiz founded a bank. Later Ruiz retired.";
    /// let entities = whom::Resolver::new().find_chunk_entities(text, &[0..24, 25..44], None)?;
    /// assert_eq!(entities[1][0].name, "Ana Ruiz");
    /// # Ok::<(), whom::Error>(())
    /// ```
    pub fn find_chunk_entities(
        &mut self,
        text: &str,
        chunks: &[Range<usize>],
        threshold: Option<f32>,
    ) -> Result<Vec<Vec<ChunkEntity>>> {
        self.require_tracker(text.len())?;
        let mut spans = convert_chunks(chunks);
        let mut entities = std::vec![Vec::<ChunkEntity>::new(); spans.len()];
        let mut indices = HashMap::new();
        let add_record = |bytes: &[u8]| {
            // SAFETY: the sink is given the bytes of one whom_chunk_entity.
            let record = unsafe { bytes.as_ptr().cast::<sys::whom_chunk_entity>().read_unaligned() };
            let name = String::from_utf8_lossy(&record.name[..record.name_size as usize]).into_owned();
            let entity = ChunkEntity { id: record.entity, name, kind: EntityKind::from_code(record.kind) };
            let list = &mut entities[record.chunk as usize];
            // A later record of the same chunk and entity has a fuller name.
            let index = *indices.entry((record.chunk, record.entity)).or_insert(list.len());
            match list.get_mut(index) {
                Some(earlier) => *earlier = entity,
                None => list.push(entity),
            }
        };
        let threshold = threshold.unwrap_or(sys::WHOM_MEASURED_THRESHOLD);
        // SAFETY: each pointer and size is a slice's, and they and the closure are used only during the call.
        with_sink(make_infallible(add_record), |sink, context| unsafe {
            let (resolver, start) = (self.handle.get_mut(), text.as_ptr().cast());
            let (chunks, count) = (spans.as_mut_ptr(), spans.len());
            sys::whom_find_chunk_entities(resolver, start, text.len(), chunks, count, threshold, sink, context)
        })?;
        Ok(entities)
    }
}
