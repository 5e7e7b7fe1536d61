//! `Ship`: how a player flies, falls, is revived and scores. Both versions of the rules have these,
//! so what they do must not change.

use dacapo_sim::input::Rumble;
use dacapo_sim::{
    Body, Button, Events, Fx, Game, Input, Invalid, PLAYERS_MAX, Seconds, State, Status, Step,
    Store, Vec2, vec2,
};

use crate::chart::tuning::Tuning;
use crate::clock::{Clock, afterglow};
use crate::limits::ARENA_RADIUS;

/// Before anything.
pub const NEVER: Seconds = Seconds::whole(-10_000);

#[derive(State, Clone, Debug)]
pub struct Ship {
    pub player: u8,
    pub lives: u8,
    pub score: u64,
    pub grazes: u32,
    pub hits: u32,
    /// How many partners it has revived.
    pub revives: u32,
    /// While it has no lives, how far a partner has got with reviving it, from 0 to 1.
    pub revival: Fx,
    /// How long it has lain fallen in all, which earns nothing.
    pub fallen: Seconds,
    /// The way that it last moved, which a dash follows.
    pub heading: Vec2,
    pub is_focused: bool,
    pub dashed_at: Seconds,
    pub hit_at: Seconds,
}

/// Something for the sparks and sounds to show.
#[derive(State, Clone, Copy, Debug)]
pub enum News {
    Dash(Vec2),
    Graze(Vec2),
    Hit(Vec2),
    Push(Vec2),
    Revive(Vec2),
}

impl Ship {
    pub fn new(player: u8, tuning: &Tuning) -> Self {
        Self {
            player,
            lives: tuning.lives,
            score: 0,
            grazes: 0,
            hits: 0,
            revives: 0,
            revival: Fx::ZERO,
            fallen: Seconds::ZERO,
            heading: vec2(0, -1),
            is_focused: false,
            dashed_at: NEVER,
            hit_at: NEVER,
        }
    }

    /// How far right of the middle it starts, among so many `players`.
    pub fn starting_x(&self, players: u8) -> i32 {
        60 * i32::from(self.player) - 30 * (i32::from(players) - 1)
    }

    pub fn is_safe(&self, now: Seconds, tuning: &Tuning) -> bool {
        now - self.dashed_at < tuning.dash_safety || self.is_recovering(now, tuning)
    }

    pub fn is_recovering(&self, now: Seconds, tuning: &Tuning) -> bool {
        now - self.hit_at < tuning.hit_safety
    }

    pub fn can_dash(&self, now: Seconds, tuning: &Tuning) -> bool {
        now - self.dashed_at >= tuning.dash_cooldown
    }

    pub fn take_hit(&mut self, now: Seconds) {
        self.lives = self.lives.saturating_sub(1);
        self.hit_at = now;
        self.hits = self.hits.saturating_add(1);
    }

    /// Takes an input, and gives the velocity that it then has of its own.
    pub fn obey(&mut self, input: Input, wants_dash: bool, now: Seconds, tuning: &Tuning) -> Vec2 {
        let direction = input.direction();
        if direction != Vec2::ZERO && now - self.dashed_at >= tuning.dash {
            self.heading = direction.normalized();
        }
        if wants_dash && self.can_dash(now, tuning) {
            self.dashed_at = now;
        }
        self.is_focused = input.holds(Button::B);
        if now - self.dashed_at < tuning.dash {
            self.heading * tuning.dash_speed
        } else {
            direction * if self.is_focused { tuning.focus_speed } else { tuning.speed }
        }
    }

    /// Its points, once the song has been `played` for so many seconds.
    pub fn points(&self, played: Fx, status: Status, tuning: &Tuning) -> u64 {
        let seconds = (played - self.fallen.0).floor().max(0) as u32;
        let lives = if status == Status::Won { self.lives.into() } else { 0 };
        let earned = [
            (self.grazes, tuning.graze_score),
            (seconds, tuning.second_score),
            (self.revives, tuning.revive_score),
            (lives, tuning.life_score),
        ];
        let points = earned.map(|(count, each)| u64::from(count) * u64::from(each));
        points.into_iter().fold(0, u64::saturating_add)
    }

    pub fn rumble(&self, clock: &Clock) -> Rumble {
        let fading = |moment, millis| afterglow(clock.since(moment), millis);
        Rumble::new(fading(self.hit_at, 400), fading(self.dashed_at, 120) / 2)
    }
}

/// The nearest place at which the rim lets a ship be.
pub fn within_rim(position: Vec2, tuning: &Tuning) -> Vec2 {
    position.limited(ARENA_RADIUS - tuning.ship_radius - Fx::lit("0.001"))
}

/// The ships of a run, and what they need in order to move.
pub struct Fleet<'a> {
    pub ships: &'a mut Store<Ship>,
    pub bodies: &'a mut Store<Body>,
    pub news: &'a mut Events<News>,
    pub clock: &'a Clock,
}

impl Fleet<'_> {
    /// Each ship moves, dashes and focuses, within the rim.
    pub fn steer<G: Game>(self, step: &Step<G>, tuning: &Tuning) {
        let Self { ships, bodies, news, clock } = self;
        ships.join_both_mut(bodies, |_, ship, body| {
            if ship.lives == 0 {
                body.velocity = Vec2::ZERO;
                return;
            }
            let wants_dash = step.pressed(ship.player, Button::A);
            if wants_dash && ship.can_dash(clock.now, tuning) {
                news.send(News::Dash(body.position));
            }
            let own = ship.obey(step.input(ship.player), wants_dash, clock.now, tuning);
            // The body's velocity is what pushes and pulls have left.
            body.position =
                within_rim(body.position + (own + body.velocity) * clock.step(), tuning);
            body.velocity *= (Fx::ONE - tuning.drag * clock.step()).clamp(Fx::ZERO, Fx::ONE);
        });
    }

    /// A fallen ship comes back with one life, if a partner stays beside it.
    pub fn revive(self, tuning: &Tuning) {
        let Self { ships, bodies, news, clock } = self;
        let passed = clock.step();
        for (entity, body) in bodies.iter() {
            let near = ships.join(bodies).find(|(_, ship, other)| {
                ship.lives > 0 && other.position.is_within(tuning.revive_radius, body.position)
            });
            let helper = near.map(|(helper, ..)| helper);
            let Some(ship) = ships.get_mut(entity).filter(|ship| ship.lives == 0) else {
                continue;
            };
            // It wears off slowly, so that the helper can dodge.
            let gain = if helper.is_some() { passed } else { -passed / 3 };
            ship.revival = (ship.revival + gain / tuning.revive.0).max(Fx::ZERO);
            ship.fallen = ship.fallen + Seconds(passed);
            if let Some(helper) = helper.filter(|_| ship.revival >= Fx::ONE) {
                ship.lives = 1;
                ship.revival = Fx::ZERO;
                ship.hit_at = clock.now;
                ships[helper].revives = ships[helper].revives.saturating_add(1);
                news.send(News::Revive(body.position));
            }
        }
    }
}

pub fn of_player<'a>(
    ships: &'a Store<Ship>,
    bodies: &'a Store<Body>,
    player: u8,
) -> Option<(&'a Ship, &'a Body)> {
    let own = ships.join(bodies).find(|(_, ship, _)| ship.player == player);
    own.map(|(_, ship, body)| (ship, body))
}

/// Where the ships are that have a life left.
pub fn flying<'a>(ships: &'a Store<Ship>, bodies: &'a Store<Body>) -> impl Iterator<Item = Vec2> {
    ships.join(bodies).filter(|(_, ship, _)| ship.lives > 0).map(|(_, _, body)| body.position)
}

/// What must hold of the ships in any state.
pub fn check(ships: &Store<Ship>, bodies: &Store<Body>, tuning: &Tuning) -> Result<(), Invalid> {
    let is_in_arena = |(entity, ship): (_, &Ship)| {
        let is_inside = |body: &Body| body.position.is_within(ARENA_RADIUS, Vec2::ZERO);
        ship.player < PLAYERS_MAX && bodies.get(entity).is_some_and(is_inside)
    };
    let has_its_lives = |ship: &Ship| ship.lives <= tuning.lives;
    Invalid::unless(ships.values().iter().all(has_its_lives), "no ship gains lives")?;
    Invalid::unless(ships.len() <= 4, "there are at most four ships")?;
    Invalid::unless(ships.iter().all(is_in_arena), "every ship is in the arena")
}
