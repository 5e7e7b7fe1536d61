//! The state, and the systems that change it.

use dacapo::prelude::*;

use crate::sounds::{self, BOOM, SPLAT, ZAP};

pub const AIM: Action = Action::stick("aim").pad(&Pad::RIGHT_STICK).keys(&[
    Key::Char('i'),
    Key::Char('j'),
    Key::Char('k'),
    Key::Char('l'),
]);
pub const BLAST: Action =
    Action::button("blast").pad(&[Pad::RightTrigger]).keys(&[Key::Space, Key::RightClick]);

/// Where a wizard can stand.
const FLOOR: Rect = Rect::new(8, 24, 304, 144);
pub const BLAST_REACH: Fx = fx(56);
pub const BLAST_RELOAD_TICKS: u32 = 480;
const BLAST_TICKS: u32 = 18;
const SPARK_RELOAD_TICKS: u32 = 11;
const SPLAT_TICKS: u32 = 30;

#[derive(State)]
pub struct Slimes {
    pub wizards: Vec<Wizard>,
    pub slimes: Store<Body>,
    pub sparks: Store<Body>,
    /// Where slimes have burst lately, and when.
    pub splats: Vec<(Vec2, Tick)>,
    /// The wizards share them.
    pub hearts: u8,
    /// From 0 to 1. It follows the number of slimes, but slowly.
    pub danger: Fx,
    casters: Store<u8>,
    entities: Entities,
    ticks_to_slime: u32,
    rng: Rng,
}

#[derive(State)]
pub struct Wizard {
    pub body: Body,
    pub faces_left: bool,
    pub score: u64,
    pub ticks_since_blast: u32,
    ticks_since_spark: u32,
}

impl Slimes {
    pub fn new(setup: &Setup) -> Self {
        let wizard = |player: u8| Wizard {
            body: Body::at(FLOOR.center() + vec2(32 * i32::from(player), 0)),
            faces_left: false,
            score: 0,
            ticks_since_blast: BLAST_RELOAD_TICKS,
            ticks_since_spark: 0,
        };
        Self {
            wizards: (0..setup.players()).map(wizard).collect(),
            slimes: Store::new(),
            sparks: Store::new(),
            splats: Vec::new(),
            hearts: 3,
            danger: Fx::ZERO,
            casters: Store::new(),
            entities: Entities::new(),
            ticks_to_slime: 60,
            rng: Rng::new(setup.seed()),
        }
    }
}

impl Wizard {
    /// From 1, as a blast goes off, down to 0.
    pub fn blast_strength(&self) -> Fx {
        Fx::ratio(BLAST_TICKS.saturating_sub(self.ticks_since_blast).into(), BLAST_TICKS.into())
    }

    fn blast(&mut self, step: &mut Step<Slimes>) {
        self.ticks_since_blast = 0;
        step.play(sounds::at(self.body.position, &BOOM));
    }
}

pub fn walk(game: &mut Slimes, step: &mut Step<Slimes>) {
    for (player, wizard) in (0..).zip(&mut game.wizards) {
        wizard.body.velocity = step.input(player).direction() * 75;
        wizard.body.advance();
        wizard.body.position = FLOOR.nearest(wizard.body.position);
        if wizard.body.velocity.x != Fx::ZERO {
            wizard.faces_left = wizard.body.velocity.x < Fx::ZERO;
        }
    }
}

pub fn cast(game: &mut Slimes, step: &mut Step<Slimes>) {
    for (player, wizard) in (0..).zip(&mut game.wizards) {
        wizard.ticks_since_spark += 1;
        wizard.ticks_since_blast += 1;
        if step.action_pressed(player, &BLAST) && wizard.ticks_since_blast >= BLAST_RELOAD_TICKS {
            wizard.blast(step);
        }

        let position = wizard.body.position;
        let mut aim = step.action(player, &AIM).direction();
        if step.input(player).holds(Button::Click) {
            aim = step.input(player).pointer.position() - position;
        }
        if aim != Vec2::ZERO
            && wizard.ticks_since_spark >= SPARK_RELOAD_TICKS
            && let Ok(spark) = game.entities.spawn()
        {
            wizard.ticks_since_spark = 0;
            game.sparks.insert(
                &game.entities,
                spark,
                Body { position, velocity: aim.with_length(fx(220)) },
            );
            game.casters.insert(&game.entities, spark, player);
            let pitch = game.rng.between(fx(-2), fx(2));
            step.play(Sample::of(&ZAP).volume(Fx::HALF).pitch(pitch));
        }
    }
}

/// Slimes come in from beyond the edges, ever more often.
pub fn breed(game: &mut Slimes, step: &mut Step<Slimes>) {
    game.ticks_to_slime -= 1;
    if game.ticks_to_slime == 0 {
        game.ticks_to_slime = 6 + 100_000 / (step.tick.0 + 1500) / u32::from(step.setup.players());
        let far_away = FLOOR.center() + game.rng.angle().direction() * 400;
        if let Ok(slime) = game.entities.spawn() {
            game.slimes.insert(
                &game.entities,
                slime,
                Body::at(FLOOR.grown(fx(20)).nearest(far_away)),
            );
        }
    }
    let crowd = Fx::ratio(game.slimes.len().into(), 1).progress(fx(4), fx(10));
    game.danger = game.danger.lerp(crowd, Fx::lit("0.01"));
}

pub fn chase(game: &mut Slimes, step: &mut Step<Slimes>) {
    let speed = (fx(24) + step.tick.seconds().0 / 4).min(fx(60));
    for slime in game.slimes.values_mut() {
        let gaps = game.wizards.iter().map(|wizard| wizard.body.position - slime.position);
        slime.velocity = gaps.min_by_key(|gap| gap.length()).unwrap_or_default().with_length(speed);
        slime.advance();
    }
    for (spark, body) in game.sparks.iter_mut() {
        body.advance();
        if !FLOOR.grown(fx(8)).contains(body.position) {
            step.despawn(spark);
        }
    }
}

pub fn strike(game: &mut Slimes, step: &mut Step<Slimes>) {
    game.splats.retain(|&(_, tick)| step.tick.0 - tick.0 < SPLAT_TICKS);
    for (slime, &Body { position, .. }) in game.slimes.iter() {
        let is_near = |reach, body: &Body| body.position.is_within(reach, position);
        let spark = game.sparks.iter().find(|(_, spark)| is_near(fx(8), spark)).map(|it| it.0);
        let is_blasted =
            |it: &Wizard| it.blast_strength() > Fx::ZERO && is_near(BLAST_REACH, &it.body);
        let caster = spark.and_then(|spark| game.casters.get(spark)).map(|&it| usize::from(it));

        if let Some(player) = caster.or(game.wizards.iter().position(is_blasted)) {
            game.wizards[player].score += 10;
            game.splats.push((position, step.tick));
            step.play(sounds::at(position, &SPLAT));
            spark.into_iter().chain([slime]).for_each(|entity| step.despawn(entity));
        } else if let Some(wizard) = game.wizards.iter_mut().find(|it| is_near(fx(9), &it.body)) {
            // A bite costs a heart, and sets off a blast that makes some room.
            game.hearts = game.hearts.saturating_sub(1);
            wizard.blast(step);
        }
    }
}
