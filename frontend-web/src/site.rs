//! `Site`: what a program's `main` leaves for the page.

use std::cell::RefCell;

use dacapo_shell::{Look, Platform, PlayRequest};
use dacapo_sim::AnyGame;
use wasm_bindgen::prelude::*;

thread_local! {
    static OFFERED: RefCell<Option<Site>> = const { RefCell::new(None) };
}

/// Gives a platform rooms, on a server.
pub type OpenRooms = fn(Platform, String) -> Platform;

/// The games of a page, and how they are shown.
pub struct Site {
    /// The program's name, under which the browser keeps the player's files.
    pub name: &'static str,
    /// What the page is called.
    pub title: &'static str,
    /// The bytes of an image file.
    pub icon: Option<&'static [u8]>,
    /// All that can be played and watched.
    pub games: Vec<AnyGame>,
    /// The colours, the pause menu and the hints.
    pub look: Look,
    /// With `None`, the page opens the launcher.
    pub first_game: Option<PlayRequest>,
    /// With `None`, rooms are on the server that the page has come from.
    pub room_server: Option<&'static str>,
    /// With `None`, no game here is for several players.
    pub open_rooms: Option<OpenRooms>,
}

impl Site {
    /// Leaves it for the page, which begins once `main` has returned and the player's files are loaded.
    pub fn offer(self) {
        OFFERED.set(Some(self));
    }

    pub(crate) fn take() -> Result<Self, JsError> {
        OFFERED.take().ok_or_else(no_site)
    }
}

#[wasm_bindgen(js_name = programName)]
pub fn program_name() -> Result<String, JsError> {
    OFFERED.with_borrow(|site| site.as_ref().map(|site| site.name.into())).ok_or_else(no_site)
}

fn no_site() -> JsError {
    JsError::new("this program's `main` has not called `dacapo::main` or `Program::main`")
}
