//! Two marbles roll to the right. The option `fault` plants one, and `BOUNCE` tells two builds apart.

use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use dacapo::*;

const FAULTS: [&str; 7] = ["none", "hidden", "combo", "killed", "drawing", "option", "sprite"];
const FAULT: GameOption =
    GameOption::new("fault", OptionKind::Choice(&FAULTS), "none", "what is wrong");
const UNLISTED: GameOption = GameOption::new("spin", OptionKind::Whole(0, 1), "0", "forgotten");
const COMBO: [Button; 3] = [Button::R, Button::Y, Button::A];
const WALL: Fx = fx(500);

static BUMPS: AtomicU32 = AtomicU32::new(0);

/// The game. A marble leaves the wall with `BOUNCE` percent of its speed.
#[derive(State)]
pub struct Marbles<const BOUNCE: i32> {
    entities: Entities,
    marbles: Store<Marble>,
    /// How much of the combo the latest presses were.
    combo: u8,
    is_undrawable: bool,
    has_unlisted_sprite: bool,
}

#[derive(State)]
struct Marble {
    body: Body,
    bumps: u32,
}

fn has(fault: &str, setup: &Setup) -> bool {
    setup.text(&FAULT) == fault
}

fn roll<const B: i32>(game: &mut Marbles<B>, _: &mut Step<Marbles<B>>) {
    game.marbles.values_mut().for_each(|marble| marble.body.advance());
}

fn bounce<const B: i32>(game: &mut Marbles<B>, step: &mut Step<Marbles<B>>) {
    for Marble { body, bumps } in game.marbles.values_mut() {
        if body.position.x >= WALL && body.velocity.x > Fx::ZERO {
            body.velocity.x = -body.velocity.x * B / 100;
            let is_hidden = has("hidden", step.setup);
            *bumps = 1 + if is_hidden { BUMPS.fetch_add(1, Ordering::Relaxed) } else { *bumps };
        }
    }
}

fn listen<const B: i32>(game: &mut Marbles<B>, step: &mut Step<Marbles<B>>) {
    let pressed: Vec<_> = Button::ALL[4..10].iter().filter(|&&it| step.pressed(0, it)).collect();
    game.combo = match pressed[..] {
        [] => game.combo,
        [&only] if COMBO.get(usize::from(game.combo)) == Some(&only) => game.combo + 1,
        _ => 0,
    };
    assert!(!(has("combo", step.setup) && game.combo == 3), "the combo has no move yet");
}

/// Plays at the pace of a window, and is killed one tick before a chunk would close.
fn die<const B: i32>(_: &mut Marbles<B>, step: &mut Step<Marbles<B>>) {
    if has("killed", step.setup) {
        std::thread::sleep(Duration::from_secs(1) / TICKS_PER_SECOND);
        if step.tick == Tick(119) {
            let command = format!("kill -9 {}", std::process::id());
            let _ = std::process::Command::new("sh").args(["-c", &command]).status();
        }
    }
}

impl<const BOUNCE: i32> Game for Marbles<BOUNCE> {
    const ABOUT: About = About::new("marbles", 600, 200).players(2).options(&[FAULT]);
    type Content = ();

    fn start(_: &(), setup: &Setup) -> Self {
        if has("option", setup) {
            setup.number(&UNLISTED);
        }
        let mut entities = Entities::new();
        let mut marbles = Store::new();
        for (speed, y) in [(15, 50), (60, 150)] {
            let body = Body { position: vec2(0, y), velocity: vec2(speed, 0) };
            let entity = entities.spawn().expect("there is room for two");
            marbles.insert(&entities, entity, Marble { body, bumps: 0 });
        }
        let (is_undrawable, has_unlisted_sprite) = (has("drawing", setup), has("sprite", setup));
        Self { entities, marbles, combo: 0, is_undrawable, has_unlisted_sprite }
    }

    fn systems(&self) -> &'static [System<Self>] {
        systems![roll, bounce, listen, die]
    }

    fn draw(&self, _: &(), _: &View, picture: &mut Picture) {
        assert!(!self.is_undrawable, "there is no paint");
        if self.has_unlisted_sprite {
            let sprite = picture::Sprite::whole(&BuiltIn::new("marble.png", b"?"), 8, 8);
            picture.sprite(&sprite, vec2(9, 9), vec2(4, 4), Angle::ZERO);
        }
        for (entity, marble) in self.marbles.iter() {
            picture.disc(marble.body.position, fx(10), Color::WHITE).tag(entity);
        }
    }

    fn outcome(&self) -> Outcome {
        Outcome::default()
    }
}
