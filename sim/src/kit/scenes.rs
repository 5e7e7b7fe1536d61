//! `Scenes`: a stack of a game's own screens.

use alloc::vec;
use alloc::vec::Vec;

use crate::state::{
    DecodeError, Decoder, EditError, Order, Room, Sink, State, Tree, inspect_whole,
};

/// A stack of a game's own enum, whose fields are the arguments that one scene passes to another.
/// It is state, so menus replay too. It holds no assets, so making a scene again loads none.
///
/// Let [`Game::systems`](crate::Game::systems) choose by [`top`](Self::top). A change waits for the
/// end of the step, so only the top scene's systems ever run, and commands reach that scene alone.
/// Of two changes in one step, the later counts.
///
/// ```
/// use dacapo_sim::state::Order;
/// use dacapo_sim::{Scenes, State};
///
/// #[derive(State, Debug, PartialEq)]
/// enum Scene {
///     Town { gold: u32 },
///     Shop { price: u32 },
/// }
///
/// let mut scenes = Scenes::new(Scene::Town { gold: 10 });
/// scenes.push(Scene::Shop { price: 3 });
/// scenes.obey(Order::EndStep); // The engine does this.
/// scenes.pop(|town| *town = Scene::Town { gold: 7 });
/// scenes.obey(Order::EndStep);
/// assert_eq!(scenes.top(), &Scene::Town { gold: 7 });
/// ```
#[derive(Clone, Debug)]
pub struct Scenes<S>(Stack<S>);

#[derive(State, Clone, Debug)]
#[state(check = Self::check)]
struct Stack<S> {
    stack: Vec<Layer<S>>,
    next: Option<Change<S>>,
}

#[derive(State, Clone, Debug)]
struct Layer<S> {
    scene: S,
    ticks: u32,
}

#[derive(State, Clone, Debug)]
enum Change<S> {
    Push(S),
    Replace(S),
    Pop,
}

impl<S> Scenes<S> {
    /// A stack of one scene.
    pub fn new(first: S) -> Self {
        Self(Stack { stack: vec![Layer { scene: first, ticks: 0 }], next: None })
    }

    /// The scene that is running.
    pub fn top(&self) -> &S {
        &self.0.stack[self.0.stack.len() - 1].scene
    }

    /// The scene that is running, to change.
    pub fn top_mut(&mut self) -> &mut S {
        &mut self.top_layer().scene
    }

    /// How many steps the top scene has had. In its first, that is 0.
    pub fn ticks(&self) -> u32 {
        self.0.stack[self.0.stack.len() - 1].ticks
    }

    /// Every scene from the bottom up, as they are drawn.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &S> {
        self.0.stack.iter().map(|layer| &layer.scene)
    }

    /// Puts `scene` over the top one, which waits.
    pub fn push(&mut self, scene: S) {
        self.0.next = Some(Change::Push(scene));
    }

    /// Puts `scene` in the place of the top one.
    pub fn replace(&mut self, scene: S) {
        self.0.next = Some(Change::Replace(scene));
    }

    /// Goes back to the scene below, which `reply` can tell something. The last scene stays.
    pub fn pop(&mut self, reply: impl FnOnce(&mut S)) {
        if let [.., below, _] = &mut self.0.stack[..] {
            reply(&mut below.scene);
            self.0.next = Some(Change::Pop);
        }
    }

    fn top_layer(&mut self) -> &mut Layer<S> {
        self.0.stack.last_mut().expect("a stack is never empty")
    }
}

impl<S> Stack<S> {
    fn check(&self) -> Result<(), &'static str> {
        let needed = if matches!(self.next, Some(Change::Pop)) { 2 } else { 1 };
        if self.stack.len() >= needed { Ok(()) } else { Err("a stack with no scene") }
    }
}

impl<S: State> State for Scenes<S> {
    fn encode(&self, out: &mut impl Sink) {
        self.0.encode(out);
    }

    fn decode(from: &mut Decoder<'_>) -> Result<Self, DecodeError> {
        Stack::decode(from).map(Self)
    }

    fn decode_in_place(&mut self, from: &mut Decoder<'_>) -> Result<(), DecodeError> {
        self.0.decode_in_place(from)
    }

    inspect_whole!();

    fn inspect_within(&self, room: &mut Room) -> Tree {
        self.0.inspect_within(room)
    }

    fn edit(&mut self, path: &[&str], value: &str) -> Result<(), EditError> {
        self.0.edit(path, value)
    }

    #[inline]
    fn obey(&mut self, order: Order<'_>) {
        let top = self.top_layer();
        top.scene.obey(order);
        let Order::EndStep = order else { return };
        top.ticks = top.ticks.saturating_add(1);
        match self.0.next.take() {
            Some(Change::Push(scene)) => self.0.stack.push(Layer { scene, ticks: 0 }),
            Some(Change::Replace(scene)) => *self.top_layer() = Layer { scene, ticks: 0 },
            Some(Change::Pop) => drop(self.0.stack.pop()),
            None => {}
        }
    }
}
