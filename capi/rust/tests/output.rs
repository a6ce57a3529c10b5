//! Output closures that fail or panic.

use std::io::{self, Write};
use std::panic::{catch_unwind, AssertUnwindSafe};

use whom::{Error, Resolver, Rewriter, Tree};

const TEXT: &str = "Helen lost her keys. Tom found his hat. ";

#[test]
fn the_first_error_ends_the_output() {
    let mut resolver = Resolver::new();
    let mut buffer = [0; 8];
    let mut writer = &mut buffer[..];
    let mut call_count = 0;
    let result = resolver.try_rewrite_with(TEXT.as_bytes(), Some(0.0), |part| {
        call_count += 1;
        writer.write_all(part)
    });
    assert_eq!((result.unwrap_err().kind(), call_count), (io::ErrorKind::WriteZero, 1));
    assert_eq!(resolver.try_rewrite_with(b"", Some(2.0), |_| Ok(())), Err(Error::InvalidArgument));

    let mut tree = Tree::new(&[2], 4).unwrap();
    tree.insert(&[1], 0).unwrap();
    assert_eq!(tree.try_draw(None, |_| Err(Error::Full)), Err(Error::Full));
}

#[test]
fn a_panic_propagates_and_the_resolver_stays_usable() {
    let mut resolver = Resolver::new();
    let panic =
        catch_unwind(AssertUnwindSafe(|| resolver.rewrite_with(TEXT.as_bytes(), None, |_| panic!("buffer is full"))));
    assert_eq!(panic.unwrap_err().downcast_ref(), Some(&"buffer is full"));
    assert_eq!(resolver.rewrite("Helen lost her keys.", Some(0.0)).unwrap(), "Helen lost Helen's keys.");
}

#[test]
fn a_rewriter_that_lost_output_writes_no_more() {
    let mut resolver = Resolver::new();
    let mut rewriter = Rewriter::new(&mut resolver, None).unwrap();
    let text = TEXT.repeat(20);
    assert_eq!(rewriter.try_feed(text.as_bytes(), |_| Err(Error::Full)), Err(Error::Full));
    assert_eq!(rewriter.feed(text.as_bytes(), |_| unreachable!()), Err(Error::Truncated));
    assert_eq!(rewriter.try_finish(|_| unreachable!()), Err(Error::Truncated));
}
