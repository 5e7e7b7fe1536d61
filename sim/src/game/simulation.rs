//! `Simulation`: one run of one game.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::ToString;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::any::Any;
use core::cell::Cell;

use super::commands::Commands;
use super::device::Rumble;
use super::full_input::HeldActions;
use super::replaced::Replaced;
use super::run::Sealed;
use super::{
    Actions, AnyBot, AnyGame, Bot, Edit, Feat, FullInput, FullInputs, Game, Ghost, Input, Inputs,
    Outcome, PLAYERS_MAX, Run, Setup, SetupError, Step, View,
};
use crate::content::{Asset, ContentError, Fact, Invalid, Written};
use crate::picture::{Picture, Sprite, Typeface};
use crate::sound::{Cue, Sample, Soundscape};
use crate::state::{
    self, DecodeError, Decoder, EditError, Key, Order, Room, Snapshot, State, Tree,
};
use crate::time::Tick;

/// One run of the game `G`. Most of what it does is in [`Run`].
pub struct Simulation<G: Game> {
    constants: Arc<Constants<G>>,
    now: Moment<G>,
    commands: Commands,
    replaced: Replaced<G>,
    cues: Vec<Cue>,
    samples: Vec<Sample>,
    running: Option<&'static str>,
}

/// What stays the same throughout a run, and is shared with its forks.
struct Constants<G: Game> {
    content: Arc<G::Content>,
    setup: Setup,
}

/// All that is saved and hashed.
#[derive(State, Clone)]
struct Moment<G: Game> {
    tick: Tick,
    held: Inputs,
    held_actions: HeldActions<G>,
    game: G,
}

/// Why a run could not start.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StartError {
    /// The game has no such setup.
    #[error(transparent)]
    Setup(#[from] SetupError),
    /// A user's file is not content.
    #[error(transparent)]
    Content(#[from] ContentError),
    /// Stored bytes are not content.
    #[error("the content has {0}")]
    Decode(#[from] DecodeError),
    /// The rules cannot play this content.
    #[error("the content cannot be played: {0}")]
    Invalid(#[from] Invalid),
    /// The state has this many [`Entities`](crate::Entities), which would hand out the same handles.
    #[error(
        "the state has {0} `Entities`, so a despawn would hit an entity in each; keep one, and group \
         entities with `spawn_under` (or see `About::several_registries`)"
    )]
    Registries(u32),
}

/// Why saved bytes could not be taken up.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RestoreError {
    /// They are not a state.
    #[error("the state has {0}")]
    Decode(#[from] DecodeError),
    /// The state breaks an invariant.
    #[error("the state is invalid: {0}")]
    Invalid(#[from] Invalid),
}

impl<G: Game> Simulation<G> {
    /// A run at tick 0, if the setup and the content are valid.
    pub fn new(content: impl Into<Arc<G::Content>>, setup: Setup) -> Result<Self, StartError> {
        let mut run = Self::begin(content.into(), setup)?;
        let registries = Cell::new(0);
        run.now.game.obey(Order::CountRegistries(&registries));
        match registries.get() {
            count @ 2.. if !G::ABOUT.has_several_registries => Err(StartError::Registries(count)),
            _ => Ok(run),
        }
    }

    /// The same for a run that has been played before, so that its replay opens whatever its state
    /// is made of.
    pub(crate) fn begin(content: Arc<G::Content>, setup: Setup) -> Result<Self, StartError> {
        setup.validate(&G::ABOUT)?;
        G::validate(&content, &setup)?;
        let mut game = G::start(&content, &setup);
        state::apply(&mut game, &mut Vec::new());
        let now = Moment {
            tick: Tick::ZERO,
            held: Inputs::default(),
            held_actions: HeldActions::new(Default::default()),
            game,
        };
        Ok(Self::at(Arc::new(Constants { content, setup }), now))
    }

    /// The game's state.
    pub fn state(&self) -> &G {
        &self.now.game
    }

    /// The game's content.
    pub fn content(&self) -> &G::Content {
        &self.constants.content
    }

    /// A copy whose state is changed by `change`, for a bot to try a thought on. It could hide from
    /// itself what a person cannot know yet.
    pub fn imagine(&self, change: impl FnOnce(&mut G)) -> Self
    where
        G: Clone,
    {
        let mut copy = self.clone();
        change(&mut copy.now.game);
        copy
    }

    fn at(constants: Arc<Constants<G>>, now: Moment<G>) -> Self {
        Self {
            constants,
            now,
            commands: Commands::default(),
            replaced: Replaced::default(),
            cues: Vec::new(),
            samples: Vec::new(),
            running: None,
        }
    }

    fn decode(&self, bytes: &[u8]) -> Result<Moment<G>, RestoreError> {
        let moment: Moment<G> = state::decode(bytes, self.setup().rules())?;
        moment.game.invariants(self.content())?;
        Ok(moment)
    }

    #[inline]
    fn advance(
        &mut self,
        given: &[impl Copy + Into<FullInput>],
        mut watcher: impl FnMut(&'static str, &Self),
    ) {
        self.cues.clear();
        self.samples.clear();
        if self.outcome().is_over() {
            return;
        }
        let mut inputs = Inputs::default();
        let mut actions = [Actions::NONE; PLAYERS_MAX as usize];
        let declared = G::ABOUT.actions_in(self.setup().rules());
        for (player, &given) in given.iter().enumerate().take(self.setup().players().into()) {
            let given: FullInput = given.into();
            inputs[player] = given.input;
            actions[player] = given.actions.fitted(declared);
        }

        self.replaced.expire(self.now.tick);
        self.now.game.obey(Order::BeginStep);
        for system in self.now.game.systems() {
            self.running = Some(system.name);
            self.commands.clear();
            let mut step = Step {
                content: &*self.constants.content,
                setup: &self.constants.setup,
                tick: self.now.tick,
                inputs: &inputs,
                inputs_before: &self.now.held,
                actions: &actions,
                actions_before: &self.now.held_actions.0,
                commands: &mut self.commands,
                replaced: &mut self.replaced,
                cues: &mut self.cues,
                samples: &mut self.samples,
            };
            (system.run)(&mut self.now.game, &mut step);
            self.commands.apply_to(&mut self.now.game);
            watcher(system.name, self);
        }
        self.running = None;
        self.now.game.obey(Order::EndStep);
        self.now.tick = self.now.tick + 1;
        self.now.held = inputs;
        self.now.held_actions.0 = actions;
    }

    fn view(&self, mut view: View) -> View {
        view.tick = self.now.tick;
        view
    }
}

/// The built-in content with the default setup.
///
/// # Panics
/// If the game's own defaults are invalid.
impl<G: Game> Default for Simulation<G> {
    fn default() -> Self {
        Self::new(G::Content::default(), Setup::new(&G::ABOUT)).unwrap_or_else(|error| {
            panic!("the defaults of {} are invalid: {error}", G::ABOUT.name)
        })
    }
}

/// A quick snapshot, for a bot to look ahead with.
impl<G: Game + Clone> Clone for Simulation<G> {
    fn clone(&self) -> Self {
        Self::at(Arc::clone(&self.constants), self.now.clone())
    }
}

impl<G: Game> Moment<G> {
    /// The game's fields at the top, where paths begin, after the engine's own.
    fn tree(&self, setup: &Setup, mut room: Room) -> Tree {
        let players = usize::from(setup.players());
        let held = Tree::list(self.held.iter().take(players).map(State::inspect));
        let mut own = alloc::vec![("$tick", self.tick.inspect()), ("$held", held)];
        if !G::ABOUT.actions_in(setup.rules()).is_empty() {
            let actions = self.held_actions.inspect().children.into_iter().take(players);
            own.push(("$actions", Tree::list(actions.map(|(_, tree)| tree))));
        }
        let mut tree = self.game.inspect_within(&mut room);
        tree.children
            .splice(..0, own.into_iter().map(|(name, tree)| (Key::Field(name.into()), tree)));
        tree
    }
}

impl<G: Game> Sealed for Simulation<G> {}

impl<G: Game> Run for Simulation<G> {
    fn game(&self) -> AnyGame {
        AnyGame::of::<G>()
    }

    fn setup(&self) -> &Setup {
        &self.constants.setup
    }

    fn content_bytes(&self) -> Vec<u8> {
        state::encode(self.content(), self.setup().rules())
    }

    fn describe_content(&self) -> Vec<(&'static str, Fact)> {
        G::describe(self.content())
    }

    fn write_content(&self) -> Option<Written> {
        let mut written = G::write_content(self.content())?;
        if G::EARLIER.is_some() {
            written.text.insert_str(0, &format!("rules {}\n", self.setup().rules()));
        }
        Some(written)
    }

    fn sprites(&self) -> Vec<Sprite> {
        G::sprites(self.content())
    }

    fn typefaces(&self) -> Vec<Typeface> {
        G::typefaces(self.content())
    }

    fn feat(&self) -> Option<Feat> {
        self.now.game.feat()
    }

    fn ghost(&self) -> Option<Ghost> {
        self.now.game.ghost()
    }

    fn assets(&self) -> Vec<Asset> {
        G::assets(self.content())
    }

    fn sample_files(&self) -> Vec<Asset> {
        G::samples(self.content())
    }

    fn tick(&self) -> Tick {
        self.now.tick
    }

    fn held(&self) -> &Inputs {
        &self.now.held
    }

    fn held_full(&self) -> FullInputs {
        core::array::from_fn(|at| FullInput::new(self.now.held[at], self.now.held_actions.0[at]))
    }

    fn outcome(&self) -> Outcome {
        self.now.game.outcome()
    }

    fn is_live(&self) -> bool {
        self.now.game.is_live()
    }

    fn step(&mut self, inputs: &[Input]) {
        self.advance(inputs, |_, _| {});
    }

    fn step_watched(&mut self, inputs: &[Input], watcher: &mut dyn FnMut(&'static str, &dyn Run)) {
        self.advance(inputs, |system, run| watcher(system, run));
    }

    fn step_full(&mut self, inputs: &[FullInput]) {
        self.advance(inputs, |_, _| {});
    }

    fn step_full_watched(
        &mut self,
        inputs: &[FullInput],
        watcher: &mut dyn FnMut(&'static str, &dyn Run),
    ) {
        self.advance(inputs, |system, run| watcher(system, run));
    }

    fn interrupted_system(&self) -> Option<&'static str> {
        self.running
    }

    fn cues(&self) -> &[Cue] {
        &self.cues
    }

    fn samples_played(&self) -> &[Sample] {
        &self.samples
    }

    fn check(&self) -> Result<(), Invalid> {
        self.now.game.invariants(self.content())
    }

    fn save(&self, snapshot: &mut Snapshot) {
        snapshot.save(&self.now, self.setup().rules());
    }

    fn save_game(&self, snapshot: &mut Snapshot) {
        snapshot.save(&self.now.game, self.setup().rules());
    }

    fn restore(&mut self, bytes: &[u8]) -> Result<(), RestoreError> {
        self.now = self.decode(bytes)?;
        self.replaced = Replaced::default();
        self.cues.clear();
        self.samples.clear();
        self.running = None;
        Ok(())
    }

    fn restore_own(&mut self, saved: &Snapshot) -> Result<(), RestoreError> {
        // A step that panicked may have left anything in the memory that would be kept.
        if self.running.is_some() {
            return self.restore(saved.bytes());
        }
        self.cues.clear();
        self.samples.clear();
        let mut from = Decoder::new(saved.bytes(), self.setup().rules());
        if let Some(game) = self.replaced.take_back(Tick::decode(&mut from.clone())?) {
            self.now.game = game;
        }
        self.now.decode_in_place(&mut from)?;
        Ok(from.finish()?)
    }

    fn fork(&self, bytes: &[u8]) -> Result<Box<dyn Run>, RestoreError> {
        Ok(Box::new(Self::at(Arc::clone(&self.constants), self.decode(bytes)?)))
    }

    fn restart(&self, setup: Setup) -> Result<Box<dyn Run>, StartError> {
        let mut content = Arc::clone(&self.constants.content);
        let rules = setup.rules();
        if rules < self.setup().rules() {
            setup.validate(&G::ABOUT)?;
            content = Arc::new(state::as_stored(&*content, rules)?);
        }
        Ok(Box::new(Self::begin(content, setup)?))
    }

    fn tree(&self) -> Tree {
        self.tree_within(Room::unlimited())
    }

    fn tree_of(&self, bytes: &[u8]) -> Result<Tree, DecodeError> {
        self.tree_of_within(bytes, Room::unlimited())
    }

    fn tree_within(&self, room: Room) -> Tree {
        self.now.tree(self.setup(), room)
    }

    fn tree_of_within(&self, bytes: &[u8], room: Room) -> Result<Tree, DecodeError> {
        let moment: Moment<G> = state::decode(bytes, self.setup().rules())?;
        Ok(moment.tree(self.setup(), room))
    }

    fn edit(&mut self, edit: &Edit) -> Result<(), EditError> {
        // Going through bytes, before and after, gives a copy to try it on and then validates it.
        let through_bytes = |moment: &Moment<G>| {
            let copy = self.decode(&state::encode(moment, self.setup().rules()));
            copy.map_err(|error| match error {
                RestoreError::Invalid(Invalid(rule)) => EditError::Invalid(rule),
                other => EditError::Invalid(other.to_string()),
            })
        };
        let mut edited = through_bytes(&self.now)?;
        edited.game.edit(&Tree::split_path(&edit.path), &edit.value)?;
        self.now = through_bytes(&edited)?;
        Ok(())
    }

    fn draw(&self, view: View, picture: &mut Picture) {
        picture.reset(G::ABOUT.size);
        self.now.game.draw(self.content(), &self.view(view), picture);
    }

    fn draw_between(&self, before: &Snapshot, view: View, picture: &mut Picture) {
        let Ok(before) = state::decode::<Moment<G>>(before.bytes(), self.setup().rules()) else {
            return self.draw(view, picture);
        };
        let rules = self.setup().rules();
        let Ok(mut between) = state::decode::<G>(&state::encode(&self.now.game, rules), rules)
        else {
            return self.draw(view, picture);
        };
        between.tween(&before.game, view.fraction);
        picture.reset(G::ABOUT.size);
        between.draw(self.content(), &self.view(view), picture);
    }

    fn soundscape(&self, view: View) -> Soundscape {
        let mut soundscape = Soundscape::default();
        self.now.game.sound(self.content(), &self.view(view), &mut soundscape);
        soundscape
    }

    fn rumble(&self, player: u8) -> Rumble {
        self.now.game.rumble(self.content(), player)
    }

    fn bot(&self, player: u8) -> Option<Box<dyn AnyBot>> {
        G::bot(player).map(|bot| Box::new(bot) as Box<dyn AnyBot>)
    }
}

impl<G: Game> AnyBot for Box<dyn Bot<G>> {
    fn play(&mut self, run: &dyn Run, pending: &[Input]) -> Input {
        (run as &dyn Any)
            .downcast_ref()
            .map_or(Input::IDLE, |run| Bot::play(&mut **self, run, pending))
    }

    fn play_full(&mut self, run: &dyn Run, pending: &[FullInput]) -> FullInput {
        let Some(run) = run.downcast() else { return FullInput::default() };
        let pending: Vec<_> = pending.iter().map(|it| it.input).collect();
        FullInput::new(Bot::play(&mut **self, run, &pending), self.actions(run))
    }

    fn has_given_up(&self) -> bool {
        Bot::has_given_up(&**self)
    }
}
