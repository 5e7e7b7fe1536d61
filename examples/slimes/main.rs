//! A twin-stick game for one or two wizards: named actions, rumble, samples, a cross-fade, pixel art
//! from an Aseprite file, a bitmap font, and a pause menu of its own.
//!
//!     cargo run --example slimes

mod art;
mod draw;
mod rules;
mod sounds;

use std::process::ExitCode;

use dacapo::picture::{Sprite, Typeface};
use dacapo::prelude::*;
use dacapo::shell::{Look, Theme};
use dacapo::{Asset, BuiltIn, Program};
use rules::{AIM, BLAST, Slimes};

const ASSETS: &[BuiltIn] =
    &[art::ART_FILE, art::FONT_FILE, sounds::ZAP_FILE, sounds::SPLAT_FILE, sounds::BOOM_FILE];

impl Game for Slimes {
    const ABOUT: About = About::new("slimes", 320, 176)
        .summary("Keep the slimes off for as long as you can.")
        .players(2)
        .controls(&[
            Control::directions("move"),
            Control { buttons: &[Button::Click], action: "shoot there" },
        ])
        .actions(&[AIM, BLAST])
        .assets(ASSETS);

    type Content = ();

    fn start(_: &(), setup: &Setup) -> Self {
        Self::new(setup)
    }

    fn systems(&self) -> &'static [System<Self>] {
        systems![rules::walk, rules::cast, rules::breed, rules::chase, rules::strike]
    }

    fn outcome(&self) -> Outcome {
        let status = if self.hearts == 0 { Status::Lost } else { Status::Playing };
        Outcome::new(status, self.wizards.iter().map(|wizard| wizard.score))
    }

    fn sprites(_: &()) -> Vec<Sprite> {
        [art::ART.sprites(), art::PANEL.sprites()].concat()
    }

    fn typefaces(_: &()) -> Vec<Typeface> {
        vec![art::FONT.clone()]
    }

    fn samples(_: &()) -> Vec<Asset> {
        vec![sounds::ZAP.clone(), sounds::SPLAT.clone(), sounds::BOOM.clone()]
    }

    fn draw(&self, _: &(), view: &View, picture: &mut Picture) {
        draw::game(self, view, picture);
    }

    fn tween(&mut self, before: &Self, fraction: Fx) {
        self.slimes.tween(&before.slimes, fraction);
        self.sparks.tween(&before.sparks, fraction);
        for (wizard, before) in self.wizards.iter_mut().zip(&before.wizards) {
            wizard.body.tween(&before.body, fraction);
        }
    }

    fn sound(&self, _: &(), view: &View, soundscape: &mut Soundscape) {
        sounds::music(self, view, soundscape);
    }

    fn rumble(&self, _: &(), player: u8) -> Rumble {
        let wizard = &self.wizards[usize::from(player)];
        Rumble::new(wizard.blast_strength(), Fx::ZERO)
    }
}

fn main() -> ExitCode {
    let theme = Theme::new(draw::DARK, draw::PALE, draw::GREEN);
    Program::of::<Slimes>().look(Look::new().theme(theme).menu(draw::menu)).main()
}

#[test]
fn the_game_is_deterministic() {
    dacapo::replay::assert_deterministic::<Slimes>(5000);
}
