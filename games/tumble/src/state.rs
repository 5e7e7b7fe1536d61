//! All that a match remembers from one tick to the next.

use dacapo_physics::Physics;
use dacapo_sim::prelude::*;

use crate::arena::{self, Arena, Loose, Prop};
use crate::content::Arenas;
use crate::fighter::{self, Fighter, HALF_HEIGHT, Pose};
use crate::tuning::{FIGHTERS, FLOOD_TICKS, WINS};

/// A match.
#[derive(State, Clone)]
pub struct Tumble {
    pub(crate) entities: Entities,
    /// The ground, the furniture and the fighters.
    pub physics: Physics,
    /// The players' seats come first, and then the bots'.
    pub fighters: Vec<Fighter>,
    /// The furniture.
    pub props: Store<Prop>,
    pub(crate) loose: Store<Loose>,
    pub(crate) hurled: Store<Hurled>,
    /// From 0.
    pub round: u32,
    /// Which of the content's maps it is played on.
    pub(crate) map: u32,
    pub(crate) wins_needed: u8,
    /// What part of the round this is.
    pub phase: Phase,
    /// How long the round has lasted, and when in it the phase began.
    pub(crate) ticks: u32,
    pub(crate) phase_began: u32,
    /// The height of the water.
    pub water: Fx,
    pub(crate) flood_begins: u32,
    pub(crate) puffs: Vec<Puff>,
}

/// What part of a round it is.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "a winner is a seat")]
#[non_exhaustive]
pub enum Phase {
    /// The fighters wait for the bell.
    Ready,
    /// They fight.
    Fight,
    /// One is left.
    Cheer { winner: u8 },
    /// One has won the match.
    Over { winner: u8 },
}

/// Marks a body that has been thrown or shoved, and can bowl a fighter over.
#[derive(State, Clone, Copy, Debug)]
pub struct Hurled {
    pub by: Entity,
    pub ticks_left: u8,
}

/// A short animation.
#[derive(State, Clone, Copy, Debug)]
pub struct Puff {
    pub kind: PuffKind,
    pub position: Vec2,
    pub age_ticks: u8,
}

#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub enum PuffKind {
    Dust,
    Spark,
    Splash,
}

impl Tumble {
    pub(crate) fn new(arenas: &Arenas, setup: &Setup) -> Self {
        let seats = setup.number(&FIGHTERS).round().max(setup.players().into());
        Self::round(arenas, setup, 0, &vec![0; seats as usize])
    }

    /// The start of a round, given how many each seat has won so far.
    pub(crate) fn round(arenas: &Arenas, setup: &Setup, round: u32, wins: &[u8]) -> Self {
        let place = (setup.seed() as u32).wrapping_add(round);
        let map = arenas.map(place);
        let mut arena = Arena::new(map).expect("the content has been validated");
        let starts: Vec<Vec2> = arena::starts(map).collect();
        let mut fighters = Vec::new();
        for (seat, &wins) in wins.iter().enumerate() {
            // Two fighters begin at opposite ends, and all move round by one each round.
            let feet =
                starts[([0, 3, 1, 2][seat % 4] + round as usize % starts.len()) % starts.len()];
            let body = fighter::walking_body(feet - Vec2::new(Fx::ZERO, HALF_HEIGHT));
            let entity = arena.spawn(body).expect("the content has been validated");
            let is_bot = seat >= usize::from(setup.players());
            fighters.push(Fighter::new(entity, is_bot, wins, feet.x > map.bounds().center().x));
        }
        Self {
            entities: arena.entities,
            physics: arena.physics,
            fighters,
            props: arena.props,
            loose: arena.loose,
            hurled: Store::new(),
            round,
            map: place,
            wins_needed: setup.number(&WINS).round() as u8,
            phase: Phase::Ready,
            ticks: 0,
            phase_began: 0,
            water: arena::water_level(map),
            flood_begins: FLOOD_TICKS,
            puffs: Vec::new(),
        }
    }

    /// The seats of those who are not out.
    pub(crate) fn seats_in_play(&self) -> impl Iterator<Item = usize> + use<> {
        let is_in: [bool; 4] = core::array::from_fn(|seat| {
            self.fighters.get(seat).is_some_and(|fighter| fighter.pose != Pose::Out)
        });
        (0..4).filter(move |&seat| is_in[seat])
    }

    pub(crate) fn seat_of(&self, entity: Entity) -> Option<usize> {
        self.fighters.iter().position(|fighter| fighter.entity == entity)
    }

    /// Where the middle of a fighter is, who must not be out.
    pub fn position(&self, seat: usize) -> Vec2 {
        self.physics[self.fighters[seat].entity].position()
    }

    pub(crate) fn phase_ticks(&self) -> u32 {
        self.ticks.saturating_sub(self.phase_began)
    }

    pub(crate) fn is_flooding(&self) -> bool {
        self.phase == Phase::Fight && self.ticks >= self.flood_begins
    }

    pub(crate) fn puff(&mut self, kind: PuffKind, position: Vec2) {
        self.puffs.push(Puff { kind, position, age_ticks: 0 });
    }

    /// What the systems rely on.
    pub(crate) fn check(&self) -> Result<(), Invalid> {
        let has_body = |entity| self.physics.get(entity).is_some();
        Invalid::unless((2..=4).contains(&self.fighters.len()), "there are 2 to 4 fighters")?;
        for (seat, fighter) in self.fighters.iter().enumerate() {
            let is_own = self.seat_of(fighter.entity) == Some(seat)
                && self.props.get(fighter.entity).is_none();
            Invalid::unless(is_own, "each fighter has its own entity")?;
            Invalid::unless(
                has_body(fighter.entity) == (fighter.pose != Pose::Out),
                "only those who are out have no body",
            )?;
            Invalid::unless(fighter.load.is_none_or(has_body), "what is carried has a body")?;
        }
        let mut furniture =
            self.props.iter().map(|it| it.0).chain(self.loose.iter().map(|it| it.0));
        Invalid::unless(furniture.all(has_body), "each prop has a body")?;
        match self.phase {
            Phase::Cheer { winner } | Phase::Over { winner } => {
                Invalid::unless(usize::from(winner) < self.fighters.len(), "the winner has a seat")
            }
            Phase::Ready | Phase::Fight => Ok(()),
        }
    }
}
