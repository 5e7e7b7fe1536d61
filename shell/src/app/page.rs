//! What an `App` does for a web page. All of it is for `dacapo-frontend-web`, and may change in any version.

use std::path::{Path, PathBuf};

use dacapo_sim::{AnyGame, Tick};

use super::App;
use crate::input::{Signal, TouchControl};
use crate::look::Theme;
use crate::screen::Screen;
use crate::screens::{Opening, PlayRequest, Title};

#[doc(hidden)]
impl App {
    /// Opens a lowest screen that cannot be left: the title of a `first_game`, or else the launcher.
    pub fn open_in_page(
        &mut self,
        name: &'static str,
        games: &[AnyGame],
        first_game: Option<PlayRequest>,
    ) {
        self.context.is_in_page = true;
        match first_game {
            Some(request) => self.open(Box::new(Title::new(name, games, request, &self.context))),
            None => self.open_launcher(name, games),
        }
    }

    /// Ends whatever is being played or watched, and opens this.
    pub fn open_instead(&mut self, opening: Opening) {
        self.opening = Some(opening);
    }

    /// Returns whether the screen that is showing has a use of its own for these files.
    pub fn offer_files(&mut self, paths: &[PathBuf]) -> bool {
        self.stack.active().is_some_and(|screen| screen.take_files(paths, &mut self.context))
    }

    /// Whether other players depend on this page, so that it must be updated even while it is hidden.
    pub fn is_online(&self) -> bool {
        self.stack.top().is_some_and(Screen::is_online)
    }

    /// What others join the lobby that is showing with.
    pub fn invitation(&self) -> Option<String> {
        self.stack.top()?.invitation()
    }

    /// Says whether the display is as small as a phone's, and whether the player is using their fingers.
    pub fn set_display(&mut self, is_small: bool, is_touched: bool) {
        self.context.is_small = is_small;
        self.context.is_touched = is_touched;
    }

    /// Says where a pointer that has not moved is, now that the canvas has another size.
    pub fn place_pointer(&mut self, x: i32, y: i32) {
        self.context.devices.pointer = Some((x, y));
    }

    /// The colours that the page's own parts should have too.
    pub fn theme(&self) -> Theme {
        self.context.look.theme
    }

    /// Whether the player has asked to pick a file since the last call.
    pub fn take_wish_for_file(&mut self) -> bool {
        std::mem::take(&mut self.context.wants_file)
    }

    /// The replay that is being recorded or watched or is chosen, and the tick that it is watched at.
    pub fn replay(&self) -> Option<(&Path, Tick)> {
        self.stack.top()?.replay()
    }

    /// What a touch screen should show. There is nothing unless a game is being played.
    pub fn touch_controls(&self) -> &[TouchControl] {
        self.stack.top().map_or(&[], Screen::touch_controls)
    }

    /// One of those is now pushed this way, with each axis from -1 to 1. A button takes any way but none.
    pub fn touch(&mut self, control: usize, way: [f32; 2]) {
        let way = way.map(|along| (along.clamp(-1.0, 1.0) * 127.0) as i8);
        self.send(Signal::Touch { control, way });
    }

    pub(super) fn handle_opening(&mut self) {
        if let Some(opening) = self.opening.take_if(|_| self.stack.return_to_lowest()) {
            self.call(|screen, context| screen.open(&opening, context));
        }
    }
}
