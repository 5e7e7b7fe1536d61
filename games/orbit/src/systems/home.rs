//! The home screen: a level is chosen with the pointer, or with the arrows and Enter.

use dacapo_sim::*;

use super::flow::{begin, sound};
use crate::state::{Orbit2, Scene};
use crate::things::Thing;

pub fn choose(game: &mut Orbit2, step: &mut Step<Orbit2>) {
    let Scene::Home { chosen, pointer } = game.scenes.top_mut() else { return };
    let input = step.input(0);
    let buttons = &step.content.menu.buttons;
    let before = usize::from(*chosen);
    let pressed = |button| step.pressed(0, button);
    let under_pointer =
        |it: &Thing| input.pointer.position().is_within(it.radius + fx(20), it.position);
    let pointed = buttons.iter().position(under_pointer);
    let has_moved = std::mem::replace(pointer, input.pointer) != input.pointer;
    let down = i32::from(pressed(Button::Down)) - i32::from(pressed(Button::Up));
    let stepped = beyond(buttons, before, down).unwrap_or(
        (before + usize::from(pressed(Button::Right))).saturating_sub(pressed(Button::Left).into()),
    );
    let wanted = pointed.filter(|_| has_moved || pressed(Button::Click)).unwrap_or(stepped);
    let level = wanted.min(step.content.courses.len() - 1) as u8;
    *chosen = level;

    if (pressed(Button::Click) && pointed.is_some()) || pressed(Button::Start) || pressed(Button::A)
    {
        let tour = begin(game, level, step.content);
        game.scenes.push(tour);
        sound("portal", step);
    } else if usize::from(level) != before {
        sound("choose", step);
    }
}

/// The nearest button that is clear of this one, below it if `down` is 1 or above it if that is -1.
fn beyond(buttons: &[Thing], from: usize, down: i32) -> Option<usize> {
    let from = buttons.get(from)?;
    let clear = buttons
        .iter()
        .enumerate()
        .filter(|(_, it)| (it.position.y - from.position.y) * down > from.radius * 2);
    clear.min_by_key(|(_, it)| it.position.distance(from.position)).map(|it| it.0)
}
