//! The large model, which lies in the repository and not in the crate.
#![cfg(feature = "std")]

use std::mem::MaybeUninit;

use whom::{Capacities, Error, Link, Model, OneThread, Resolver, ScopedThreads};

const TEXT: &str = "Anna thanked Tom because he had found her keys.";

fn collect_links(mut resolver: Resolver) -> Vec<Link<&'static str>> {
    resolver.resolve(TEXT).collect()
}

#[test]
fn every_kind_of_resolver_gives_the_same_links() -> whom::Result<()> {
    let bytes = std::fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/models/large.model")).unwrap();
    let (model, capacities) = (Model::load(&bytes)?, Capacities::default());
    assert!(model.is_large() && !Model::default().is_large());

    let expected = collect_links(Resolver::with_model(model, capacities)?);
    assert_eq!(expected[0].antecedents().next().unwrap().text(), "Tom");
    assert_ne!(expected, collect_links(Resolver::new()));
    assert_eq!(expected, collect_links(Resolver::with_threads(model, capacities, &ScopedThreads(3))?));
    assert_eq!(Resolver::with_threads(model, capacities, &ScopedThreads(17)).err(), Some(Error::InvalidArgument));

    let mut workspace = vec![MaybeUninit::uninit(); Resolver::large_workspace_size(model, capacities, 1)?];
    assert_eq!(Resolver::new_in(&mut workspace, model, capacities).err(), Some(Error::NeedsEncoder));
    assert_eq!(expected, collect_links(Resolver::new_large_in(&mut workspace, model, capacities, &OneThread)?));
    Ok(())
}
