//! The title screen's choice of a density. The hashes of rules 1 depend on it.

use dacapo_sim::{Button, Game, Step};

use crate::layout::density_at;
use crate::sounds;

/// The density after this step's input, and whether somebody has settled on it.
pub fn choose_density<G: Game>(before: u8, step: &mut Step<G>) -> (u8, bool) {
    let presser = |button| (0..step.setup.players()).find(|&player| step.pressed(player, button));
    let pressed = |button| i32::from(presser(button).is_some());
    let clicked =
        presser(Button::Click).and_then(|it| density_at(step.input(it).pointer.position()));
    let moved = i32::from(before) + pressed(Button::Right) - pressed(Button::Left);
    let is_chosen = clicked.is_some() || pressed(Button::Start) + pressed(Button::A) > 0;
    let density = clicked.unwrap_or(moved.clamp(1, 5) as u8);
    if density != before {
        step.cue(sounds::chime(64 + 2 * i32::from(density)));
    }
    (density, is_chosen)
}
