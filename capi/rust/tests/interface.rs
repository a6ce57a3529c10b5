//! The crate as its users call it.
#![cfg(feature = "std")]

use std::mem::MaybeUninit;
use std::panic::{catch_unwind, AssertUnwindSafe};

use whom::{
    Capacities, Error, Gender, GivenPhrase, Link, Meaning, Memory, Method, Model, Resolver, Rewriter, Semantic, Token,
    Tree, Vocabulary,
};

const TEXT: &str = "Zoë thanked the nurse who stayed. “The doctors and the porters left,” she said. They were tired.";

fn format_link<Text: Copy + std::fmt::Debug>(link: &Link<Text>) -> String {
    format!("{link:?}")
}

fn resolve_first_head<'t>(resolver: &mut Resolver, text: &'t str) -> Option<&'t str> {
    resolver.resolve(text).next()?.antecedents().next().map(|phrase| phrase.head())
}

#[test]
fn chunks_of_any_size_give_the_links_of_the_whole_text() {
    let mut resolver = Resolver::new();
    let expected: Vec<_> = resolver.resolve(TEXT).map(|link| format_link(&link)).collect();
    assert_eq!(expected.len(), 3);
    for chunk_size in 1..TEXT.len() {
        let mut actual = Vec::new();
        let mut stream = resolver.stream();
        for chunk in TEXT.as_bytes().chunks(chunk_size) {
            stream.feed(chunk, |link| actual.push(format_link(&link))).unwrap();
        }
        stream.finish(|link| actual.push(format_link(&link))).unwrap();
        assert_eq!(actual, expected, "chunks of {chunk_size}");
    }
}

#[test]
fn chunked_rewriting_matches_the_whole_text() {
    let mut resolver = Resolver::new();
    let expected = resolver.rewrite(TEXT, Some(0.0)).unwrap();
    assert_ne!(expected, TEXT);
    let mut bytes = Vec::new();
    let mut rewriter = Rewriter::new(&mut resolver, Some(0.0)).unwrap();
    for chunk in TEXT.as_bytes().chunks(1) {
        rewriter.feed(chunk, |part| bytes.extend_from_slice(part)).unwrap();
    }
    rewriter.finish(|part| bytes.extend_from_slice(part));
    assert_eq!(bytes, expected.as_bytes());
    assert_eq!(resolver.rewrite(TEXT, Some(2.0)), Err(Error::InvalidArgument));
}

#[test]
fn tokens_and_phrases_keep_offsets_past_4_gib() {
    let base = 5 << 32;
    let mut resolver = Resolver::new();
    let mut stream = resolver.stream();
    let mut links = Vec::new();
    let meaning = Meaning { semantic: Some(Semantic::Human), ..Meaning::default() };
    let (range, head_range) = (base..base + 9, base + 4..base + 9);
    let phrase = GivenPhrase { head: "nurse", range, head_range, meaning, ..GivenPhrase::default() };
    stream.add_phrase(&phrase, |link| links.push(link)).unwrap();
    for (text, tag, range) in [("who", "WP", base + 10..base + 13), ("stayed", "VBD", base + 14..base + 20)] {
        stream.add_token(&Token { text, tag, range, ..Token::default() }, |link| links.push(link)).unwrap();
    }
    let out_of_order = Token { text: "late", range: 0..4, ..Token::default() };
    assert_eq!(stream.add_token(&out_of_order, |_| ()), Err(Error::OutOfOrder));
    stream.end_sentence(|link| links.push(link)).unwrap();
    assert_eq!(links[0].antecedents().next().unwrap().head_range(), phrase.head_range);
}

#[test]
fn a_discarded_text_is_never_read_again() {
    let mut resolver = Resolver::new();
    assert!(resolver.resolve(&TEXT.repeat(50)).next().is_some());
    let mut stream = resolver.stream();
    assert!(catch_unwind(AssertUnwindSafe(|| stream.feed(TEXT.repeat(50).as_bytes(), |_| panic!()))).is_err());
    assert_eq!(stream.finish(|_| ()), Err(Error::UnreadLinks));
    assert_eq!(resolver.resolve(TEXT).count(), 3);
}

#[test]
fn a_workspace_needs_size_but_no_alignment() {
    let small = Capacities { words: 16, entities: 4 };
    let mut workspace = vec![MaybeUninit::uninit(); Resolver::workspace_size(small).unwrap() + 1];
    let mut resolver = Resolver::new_in(&mut workspace[1..], Model::default(), small).unwrap();
    assert_eq!(resolve_first_head(&mut resolver, TEXT), Some("nurse"));
    drop(resolver);
    assert_eq!(Resolver::new_in(&mut workspace[..99], Model::default(), small).err(), Some(Error::ShortBuffer));
    assert_eq!(Resolver::workspace_size(Capacities { words: 1, entities: 0 }), Err(Error::InvalidArgument));
    assert_eq!(Error::ShortBuffer.to_string(), "the buffer is too small");
}

#[test]
fn methods_and_runners_up() {
    let mut resolver = Resolver::new();
    let mut links = resolver.resolve(TEXT);
    links.next();
    assert!(links.candidate(0).unwrap().probability() >= links.candidate(1).unwrap().probability());
    assert!(links.candidate(1000).is_none());
    resolver.set_relative_method(Method::Recent).unwrap();
    resolver.set_plural_method(Method::Nearest).unwrap();
    assert_eq!(resolver.set_plural_method(Method::Cases), Err(Error::InvalidArgument));
    let methods: Vec<_> = resolver.resolve(TEXT).map(|link| link.method()).collect();
    assert_eq!(methods, [Method::Recent, Method::Ranked, Method::Nearest]);
}

#[test]
fn own_words_change_the_answer() {
    let text = "Quorl met Zintar at the station. She was tired.";
    for (woman, man) in [("Quorl", "Zintar"), ("Zintar", "Quorl")] {
        let mut vocabulary = Vocabulary::new(2).unwrap();
        for (name, gender) in [(woman, Gender::Feminine), (man, Gender::Masculine)] {
            vocabulary
                .add(name, Meaning { semantic: Some(Semantic::Human), gender: Some(gender), number: None })
                .unwrap();
        }
        let mut resolver = Resolver::new();
        resolver.set_vocabulary(Some(&vocabulary));
        assert_eq!(resolve_first_head(&mut resolver, text), Some(woman));
    }
}

#[test]
fn threads_share_a_saved_memory() {
    let find_offset = |word| TEXT.find(word).unwrap() as u64;
    let mut teacher = Resolver::new();
    teacher.set_memory(Some(Memory::new(4).unwrap()));
    assert_eq!(teacher.teach(TEXT, find_offset("thanked"), &[], ""), Err(Error::NoPronoun));
    teacher.teach(TEXT, find_offset("who"), &[find_offset("Zoë")], "odd").unwrap();
    assert_eq!(teacher.memory().unwrap().note(0), Some(&b"odd"[..]));
    let saved = teacher.memory().unwrap().save().unwrap();

    std::thread::scope(|scope| {
        for _ in 0..2 {
            let mut resolver = Resolver::new();
            resolver.set_memory(Some(Memory::open(&saved).unwrap()));
            scope.spawn(move || {
                assert_eq!(resolve_first_head(&mut resolver, TEXT), Some("Zoë"));
                assert_eq!(resolver.teach(TEXT, find_offset("who"), &[], ""), Err(Error::ReadOnly));
            });
        }
    });

    let mut larger = Memory::new(9).unwrap();
    assert_eq!(larger.load(&saved[..saved.len() - 1]), Err(Error::Truncated));
    larger.load(&saved).unwrap();
    assert_eq!(larger.save().unwrap(), saved);
    larger.remove(0).unwrap();
    assert!(larger.is_empty());
}

#[test]
fn a_tree_inserts_removes_and_reopens() {
    let mut tree = Tree::new(&[3, 3], 2).unwrap();
    let leaf = tree.insert(&[0, 1], 7).unwrap();
    tree.insert(&[2, 2], 8).unwrap();
    assert_eq!(tree.insert(&[1, 1], 9), Err(Error::Full));
    tree.set_tag(leaf.id, 70).unwrap();

    let saved = tree.save().unwrap();
    let opened = Tree::open(&saved).unwrap();
    assert_eq!(opened.retrieve(&[0, 0], None).unwrap().tag, 70);
    assert_eq!(opened.commonest(opened.find(&[2, 2]).unwrap().id, 1).unwrap().value, 2);
    assert_eq!(opened.count(0, 0, 2), Ok(1));
    let mut graph = Vec::new();
    opened.draw(None, |part| graph.extend_from_slice(part));
    assert!(graph.starts_with(b"digraph"));

    tree.remove(leaf.id).unwrap();
    assert_eq!(tree.remove(leaf.id), Err(Error::NotFound));
    for value in 0..3 {
        tree.insert_forgetting(&[value, 0], 0).unwrap();
    }
    assert_eq!(tree.concept(0).unwrap().leaves, 2);
}

#[test]
fn markup_applies_to_resolving_and_rewriting() {
    let text = "Helen lost her keys.\n\n    print(her)\n";
    let mut resolver = Resolver::new();
    resolver.resolve(TEXT).next().unwrap();
    resolver.set_markup(whom::Markup::Markdown);
    assert_eq!(resolver.resolve(text).count(), 1);
    assert_eq!(resolver.rewrite(text, Some(0.0)).unwrap(), text.replacen("her", "Helen's", 1));
}

#[test]
fn a_lesson_applies_to_similar_sentences_only_on_request() {
    let similar = "Peter phoned David. He laughed.";
    let mut resolver = Resolver::new();
    resolver.set_memory(Some(Memory::new(4).unwrap()));
    resolver.teach("Anna met Beth. She smiled.", 15, &[9], "").unwrap();
    assert_eq!(resolver.resolve(similar).next().unwrap().method(), whom::Method::Ranked);
    resolver.set_lesson_reach(whom::LessonReach::Similar);
    assert_eq!(resolve_first_head(&mut resolver, similar), Some("David"));
}

#[test]
fn links_name_their_entity_and_aliases_join_names() -> whom::Result<()> {
    let text = "Helen lost her keys. Nell was late.";
    let mut aliases = whom::Aliases::new(1)?;
    aliases.add("Nell", "Helen")?;
    let mut resolver = Resolver::new();
    assert_eq!(resolver.resolve(text).next().unwrap().entity(), None);
    assert_eq!(resolver.entities(text)?[0].mentions.len(), 2);

    resolver.track_entities(16, Some(&aliases))?;
    let helen = resolver.entities(text)?.remove(0);
    assert_eq!(helen.mentions.iter().map(|mention| mention.text()).collect::<Vec<_>>(), ["Helen", "her", "Nell"]);
    assert_eq!(resolver.resolve(text).next().unwrap().entity(), Some(helen.id));

    resolver.set_scope(whom::Scope::Sentence);
    assert_eq!(resolver.rewrite(text, Some(0.0))?, text);
    Ok(())
}

#[test]
fn the_entity_store_is_sized_from_the_text_and_reports_evictions() -> whom::Result<()> {
    let generate_sentence = |index: usize| {
        let stem: String = index
            .to_string()
            .bytes()
            .flat_map(|digit| [b"bdgklmnprt"[usize::from(digit - b'0')] as char, 'o'])
            .collect();
        format!("We met A{stem}rik U{stem}vsky.\n")
    };
    let text = (0..10_000).map(generate_sentence).collect::<String>().repeat(2);
    let mut resolver = Resolver::new();
    resolver.entities("Helen left.")?;
    assert_eq!(resolver.entities(&text)?.iter().filter(|entity| entity.name.ends_with("vsky")).count(), 10_000);
    assert_eq!(resolver.eviction_count(), 0);
    let longer_text: String = (0..70_000).map(generate_sentence).collect();
    assert_eq!(resolver.entities(&longer_text).err(), Some(whom::Error::Full));
    assert!(resolver.eviction_count() > 0);
    Ok(())
}
