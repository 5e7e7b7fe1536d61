//! A game that only keeps count of what its players do, with an action of each kind.

use std::sync::LazyLock;

use dacapo::prelude::*;
use dacapo::sound::{Notation, SampleLoop, Tune};
use dacapo::text::Text;
use dacapo::{Asset, BuiltIn, GameOption, OptionKind};

const AIM: Action = Action::stick("aim").pad(&Pad::RIGHT_STICK);
const FIRE: Action = Action::button("fire").keys(&[Key::RightClick]).pad(&[Pad::RightShoulder]);
const GAS: Action = Action::trigger("gas").pad(&[Pad::RightTrigger]);
const ZOOM: Action = Action::axis("zoom").keys(&[Key::WheelDown, Key::WheelUp]);
pub const LEVEL: GameOption =
    GameOption::new("level", OptionKind::Whole(1, 9), "1", "where it begins");

const ZAP_FILE: BuiltIn =
    BuiltIn::new("zap.wav", include_bytes!("../../examples/slimes/assets/zap.wav"));

static LOW_ORGAN: LazyLock<Tune> = LazyLock::new(|| tune(b"30 19 40 57:16"));
static HIGH_ORGAN: LazyLock<Tune> = LazyLock::new(|| tune(b"30 19 40 64:16"));

fn tune(voices: &[u8]) -> Tune {
    let mut notation = Notation::default();
    Text::decode(voices).rows().for_each(|mut row| notation.add_voice(&mut row).unwrap());
    notation.finish()
}

#[derive(State, Clone, Debug, Default)]
pub struct Twin {
    pub players: [Deeds; 4],
    pub level: Fx,
}

#[derive(State, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Deeds {
    pub place: Vec2,
    pub aim: Vec2,
    pub gas: Fx,
    pub zoom: Fx,
    pub shots: u32,
    pub jumps: u32,
}

fn count(twin: &mut Twin, step: &mut Step<Twin>) {
    for (player, deeds) in (0..).zip(&mut twin.players) {
        deeds.place += step.input(player).direction() * 12;
        deeds.aim = step.action(player, &AIM).direction();
        deeds.gas = step.action(player, &GAS).amount();
        deeds.zoom += step.action(player, &ZOOM).amount();
        deeds.jumps += u32::from(step.pressed(player, Button::A));
        if step.action_pressed(player, &FIRE) {
            deeds.shots += 1;
            step.play(Sample::of(&ZAP_FILE.asset()));
        }
    }
}

impl Game for Twin {
    const ABOUT: About = About::new("twin", 640, 480)
        .players(4)
        .options(&[LEVEL])
        .controls(&[Control::directions("move"), Control { buttons: &[Button::A], action: "jump" }])
        .actions(&[AIM, FIRE, GAS, ZOOM])
        .assets(&[ZAP_FILE]);

    type Content = ();

    fn start(_: &(), setup: &Setup) -> Self {
        Self { level: setup.number(&LEVEL), ..Self::default() }
    }

    fn systems(&self) -> &'static [System<Self>] {
        systems![count]
    }

    fn samples(_: &()) -> Vec<Asset> {
        vec![ZAP_FILE.asset()]
    }

    fn draw(&self, _: &(), _: &View, picture: &mut Picture) {
        picture.disc(self.players[0].place, fx(9), Color::WHITE);
    }

    fn tween(&mut self, before: &Self, fraction: Fx) {
        self.players[0].place.tween(&before.players[0].place, fraction);
    }

    fn sound(&self, _: &(), view: &View, soundscape: &mut Soundscape) {
        // While the second player has a foot on the gas, the music changes and an engine runs.
        let gas = self.players[1].gas;
        let now = view.tick.seconds();
        soundscape.cross_fade(LOW_ORGAN.at(now), HIGH_ORGAN.at(now), gas / 2);
        let engine = SampleLoop::new(0, Sample::of(&ZAP_FILE.asset()));
        let engine = engine.between(Seconds::millis(5), Seconds::millis(20));
        soundscape.loops.extend((gas > Fx::ZERO).then_some(engine));
    }

    fn rumble(&self, _: &(), player: u8) -> Rumble {
        Rumble::new(self.players[usize::from(player)].gas, Fx::ZERO)
    }

    fn outcome(&self) -> Outcome {
        let status = if self.players[0].jumps >= 3 { Status::Won } else { Status::Playing };
        Outcome::new(status, [0])
    }
}
