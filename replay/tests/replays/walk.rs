//! A walker who leaves crumbs. The option `fault` plants one.

use std::cell::Cell;

use dacapo_sim::*;

const FAULTS: [&str; 5] = ["none", "hidden", "panic", "invariant", "hang"];
const FAULT: GameOption = GameOption::new("fault", OptionKind::Choice(&FAULTS), "none", "");
const PACE: GameOption = GameOption::new("pace", OptionKind::Whole(1, 9), "1", "");
const GOAL: GameOption = GameOption::new("goal", OptionKind::Whole(0, 1_000_000), "0", "");

thread_local! {
    static HIDDEN: Cell<u32> = const { Cell::new(0) };
    /// How many steps this thread has taken.
    pub static STEPS: Cell<u64> = const { Cell::new(0) };
}

#[derive(State)]
pub struct Walk {
    score: u64,
    position: Vec2,
    entities: Entities,
    crumbs: Store<Crumb>,
    rng: Rng,
    is_won: bool,
}

#[derive(State)]
struct Crumb {
    age: u32,
}

/// How long a crumb lasts.
#[derive(State)]
pub struct Level(u32);

impl Default for Level {
    fn default() -> Self {
        Self(25)
    }
}

fn steer(walk: &mut Walk, step: &mut Step<Walk>) {
    STEPS.set(STEPS.get() + 1);
    for player in 0..step.setup.players() {
        walk.position += step.input(player).direction() * step.setup.number(&PACE);
        walk.score += u64::from(step.pressed(player, Button::A));
    }
    walk.is_won = step.setup.number(&GOAL).floor() as u32 == step.tick.0 + 1;
}

fn crumble(walk: &mut Walk, step: &mut Step<Walk>) {
    if walk.rng.below(5) == 0 || step.tick == Tick::ZERO {
        let entity = walk.entities.spawn().unwrap();
        walk.crumbs.insert(&walk.entities, entity, Crumb { age: 0 });
    }
    for (entity, crumb) in walk.crumbs.iter_mut() {
        crumb.age += 1;
        if crumb.age > step.content.0 {
            step.despawn(entity);
        }
    }
}

fn misbehave(walk: &mut Walk, step: &mut Step<Walk>) {
    if !step.input(0).holds(Button::X) {
        return;
    }
    match FAULTS[step.setup.choice(&FAULT)] {
        "hidden" => {
            HIDDEN.set(HIDDEN.get() + 1);
            walk.crumbs.values_mut().take(1).for_each(|crumb| crumb.age = HIDDEN.get() % 7);
        }
        "panic" => panic!("x is \x1b[1mforbidden"),
        "invariant" => walk.score = u64::MAX,
        "hang" => std::thread::sleep(std::time::Duration::from_secs(3600)),
        _ => {}
    }
}

impl Game for Walk {
    const ABOUT: About = About::new("walk", 100, 100).players(2).options(&[FAULT, GOAL, PACE]);
    type Content = Level;

    fn start(_: &Level, setup: &Setup) -> Self {
        Self {
            score: 0,
            position: Vec2::ZERO,
            entities: Entities::new(),
            crumbs: Store::default(),
            rng: Rng::new(setup.seed()),
            is_won: false,
        }
    }

    fn systems(&self) -> &'static [System<Self>] {
        systems![steer, crumble, misbehave]
    }

    fn draw(&self, _: &Level, _: &View, picture: &mut Picture) {
        picture.disc(self.position, fx(3), Color::WHITE);
    }

    fn outcome(&self) -> Outcome {
        Outcome::new(if self.is_won { Status::Won } else { Status::Playing }, [self.score])
    }

    fn validate(level: &Level, _: &Setup) -> Result<(), Invalid> {
        Invalid::unless(level.0 <= 100, "a crumb lasts at most 100 ticks")
    }

    fn invariants(&self, _: &Level) -> Result<(), Invalid> {
        Invalid::unless(self.score < 1 << 40, "the score is modest")
    }

    fn is_live(&self) -> bool {
        !self.crumbs.is_empty()
    }
}
