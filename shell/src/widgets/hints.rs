//! What to press in a game, on the devices that its players are using.

use dacapo_sim::{About, Button, Fx};

use super::area::Area;
use super::prompt::Prompt;
use super::ui::Ui;
use crate::input::{Layout, Seat, Seats, Table, Target};
use crate::look::Hint;

/// The hints of one seat, each with its first choice of keys only.
pub fn in_brief(layout: &Layout, seat: Seat) -> Vec<Hint> {
    with_choices(1, layout, &Seats(vec![seat]), Fx::ONE)
}

/// A player who is alone at the keyboard is shown two choices of keys for each thing.
pub fn of_game(layout: &Layout, seats: &Seats, strength: Fx) -> Vec<Hint> {
    let has_all_keys = matches!(seats.0[..], [only] if only.table() != Table::Pad);
    with_choices(if has_all_keys { 2 } else { 1 }, layout, seats, strength)
}

/// What touching the picture does. The controls on the screen say for themselves what they do.
pub fn of_touching(game: &About, strength: Fx) -> Vec<Hint> {
    let by_pointer = game.controls.iter().filter(|control| control.buttons == [Button::Click]);
    let hint = |action| Hint { player: None, keys: String::new(), action, strength };
    by_pointer.map(|control| hint(format!("Touch the picture: {}", control.action))).collect()
}

fn with_choices(choices: usize, layout: &Layout, seats: &Seats, strength: Fx) -> Vec<Hint> {
    let game = &layout.game;
    let controls = game.controls.iter().map(|control| {
        (
            control.buttons.iter().copied().map(Target::Button).collect::<Vec<_>>(),
            control.action.into(),
        )
    });
    let actions = game.actions.iter().enumerate().map(|(place, action)| {
        (Target::ways_of(place, action).collect(), action.name.replace('_', " "))
    });
    let all: Vec<(_, String)> = controls.chain(actions).collect();

    let is_alone = seats.0.len() == 1;
    let mut hints = Vec::new();
    for (player, seat) in (0..).zip(&seats.0) {
        hints.extend(all.iter().map(|(targets, action)| Hint {
            player: (!is_alone).then_some(player),
            keys: layout.label(seat.table(), targets, choices),
            action: action.clone(),
            strength,
        }));
    }
    hints.retain(|hint| !hint.keys.is_empty());
    hints
}

/// Stacks them up from the foot of an area, and cuts off what they take. One player's have as many rows
/// as they need, with `more` at their end. Of several players, each has one row.
pub fn draw(area: &mut Area, hints: &[Hint], more: Vec<Prompt>, strength: Fx, ui: &mut Ui) {
    let prompt = |hint: &Hint| Prompt::new(&hint.keys, &hint.action);
    let mut groups: Vec<Vec<Prompt>> = Vec::new();
    for own in hints.chunk_by(|a, b| a.player == b.player) {
        let name = own[0].player.map(|player| Prompt::new("", format!("P{}", player + 1)));
        groups.push(name.into_iter().chain(own.iter().map(prompt)).collect());
    }
    let rows_each = if groups.len() > 1 { 1 } else { 4 };
    match &mut groups[..] {
        [only] => only.extend(more),
        _ => groups.push(more),
    }
    let rows =
        groups.iter().flat_map(|it| ui.prompt_rows(area.width, it).into_iter().take(rows_each));
    for row in rows.collect::<Vec<_>>().into_iter().rev() {
        ui.prompt_row(area.cut_bottom(Prompt::HEIGHT), row, strength);
    }
}
