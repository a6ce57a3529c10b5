use core::iter::FusedIterator;
use core::mem::MaybeUninit;
use core::ptr;

use crate::buffer::{add_alignment_padding, Buffer, Handle};
use crate::error::check_status;
use crate::threads::describe_threads;
use crate::{
    sys, Answer, Error, LessonReach, Link, Markup, Memory, Method, Model, Result, Stream, Threads, Vocabulary,
    Workspace,
};

/// The sizes of a resolver's tables. Zero stands for the default.
#[derive(Clone, Copy, Debug, Default, Eq, PartialEq)]
pub struct Capacities {
    /// A longer sentence is read in parts. From 8 to 240.
    pub words: usize,
    /// The maximum number of candidate entities. From 4 to 128.
    pub entities: usize,
}

/// Resolves one document at a time. Each thread needs its own.
///
/// Every way to start a document discards the previous one. So the C object, which may still point at an earlier text,
/// never reads it.
pub struct Resolver<'a> {
    pub(crate) handle: Handle<'a, sys::whom_resolver>,
    memory: Option<Memory<'a>>,
    pub(crate) tracker: Option<Handle<'a, sys::whom_tracker>>,
    /// The capacity of a tracker that `entities` created, which it may replace with a larger one.
    pub(crate) automatic_capacity: Option<usize>,
}

#[cfg(feature = "std")]
impl Default for Resolver<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl<'a> Resolver<'a> {
    /// A workspace that is enough for the default capacities.
    pub const WORKSPACE_SIZE: usize = sys::WHOM_RESOLVER_SIZE + sys::WHOM_ALIGNMENT;

    /// The workspace that these capacities need.
    pub fn workspace_size(capacities: Capacities) -> Result<usize> {
        // SAFETY: it takes any numbers.
        add_alignment_padding(unsafe { sys::whom_resolver_size(capacities.words, capacities.entities) })
    }

    /// With the default model and capacities.
    #[cfg(feature = "std")]
    pub fn new() -> Self {
        Self::init(Buffer::allocate(Self::WORKSPACE_SIZE), Model::default(), Capacities::default())
            .expect("the defaults are valid")
    }

    /// With any model, small or large, and capacities of your own.
    #[cfg(feature = "std")]
    pub fn with_model(model: Model<'a>, capacities: Capacities) -> Result<Self> {
        Self::with_threads(model, capacities, &crate::OneThread)
    }

    /// The same, with threads among which a large model shares each document.
    #[cfg(feature = "std")]
    pub fn with_threads(model: Model<'a>, capacities: Capacities, threads: &'a impl Threads) -> Result<Self> {
        let size = Self::large_workspace_size(model, capacities, threads.count())?;
        Self::init_large(Buffer::allocate(size), model, capacities, threads)
    }

    /// In your workspace, with a small model. The encoder is not linked, so a large one gives `NeedsEncoder`.
    pub fn new_in(workspace: &'a mut Workspace, model: Model<'a>, capacities: Capacities) -> Result<Self> {
        Self::init(Buffer::borrow(workspace), model, capacities)
    }

    /// The workspace that `new_large_in` needs with `thread_count` threads.
    pub fn large_workspace_size(model: Model<'_>, capacities: Capacities, thread_count: usize) -> Result<usize> {
        // SAFETY: the model's bytes are borrowed, and it takes any numbers.
        add_alignment_padding(unsafe {
            sys::whom_large_resolver_size(model.raw, capacities.words, capacities.entities, thread_count)
        })
    }

    /// In your workspace, with any model.
    pub fn new_large_in(
        workspace: &'a mut Workspace,
        model: Model<'a>,
        capacities: Capacities,
        threads: &'a impl Threads,
    ) -> Result<Self> {
        Self::init_large(Buffer::borrow(workspace), model, capacities, threads)
    }

    fn init_large(
        buffer: Buffer<'a>,
        model: Model<'a>,
        capacities: Capacities,
        threads: &'a impl Threads,
    ) -> Result<Self> {
        let Capacities { words, entities } = capacities;
        // SAFETY: the buffer, the model and the threads all last for `'a`.
        let handle = buffer.init(|start, size, raw| unsafe {
            sys::whom_large_resolver_init(start, size, model.raw, words, entities, &describe_threads(threads), raw)
        })?;
        Ok(Self { handle, memory: None, tracker: None, automatic_capacity: None })
    }

    fn init(buffer: Buffer<'a>, model: Model<'a>, capacities: Capacities) -> Result<Self> {
        // SAFETY: the buffer and the model both last for `'a`.
        let handle = buffer.init(|start, size, raw| unsafe {
            sys::whom_resolver_init(start, size, model.raw, capacities.words, capacities.entities, raw)
        })?;
        Ok(Self { handle, memory: None, tracker: None, automatic_capacity: None })
    }

    /// The links of a whole text, in order. They slice it, and may outlive the resolver.
    pub fn resolve<'t>(&mut self, text: &'t str) -> Links<'_, 'a, 't> {
        // SAFETY: the iterator borrows the text for as long as it can be read.
        unsafe { sys::whom_resolve(self.handle.get_mut(), text.as_ptr().cast(), text.len()) };
        Links { resolver: self, text }
    }

    /// Starts a document that arrives as chunks of text, or as tokens and phrases.
    pub fn stream(&mut self) -> Stream<'_, 'a> {
        self.reset();
        Stream::new(self)
    }

    /// Sets the markup of subsequent texts, for resolving, teaching and rewriting alike.
    pub fn set_markup(&mut self, markup: Markup) {
        self.reset();
        self.set_option(sys::WHOM_OPTION_MARKUP, markup as i32).expect("no document is being read");
    }

    /// Chooses `Ranked`, `Cases`, `Cobweb` or `Recent` for relative pronouns.
    pub fn set_relative_method(&mut self, method: Method) -> Result<()> {
        self.set_option(sys::WHOM_OPTION_RELATIVE, method as i32)
    }

    /// Chooses `Ranked`, `First`, `Nearest` or `Focus` for "they" and its forms.
    pub fn set_plural_method(&mut self, method: Method) -> Result<()> {
        self.set_option(sys::WHOM_OPTION_PLURAL, method as i32)
    }

    /// Names the head word of the central focus. An empty one is detected from the text.
    pub fn set_focus(&mut self, word: &str) {
        // SAFETY: the word is read only during the call.
        unsafe { sys::whom_set_focus(self.handle.get_mut(), word.as_ptr().cast(), word.len()) };
    }

    /// Lets your own words override the model's.
    pub fn set_vocabulary(&mut self, vocabulary: Option<&'a Vocabulary<'_>>) {
        let raw = vocabulary.map_or(ptr::null(), |vocabulary| vocabulary.handle.get());
        // SAFETY: the vocabulary is borrowed for as long as the resolver lasts.
        unsafe { sys::whom_set_vocabulary(self.handle.get_mut(), raw) };
    }

    /// Sets the taught cases to use, and returns the previous ones.
    pub fn set_memory(&mut self, memory: Option<Memory<'a>>) -> Option<Memory<'a>> {
        let raw = memory.as_ref().map_or(ptr::null(), |memory| memory.handle.get());
        // SAFETY: the resolver keeps the memory, whose buffer stays in place, until this is called again.
        unsafe { sys::whom_set_memory(self.handle.get_mut(), raw) };
        core::mem::replace(&mut self.memory, memory)
    }

    /// Sets where the memory's lessons apply.
    pub fn set_lesson_reach(&mut self, reach: LessonReach) {
        self.set_option(sys::WHOM_OPTION_REACH, reach as i32).expect("every reach is valid");
    }

    /// The taught cases, to save or list.
    pub fn memory(&self) -> Option<&Memory<'a>> {
        self.memory.as_ref()
    }

    /// Adds a case to the memory; without one, it gives `NotFound`. An offset is any byte of a word, and no
    /// antecedents means "none". The note is kept with the case.
    ///
    /// `offset` is in a pronoun, in the head of any other mention, or in a quotation's mark for its speaker. All but
    /// a third-person or relative pronoun need a tracker, which it creates if there is none and `std` is on.
    ///
    /// ```
    /// let text = "We met the sister of the baker, who waved.";
    /// let find_offset = |word| text.find(word).unwrap() as u64;
    /// let mut resolver = whom::Resolver::new();
    /// resolver.set_memory(Some(whom::Memory::new(100)?));
    /// resolver.teach(text, find_offset("who"), &[find_offset("baker")], "")?;
    /// assert_eq!(resolver.resolve(text).next().unwrap().antecedents().next().unwrap().head(), "baker");
    /// # Ok::<(), whom::Error>(())
    /// ```
    pub fn teach(&mut self, text: &str, offset: u64, antecedents: &[u64], note: &str) -> Result<()> {
        let result = self.add_lesson(text, offset, antecedents, note);
        #[cfg(feature = "std")]
        if result == Err(Error::NoPronoun) && self.tracker.is_none() {
            self.require_tracker(text.len())?;
            return self.add_lesson(text, offset, antecedents, note);
        }
        result
    }

    fn add_lesson(&mut self, text: &str, offset: u64, antecedents: &[u64], note: &str) -> Result<()> {
        let memory = self.memory.as_mut().ok_or(Error::NotFound)?;
        // SAFETY: each pointer and size is a slice's, and is read only during the call.
        check_status(unsafe {
            sys::whom_teach(
                self.handle.get_mut(),
                memory.handle.get_mut(),
                text.as_ptr().cast(),
                text.len(),
                offset,
                antecedents.as_ptr(),
                antecedents.len(),
                note.as_ptr().cast(),
                note.len(),
            )
        })
    }

    pub(crate) fn set_option(&mut self, option: i32, value: i32) -> Result<()> {
        // SAFETY: it takes any numbers.
        check_status(unsafe { sys::whom_set_option(self.handle.get_mut(), option, value) })
    }

    pub(crate) fn reset(&mut self) {
        // SAFETY: it reads no input.
        unsafe { sys::whom_reset(self.handle.get_mut()) };
    }

    /// # Safety
    /// Any text that the resolver has yet to read must still be alive.
    pub(crate) unsafe fn next_link<Text: Copy>(&mut self, text: Text) -> Option<Link<Text>> {
        let mut link = ptr::null();
        sys::whom_next(self.handle.get_mut(), &mut link);
        link.as_ref().map(|link| Link::new(link, text))
    }
}

/// The links of one text.
#[must_use = "links are found only as they are read"]
pub struct Links<'r, 'a, 't> {
    resolver: &'r mut Resolver<'a>,
    text: &'t str,
}

impl<'t> Links<'_, '_, 't> {
    /// The answer at this rank, from 0, among those scored for the latest link. "None" is one of them.
    pub fn candidate(&self, rank: usize) -> Option<Answer<&'t str>> {
        let mut answer = MaybeUninit::<sys::whom_answer>::zeroed();
        // SAFETY: zeros are a valid answer, and the call only overwrites its fields.
        let answer = unsafe {
            check_status(sys::whom_candidate(self.resolver.handle.get(), rank, answer.as_mut_ptr())).ok()?;
            answer.assume_init_ref()
        };
        Some(Answer::new(&answer.antecedents[..answer.count as usize], answer.probability, self.text))
    }
}

impl<'t> Iterator for Links<'_, '_, 't> {
    type Item = Link<&'t str>;

    fn next(&mut self) -> Option<Self::Item> {
        // SAFETY: `self` borrows the text. After its end, the resolver is empty and keeps giving nothing.
        unsafe { self.resolver.next_link(self.text) }
    }
}

impl FusedIterator for Links<'_, '_, '_> {}
