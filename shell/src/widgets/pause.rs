//! The pause menu: the game's keys, and the settings that one wants in mid-play.

use dacapo_media::Key;
use dacapo_sim::picture::TextStyle;
use dacapo_sim::{About, Color, Fx, Picture, Rect, fx, vec2};

use super::theme::{self, DIM, HEIGHT, PALE, PANEL};
use crate::context::Context;

const ROW: i32 = 36;

pub struct Menu<'a> {
    pub title: &'a str,
    /// How many share the keyboard.
    pub local_players: u8,
    pub can_restart: bool,
}

pub enum Choice {
    Resume,
    Restart,
    Quit,
    /// A setting has been changed.
    Stay,
}

/// `None` for a key that means nothing here.
pub fn choose(key: Key, context: &mut Context) -> Option<Choice> {
    match key {
        Key::Escape | Key::Enter => return Some(Choice::Resume),
        Key::Char('r') => return Some(Choice::Restart),
        Key::Char('q') => return Some(Choice::Quit),
        Key::Char('f') => {
            context.settings.reduce_flashing ^= true;
            context.store("reduce_flashing", context.settings.reduce_flashing);
        }
        Key::Char(sign @ ('-' | '+')) => {
            let step = if sign == '+' { 10 } else { -10 };
            context.settings.volume = (context.settings.volume + step).clamp(0, 100);
            context.apply_volume();
            context.store("volume", context.settings.volume);
        }
        _ => return None,
    }
    Some(Choice::Stay)
}

impl Menu<'_> {
    /// Draws it in an [overlay](theme::overlay) of this `width`.
    pub fn draw(&self, game: &About, context: &Context, width: i32, picture: &mut Picture) {
        let settings = &context.settings;
        let choices = if self.local_players == 1 { 2 } else { 1 };
        let keys_of = |control| {
            let all = (0..self.local_players)
                .map(|it| settings.keys.words(control, it, self.local_players, choices));
            all.filter(|words| !words.is_empty()).collect::<Vec<_>>().join(" | ")
        };
        let controls =
            game.controls.iter().map(|control| (keys_of(control), control.action.into()));
        let flashing = if settings.reduce_flashing { "reduced" } else { "full" };
        let menu = [
            ("", String::new()),
            ("Esc", "go on".into()),
            ("R", "start again".into()),
            ("- +", format!("volume: {}%", settings.volume)),
            ("F", format!("flashing: {flashing}")),
            ("Q", "leave".into()),
        ];
        let menu = menu.into_iter().filter(|row| self.can_restart || row.0 != "R");
        let rows: Vec<(String, String)> =
            controls.chain(menu.map(|(keys, action)| (keys.into(), action))).collect();

        let height = 120 + ROW * rows.len() as i32;
        let half = 180 + 20 * i32::from(self.local_players);
        let middle = width / 2;
        let top = (HEIGHT - height) / 2;
        picture.rect(Rect::new(0, 0, width + 1, HEIGHT), Color::BLACK.alpha(110));
        picture.rounded_rect(
            Rect::new(middle - half, top, 2 * half, height),
            fx(16),
            PANEL.alpha(235),
        );
        picture.text(vec2(middle, top + 50), TextStyle::center(40), PALE, self.title);
        for (row, (keys, action)) in (0..).zip(&rows).filter(|(_, row)| !row.0.is_empty()) {
            let y = top + 112 + ROW * row;
            theme::cap(picture, vec2(middle - 14, y), keys, Fx::ONE);
            picture.text(vec2(middle, y), TextStyle::left(21), DIM, action);
        }
    }
}
