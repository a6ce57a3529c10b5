//! The links, entities and quotations of a whole text.

use core::ops::Range;
use core::ptr;
use std::{string::String, vec, vec::Vec};

use crate::buffer::{add_alignment_padding, Buffer, Handle};
use crate::error::{call_with_output, check_status};
use crate::sink::{make_infallible, with_sink};
use crate::{sys, EntityKind, Error, Gender, Link, Merge, Number, Phrase, Resolver, Result};

type EntityList = Handle<'static, sys::whom_entities>;

/// A referent in a text. A field that is `None` is unknown.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs)]
pub struct Entity<'t> {
    /// As in [`Link::entity`](crate::Link::entity).
    pub id: u32,
    pub name: String,
    pub kind: Option<EntityKind>,
    pub gender: Option<Gender>,
    pub number: Option<Number>,
    /// Whole phrases in the order of the text, pronouns included.
    pub mentions: Vec<Phrase<&'t str>>,
    /// Each distinct name with its count, most used first.
    pub names: Vec<(String, usize)>,
    /// The number of direct quotations attributed to it.
    pub quotations: usize,
}

/// A direct quotation, with its marks.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Quote<'t> {
    /// Byte offsets from the start of the document.
    pub range: Range<u64>,
    /// The quotation as it appears in the text.
    pub text: &'t str,
    /// An entity's id, unless the speaker is unknown.
    pub speaker: Option<u32>,
    /// That entity's name.
    pub name: Option<String>,
    /// The probability that the speaker is right.
    pub confidence: f32,
}

/// The results of one pass. Every entity id in it is final.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Analysis<'t> {
    /// In the order of the text.
    pub links: Vec<Link<&'t str>>,
    /// Most mentioned first.
    pub entities: Vec<Entity<'t>>,
    /// In the order of the text.
    pub quotes: Vec<Quote<'t>>,
}

impl Resolver<'_> {
    /// The entities of a whole text, most mentioned first. Unless you called `track_entities`, it sizes a tracker
    /// for the text, and fails with [`Error::Full`](crate::Error::Full) if the text exceeds the maximum capacity.
    ///
    /// ```
    /// let entities = whom::Resolver::new().entities("Helen Park lost her keys. Park was late.")?;
    /// assert_eq!((entities[0].name.as_str(), entities[0].mentions.len()), ("Helen Park", 3));
    /// # Ok::<(), whom::Error>(())
    /// ```
    pub fn entities<'t>(&mut self, text: &'t str) -> Result<Vec<Entity<'t>>> {
        Ok(self.read_document(text, false)?.entities)
    }

    /// The direct quotations of a whole text, in order. It uses a tracker as `entities` does.
    pub fn quotes<'t>(&mut self, text: &'t str) -> Result<Vec<Quote<'t>>> {
        Ok(self.read_document(text, false)?.quotes)
    }

    /// The links, entities and quotations of a whole text. It uses a tracker as `entities` does.
    pub fn analyse<'t>(&mut self, text: &'t str) -> Result<Analysis<'t>> {
        self.read_document(text, true)
    }

    fn read_document<'t>(&mut self, text: &'t str, keeps_links: bool) -> Result<Analysis<'t>> {
        let (links, entity_list) = self.gather_document(text, keeps_links)?;
        let entities = read_entities(&entity_list, text)?;
        Ok(Analysis { links, quotes: read_quotes(&entity_list, &entities, text), entities })
    }

    pub(crate) fn gather_document<'t>(
        &mut self,
        text: &'t str,
        keeps_links: bool,
    ) -> Result<(Vec<Link<&'t str>>, EntityList)> {
        self.require_tracker(text.len())?;
        let earlier_eviction_count = self.eviction_count();
        let tracker = self.tracker.as_mut().expect("require_tracker has created the tracker").get_mut();
        self.reset();
        let (mut records, mut merges, mut links) = (Vec::new(), Vec::new(), Vec::new());
        // SAFETY: the text outlives the loop, and the sink is removed before its closure is dropped.
        with_sink(make_infallible(|record| records.extend_from_slice(record)), |sink, context| unsafe {
            sys::whom_tracker_set_sink(tracker, Some(sink), context);
            sys::whom_resolve(self.handle.get_mut(), text.as_ptr().cast(), text.len());
            while let Ok(Some(link)) = self.next_link_with_merges(text, |merge| merges.push(merge)) {
                links.extend(keeps_links.then_some(link));
            }
            sys::whom_tracker_set_sink(tracker, None, ptr::null_mut())
        })?;
        if self.automatic_capacity.is_some() && self.eviction_count() > earlier_eviction_count {
            return Err(Error::Full);
        }
        let final_ids = compute_final_ids(&merges)?;
        links.iter_mut().for_each(|link| link.renumber_entity(&final_ids));
        Ok((links, gather_records(&records)?))
    }
}

fn compute_final_ids(merges: &[Merge]) -> Result<Vec<u32>> {
    let max_id = merges.iter().map(|merge| merge.merged_entity.max(merge.entity)).max().unwrap_or(0);
    let mut ids = vec![0; max_id as usize + 1];
    // SAFETY: each pointer and count is a slice's.
    check_status(unsafe { sys::whom_compute_final_ids(merges.as_ptr(), merges.len(), ids.as_mut_ptr(), ids.len()) })?;
    Ok(ids)
}

fn gather_records(records: &[u8]) -> Result<EntityList> {
    let (start, size) = (records.as_ptr().cast(), records.len());
    // SAFETY: the records are a tracker's, and are read only during each call.
    unsafe {
        Buffer::allocate(add_alignment_padding(sys::whom_entities_size(start, size))?)
            .init(|buffer, buffer_size, raw| sys::whom_entities_init(buffer, buffer_size, start, size, raw))
    }
}

pub(crate) fn read_entities<'t>(entity_list: &Handle<sys::whom_entities>, text: &'t str) -> Result<Vec<Entity<'t>>> {
    // SAFETY: it reads only the entities.
    let get_entity =
        |rank| call_with_output(|entity| unsafe { sys::whom_entity_at(entity_list.get(), rank, entity) }).ok();
    (0..).map_while(get_entity).enumerate().map(|(rank, entity)| read_entity(entity_list, rank, entity, text)).collect()
}

fn read_quotes<'t>(entity_list: &Handle<sys::whom_entities>, entities: &[Entity], text: &'t str) -> Vec<Quote<'t>> {
    let names: std::collections::HashMap<_, _> = entities.iter().map(|entity| (entity.id, &entity.name)).collect();
    // SAFETY: it reads only the entities.
    let get_quote =
        |index| call_with_output(|quote| unsafe { sys::whom_entities_get_quote(entity_list.get(), index, quote) }).ok();
    let convert_quote = |quote: sys::whom_quote| Quote {
        range: quote.start..quote.end,
        text: &text[quote.start as usize..quote.end as usize],
        speaker: (quote.speaker != 0).then_some(quote.speaker),
        name: names.get(&quote.speaker).map(|&name| name.clone()),
        confidence: quote.confidence,
    };
    (0..).map_while(get_quote).map(convert_quote).collect()
}

fn read_entity<'t>(
    entity_list: &Handle<sys::whom_entities>,
    rank: usize,
    entity: sys::whom_entity,
    text: &'t str,
) -> Result<Entity<'t>> {
    let mut name = Vec::new();
    // SAFETY: the text and the closure are used only during the call.
    with_sink(make_infallible(|part| name.extend_from_slice(part)), |sink, context| unsafe {
        sys::whom_entity_name(entity_list.get(), rank, text.as_ptr().cast(), text.len(), sink, context)
    })?;
    // SAFETY: it reads only the entities.
    let get_mention =
        |index| call_with_output(|span| unsafe { sys::whom_entity_mention(entity_list.get(), rank, index, span) }).ok();
    Ok(Entity {
        id: entity.id,
        name: String::from_utf8(name).expect("names fall on character boundaries"),
        kind: EntityKind::from_code(entity.kind.into()),
        gender: [Gender::Masculine, Gender::Feminine].into_iter().find(|&gender| gender as u8 == entity.gender),
        number: [Number::Singular, Number::Plural].into_iter().find(|&number| number as u8 == entity.number),
        mentions: (0..).map_while(get_mention).map(|span| Phrase::new(&span, text)).collect(),
        names: read_names(entity_list, rank, entity.mentions as usize, text)?,
        // SAFETY: it reads only the entities.
        quotations: unsafe { sys::whom_entity_get_quote_count(entity_list.get(), rank) },
    })
}

fn read_names(
    entity_list: &Handle<sys::whom_entities>,
    rank: usize,
    mention_count: usize,
    text: &str,
) -> Result<Vec<(String, usize)>> {
    let mut rows = vec![sys::whom_name_count::default(); mention_count];
    let (start, size, mut name_count) = (text.as_ptr().cast(), text.len(), 0);
    // SAFETY: each pointer and count is a slice's.
    check_status(unsafe {
        sys::whom_entity_count_names(
            entity_list.get(),
            rank,
            start,
            size,
            rows.as_mut_ptr(),
            rows.len(),
            &mut name_count,
        )
    })?;
    let convert_row = |row: &sys::whom_name_count| {
        let words: Vec<_> = text[row.start as usize..row.end as usize].split_whitespace().collect();
        (words.join(" "), row.count as usize)
    };
    Ok(rows[..name_count].iter().map(convert_row).collect())
}
