//! Quotations, links for I, you and we, merged entities, and lessons for speakers.
#![cfg(feature = "std")]

use whom::{Memory, Pronouns, Resolver};

const TEXT: &str = "Zoë met Tom. “I am tired,” said Helen. Then Daisy left.";

fn find_offset(word: &str) -> u64 {
    TEXT.find(word).unwrap() as u64
}

#[test]
fn a_whole_text_has_final_ids_and_a_stream_reports_its_merges() -> whom::Result<()> {
    let mut resolver = Resolver::new();
    resolver.set_pronouns(Pronouns::All)?;
    resolver.set_memory(Some(Memory::new(1)?));
    // The "I" then precedes its speaker's name.
    resolver.teach(TEXT, find_offset("“"), &[find_offset("Daisy")], "")?;
    let analysis = resolver.analyse(TEXT)?;
    let [quote] = &analysis.quotes[..] else { panic!("expected one quotation") };
    assert_eq!((quote.text, quote.name.as_deref()), ("“I am tired,”", Some("Daisy")));
    assert_eq!((analysis.links[0].pronoun().text(), analysis.links[0].entity()), ("I", quote.speaker));

    let (mut ids, mut merges) = (Vec::new(), Vec::new());
    let mut stream = resolver.stream();
    stream.feed_with_merges(TEXT.as_bytes(), |link| ids.extend(link.entity()), |merge| merges.push(merge))?;
    stream.finish_with_merges(|link| ids.extend(link.entity()), |merge| merges.push(merge))?;
    assert_eq!(merges.iter().find(|merge| merge.merged_entity == ids[0]).map(|merge| merge.entity), quote.speaker);
    Ok(())
}

#[test]
fn a_speaker_can_be_taught_without_an_explicit_tracker() -> whom::Result<()> {
    let mut resolver = Resolver::new();
    resolver.set_memory(Some(Memory::new(1)?));
    resolver.teach(TEXT, find_offset("”"), &[find_offset("Daisy")], "")?;
    assert_eq!(resolver.quotes(TEXT)?[0].name.as_deref(), Some("Daisy"));
    Ok(())
}
