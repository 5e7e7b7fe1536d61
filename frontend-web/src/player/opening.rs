//! The files and links that a `Player` opens, and the replays that it hands out.

use std::path::{Path, PathBuf};

use dacapo_shell::Place;
use dacapo_shell::internal::{Opening, link_of};
use dacapo_sim::Tick;
use wasm_bindgen::prelude::*;

use super::Player;
use crate::files::key_of;

#[wasm_bindgen]
impl Player {
    /// Whether the player has asked to pick a file since the last call.
    #[wasm_bindgen(js_name = takeWishForFile)]
    pub fn take_wish_for_file(&mut self) -> bool {
        self.app.take_wish_for_file()
    }

    /// Plays or watches one of some files that have come together. Returns whether there was one to.
    #[wasm_bindgen(js_name = openFiles)]
    pub fn open_files(&mut self, paths: Vec<String>) -> bool {
        let paths: Vec<_> = paths.into_iter().map(PathBuf::from).collect();
        if self.app.offer_files(&paths) {
            return true;
        }
        let chosen = Opening::choose(&paths, &self.games);
        chosen.map(|path| self.app.open_instead(Opening::File(path.into()))).is_some()
    }

    #[wasm_bindgen(js_name = openReplay)]
    pub fn open_replay(&mut self, path: String, tick: u32) {
        self.app.open_instead(Opening::Replay(path.into(), Tick(tick)));
    }

    #[wasm_bindgen(js_name = openLink)]
    pub fn open_link(&mut self, run: String, tick: u32) {
        self.app.open_instead(Opening::Link(run, Tick(tick)));
    }

    #[wasm_bindgen(js_name = joinRoom)]
    pub fn join_room(&mut self, code: String, is_watching: bool) {
        let place = Place::Room { server: self.room_server.clone(), code };
        self.app.open_instead(Opening::Party(place, is_watching));
    }

    /// Whether other players depend on this page.
    #[wasm_bindgen(js_name = isOnline)]
    pub fn is_online(&self) -> bool {
        self.app.is_online()
    }

    /// The code of the room whose lobby is showing.
    #[wasm_bindgen(js_name = roomCode)]
    pub fn room_code(&self) -> Option<String> {
        self.app.invitation()
    }

    /// The path of the replay that is being recorded or watched, or is chosen.
    pub fn replay(&self) -> Option<String> {
        self.app.replay().map(|(path, _)| key_of(path))
    }

    /// The tick that a link to that replay should open at.
    #[wasm_bindgen(js_name = replayTick)]
    pub fn replay_tick(&self) -> u32 {
        self.app.replay().map_or(0, |(_, tick)| tick.0)
    }

    /// A replay's run, as the text that [`open_link`](Self::open_link) takes.
    #[wasm_bindgen(js_name = linkOf)]
    pub fn link_of(&self, path: &str) -> Result<String, JsError> {
        Ok(link_of(Path::new(path), &self.games, &self.platform)?)
    }
}
