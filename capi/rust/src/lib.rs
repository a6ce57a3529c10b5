//! Finds who or what English text refers to.
//!
//! ```
//! let mut resolver = whom::Resolver::new();
//! let link = resolver.resolve("We thanked the nurse who stayed.").next().unwrap();
//! assert_eq!(link.pronoun().text(), "who");
//! assert_eq!(link.antecedents().next().unwrap().text(), "the nurse");
//! ```
//!
//! Without the `std` feature, each object is stored in a workspace that you provide:
//!
//! ```
//! use core::mem::MaybeUninit;
//! use whom::{Capacities, Model, Resolver};
//!
//! let mut workspace = [MaybeUninit::uninit(); Resolver::WORKSPACE_SIZE];
//! let mut resolver = Resolver::new_in(&mut workspace, Model::default(), Capacities::default())?;
//! assert_eq!(resolver.resolve("Anna said that she was late.").last().unwrap().pronoun().text(), "she");
//! # Ok::<(), whom::Error>(())
//! ```
#![no_std]

#[cfg(feature = "std")]
extern crate std;

#[cfg(feature = "std")]
mod analysis;
mod buffer;
#[cfg(feature = "std")]
mod chunks;
mod entities;
mod error;
mod input;
mod link;
mod memory;
mod model;
#[cfg(feature = "std")]
mod network;
mod resolver;
mod rewrite;
mod sink;
mod stream;
pub mod sys;
mod threads;
#[cfg(feature = "std")]
mod transcript;
mod tree;
mod vocabulary;

#[cfg(feature = "std")]
pub use analysis::{Analysis, Entity, Quote};
pub use buffer::{Workspace, VIEW_SIZE};
#[cfg(feature = "std")]
pub use chunks::ChunkEntity;
pub use entities::{Aliases, EntityKind, Pronouns};
pub use error::{Error, Result};
pub use input::{Gender, GivenPhrase, Markup, Meaning, Number, PhraseKind, Semantic, Token};
pub use link::{Answer, Link, Method, Phrase};
pub use memory::{LessonReach, Memory};
pub use model::Model;
#[cfg(feature = "std")]
pub use network::Network;
pub use resolver::{Capacities, Links, Resolver};
pub use rewrite::{Rewriter, Scope};
pub use stream::Stream;
pub use sys::{whom_edge as Edge, whom_merge as Merge};
#[cfg(feature = "std")]
pub use threads::ScopedThreads;
pub use threads::{OneThread, Threads};
#[cfg(feature = "std")]
pub use transcript::Transcript;
pub use tree::{Concept, Generality, Prediction, Tree, MISSING};
pub use vocabulary::Vocabulary;
