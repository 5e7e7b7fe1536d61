//! `State`: canonical bytes, hashes, and a tree of named fields, from one declaration.
//!
//! Games need only `#[derive(State)]`. The rest is for tools and for hand-written impls.

mod collections;
mod command;
mod comparer;
mod decoder;
mod entity;
mod few;
mod lists;
mod math;
mod primitives;
mod slot;
mod snapshot;
mod spill;
mod transient;
pub(crate) mod tree;

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::cell::{Cell, RefCell};

pub use command::Command;
pub use dacapo_derive::State;
pub use decoder::{DecodeError, Decoder, decode};
pub use entity::{Entity, ParseEntityError};
pub(crate) use few::Few;
pub(crate) use lists::{decode_list_in_place, decode_slice_in_place, encode_field, encode_slice};
#[doc(hidden)]
pub use slot::{Slot, in_one_piece};
pub use snapshot::{Sink, Snapshot, encode, hash};
pub(crate) use transient::Transient;
pub use tree::{Difference, Key, Room, Tree};

/// For how many steps the memory of what has gone is kept, at least, in case a rollback brings it
/// back. An online session never goes back so far.
pub(crate) const STEPS_KEPT: u32 = 16;

/// What a game may remember from one tick to the next.
///
/// Derive it. Every field is stored and hashed, in the order declared, and none can be skipped.
/// Types that differ between machines (floats, `usize`, `HashMap`) or that share or hide changes
/// (`Rc`, `Cell`) do not implement it, so the usual desyncs do not compile.
///
/// | Attribute | On | Means |
/// |---|---|---|
/// | `#[state(since = N)]` | a field or variant | Left out under rules older than N, where a field decodes as its `Default` |
/// | `#[state(default = VALUE)]` | a field | What it decodes as under those older rules, in place of its `Default` |
/// | `#[state(check = path)]` | the type | Decoding calls `fn(&Self) -> Result<(), &'static str>` |
///
/// ```
/// use dacapo_sim::{State, Vec2, state};
///
/// #[derive(State, Debug, PartialEq)]
/// struct Ship {
///     position: Vec2,
///     #[state(since = 2)]
///     shield: u8,
/// }
///
/// let ship = Ship { position: Vec2::ZERO, shield: 3 };
/// assert_eq!(state::encode(&ship, 1).len(), 16);
/// assert_eq!(state::decode(&state::encode(&ship, 2), 2), Ok(ship));
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be part of a game's state",
    label = "this could differ between machines, or escape a snapshot",
    note = "for `f32` or `f64` use `Fx`; for `usize` or `isize` use `u32` or `i32`",
    note = "for `HashMap` or `HashSet` use `BTreeMap` or `BTreeSet`",
    note = "for `Rc`, `Cell` or a reference use a plain field or an `Entity`",
    note = "for a type of your own add `#[derive(State)]`"
)]
pub trait State: Sized {
    /// The length of the encoding, if it is the same for every value under all rules. Small values
    /// of known length, and lists of such values, are quicker to write.
    const SIZE: Option<usize> = None;

    /// Writes the canonical bytes: equal values give equal bytes, on every machine.
    fn encode(&self, out: &mut impl Sink);

    /// Reads what [`encode`](Self::encode) wrote, and refuses any other bytes.
    fn decode(from: &mut Decoder<'_>) -> Result<Self, DecodeError>;

    /// Becomes what [`decode`](Self::decode) would give, but keeps its memory and may skip checks.
    /// So the bytes must be ones that [`encode`](Self::encode) wrote. A type whose impl is written by
    /// hand needs this only if it holds lists.
    #[inline]
    fn decode_in_place(&mut self, from: &mut Decoder<'_>) -> Result<(), DecodeError> {
        Self::decode(from).map(|value| *self = value)
    }

    /// The value as a tree of named fields.
    fn inspect(&self) -> Tree;

    /// The same, with its lists cut short where there is no more `room`. A type whose impl is
    /// written by hand needs this only if it holds lists that can grow large.
    fn inspect_within(&self, room: &mut Room) -> Tree {
        let _ = room;
        self.inspect()
    }

    /// Sets the field at `path` below this value from its text.
    fn edit(&mut self, path: &[&str], value: &str) -> Result<(), EditError>;

    /// Passes an order from the engine on to the stores, bodies and event queues within.
    #[inline]
    fn obey(&mut self, order: Order<'_>) {
        let _ = order;
    }
}

/// What the engine tells every part of the state.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Order<'a> {
    /// A step begins.
    BeginStep,
    /// A system has ended, and gave these commands. The registry despawns, and adds a command for
    /// each entity that went with its owner or was evicted.
    Settle(&'a RefCell<Vec<Command>>),
    /// These are all of the commands.
    Apply(&'a [Command]),
    /// This is a component of the entity that the command is for.
    ApplyToOwner(&'a Command),
    /// The step's last system has ended.
    EndStep,
    /// Each registry that [`Settle`](Self::Settle) would reach adds one.
    CountRegistries(&'a Cell<u32>),
}

/// Carries out `commands` and empties the list, as the engine does after each system.
#[inline]
#[doc(hidden)]
pub fn apply(state: &mut impl State, commands: &mut Vec<Command>) {
    let shared = RefCell::new(core::mem::take(commands));
    state.obey(Order::Settle(&shared));
    *commands = shared.into_inner();
    if !commands.is_empty() {
        state.obey(Order::Apply(commands));
        commands.clear();
    }
}

/// What is left of a value once it has been stored under these `rules`. Older rules store less of a
/// game's content, and a run must play just what its replay will hold.
pub(crate) fn as_stored<T: State>(value: &T, rules: u16) -> Result<T, DecodeError> {
    decode(&encode(value, rules), rules)
}

/// Why a field could not be set.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EditError {
    /// A part of the path names nothing.
    #[error("there is no `{0}` there")]
    NoSuchField(String),
    /// The text is not a value of the field's type.
    #[error("that field cannot be set to `{0}`")]
    BadValue(String),
    /// The field belongs to the engine.
    #[error("that field cannot be set")]
    ReadOnly,
    /// The state would no longer be valid.
    #[error("the state would be invalid: {0}")]
    Invalid(String),
}

impl EditError {
    /// The error for a value that has no use for what is left of the `path`, or for `value`.
    pub fn at(path: &[&str], value: &str) -> Self {
        match path.first() {
            Some(name) => Self::NoSuchField(name.to_string()),
            None => Self::BadValue(value.to_string()),
        }
    }
}

/// The sum of some [`State::SIZE`]s, if all are known.
#[doc(hidden)]
pub const fn total_size(mut sizes: &[Option<usize>]) -> Option<usize> {
    let mut total = 0;
    while let [Some(size), rest @ ..] = sizes {
        total += *size;
        sizes = rest;
    }
    if sizes.is_empty() { Some(total) } else { None }
}

/// Implements `inspect` and `edit` through `Display` and `FromStr`.
macro_rules! leaf {
    () => {
        fn inspect(&self) -> $crate::state::Tree {
            $crate::state::Tree::leaf(self)
        }

        fn edit(&mut self, path: &[&str], value: &str) -> Result<(), $crate::state::EditError> {
            let parsed = value.parse().ok().filter(|_| path.is_empty());
            *self = parsed.ok_or_else(|| $crate::state::EditError::at(path, value))?;
            Ok(())
        }
    };
}
pub(crate) use leaf;

/// Implements `inspect` through `inspect_within`.
macro_rules! inspect_whole {
    () => {
        fn inspect(&self) -> $crate::state::Tree {
            self.inspect_within(&mut $crate::state::Room::unlimited())
        }
    };
}
pub(crate) use inspect_whole;
