//! The network of a text's people.

use std::{string::String, vec::Vec};

use crate::analysis::read_entities;
use crate::buffer::{add_alignment_padding, Buffer, Handle};
use crate::sink::{make_infallible, with_sink};
use crate::{sys, Edge, Entity, Resolver, Result};

/// Who appears with whom, and who answers whom.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Network<'t> {
    /// The people, most mentioned first.
    pub nodes: Vec<Entity<'t>>,
    /// Two people who share a paragraph have one in each direction.
    pub edges: Vec<Edge>,
    /// The network as a GraphML file.
    pub graphml: String,
    /// The edges as a CSV file.
    pub csv: String,
}

impl Resolver<'_> {
    /// The network of a whole text. It uses a tracker as `entities` does.
    pub fn network<'t>(&mut self, text: &'t str) -> Result<Network<'t>> {
        let (_, entity_list) = self.gather_document(text, false)?;
        // SAFETY: the network borrows the entities, which outlive it.
        let mut network = unsafe {
            Buffer::allocate(add_alignment_padding(sys::whom_network_size(entity_list.get()))?)
                .init(|buffer, size, raw| sys::whom_network_init(buffer, size, entity_list.get(), raw))?
        };
        let mut edges = Vec::new();
        // SAFETY: each chunk is one `Edge`.
        let add_edge = |chunk: &[u8]| edges.push(unsafe { chunk.as_ptr().cast::<Edge>().read_unaligned() });
        // SAFETY: the closure is used only during the call.
        with_sink(make_infallible(add_edge), |sink, context| unsafe {
            sys::whom_network_list_edges(network.get_mut(), sink, context)
        })?;
        // SAFETY: it reads only the network and its entities.
        let is_node = |rank| unsafe { sys::whom_network_has_node(network.get(), rank) != 0 };
        let entities = read_entities(&entity_list, text)?.into_iter().enumerate();
        let nodes = entities.filter_map(|(rank, entity)| is_node(rank).then_some(entity)).collect();
        let graphml = write_file(&mut network, sys::WHOM_GRAPHML, text)?;
        Ok(Network { nodes, edges, graphml, csv: write_file(&mut network, sys::WHOM_CSV, text)? })
    }
}

fn write_file(network: &mut Handle<sys::whom_network>, format: i32, text: &str) -> Result<String> {
    let mut bytes = Vec::new();
    // SAFETY: the text and the closure are used only during the call.
    with_sink(make_infallible(|part| bytes.extend_from_slice(part)), |sink, context| unsafe {
        sys::whom_network_write(network.get_mut(), format, text.as_ptr().cast(), text.len(), sink, context)
    })?;
    Ok(String::from_utf8(bytes).expect("the library writes valid UTF-8"))
}
