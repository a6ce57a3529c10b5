//! Transcripts, a program's turns, and the network.
#![cfg(feature = "std")]

use whom::{Edge, Error, Markup, Pronouns, Resolver, Result, Transcript};

#[test]
fn i_is_the_speaker_of_its_turn() -> Result<()> {
    let turns = [("user", "I left.\nTom: I did."), ("assistant", "I see.")];
    let transcript = Transcript::new(turns)?;
    let mut resolver = Resolver::new();
    resolver.set_markup(Markup::detect(transcript.text()));
    resolver.set_pronouns(Pronouns::All)?;
    let links = resolver.analyse(transcript.text())?.links;
    let speakers: Vec<_> = links.iter().map(|link| link.antecedents().next().unwrap().text()).collect();
    assert_eq!(speakers, ["user", "user", "assistant"]);
    assert_eq!(&transcript.text()[transcript.starts()[1] as usize..], "I see.\n");
    assert!(Transcript::split_turns(transcript.text()).eq(turns));
    assert_eq!(Transcript::new([("a".repeat(97).as_str(), "")]), Err(Error::InvalidArgument));
    assert_eq!(Markup::detect("Helen left."), Markup::None);
    Ok(())
}

#[test]
fn the_network_has_people_and_edges() -> Result<()> {
    let text = "Helen Park met Tom Baker.\n\n\"Ready?\" asked Helen.\n\n\"Not yet,\" said Tom.\n";
    let network = Resolver::new().network(text)?;
    let (helen, tom) = (&network.nodes[0], &network.nodes[1]);
    assert_eq!(helen.names, [("Helen Park".to_string(), 1), ("Helen".to_string(), 1)]);
    assert_eq!(helen.quotations, 1);
    assert_eq!(network.edges[1], Edge { source: tom.id, target: helen.id, paragraphs: 1, answers: 1 });
    assert!(network.csv.ends_with("\"Tom Baker\",\"Helen Park\",2,1,1\n"));
    assert!(network.graphml.contains("<data key=\"label\">Helen Park</data>"));
    Ok(())
}
