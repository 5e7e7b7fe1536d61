//! Picks one of the user's own songs or levels from a folder.

use std::path::{Path, PathBuf};

use dacapo_media::Key;
use dacapo_sim::picture::TextStyle;
use dacapo_sim::{Fx, Picture, vec2};

use super::entry::Start;
use super::list::{LAUNCHER_SIZE, List, Row};
use crate::context::Context;
use crate::error::Result;
use crate::platform::Platform;
use crate::screen::{Next, Screen, ScreenKind, Signal};
use crate::widgets::theme::{self, BAD, DIM, NIGHT, PALE};

pub struct Browser {
    folder: PathBuf,
    /// The game that the file is for.
    start: Start,
    /// The folder above, those within, and then the files.
    items: Vec<Item>,
    list: List,
    error_text: Option<String>,
}

struct Item {
    is_file: bool,
    name: String,
    path: PathBuf,
}

impl Browser {
    pub fn new(folder: &Path, start: Start, platform: &Platform) -> Self {
        let listed = platform.storage.list(folder);
        let error_text = listed.as_ref().err().map(ToString::to_string);
        let item = |path| Item::of(path, start.about().endings, platform);
        let mut items: Vec<_> = listed.into_iter().flatten().filter_map(item).collect();
        items.sort_by_cached_key(|item| (item.is_file, item.name.to_lowercase()));
        let above =
            folder.parent().map(|it| Item { is_file: false, name: "..".into(), path: it.into() });
        items.splice(..0, above);
        Self { folder: folder.into(), start, items, list: List::new(1128), error_text }
    }
}

impl Item {
    fn of(path: PathBuf, endings: &[&str], platform: &Platform) -> Option<Self> {
        let name = path.file_name()?.display().to_string();
        let is_file = platform.is_file(&path);
        let ending = path.extension().unwrap_or_default();
        let is_wanted = !is_file || endings.iter().any(|it| ending.eq_ignore_ascii_case(it));
        (is_wanted && !name.starts_with('.')).then_some(Self { is_file, name, path })
    }
}

impl Screen for Browser {
    fn kind(&self) -> ScreenKind {
        ScreenKind::FileBrowser
    }

    fn handle(&mut self, signal: Signal, context: &mut Context) -> Result<Next> {
        let pointer = context.pointer(LAUNCHER_SIZE).position();
        let is_opened = self.list.handle(signal, pointer, self.items.len());
        let next = match (signal, self.items.get(self.list.chosen).filter(|_| is_opened)) {
            (Signal::Press(Key::Escape), _) => return Ok(Next::Close),
            (_, Some(item)) if item.is_file => {
                context.last_folder = Some(self.folder.clone());
                let request = self.start.request().file(&item.path);
                let loading = request.load(&context.platform);
                return Ok(Next::Replace(request.screen(loading, context)));
            }
            (Signal::Press(Key::Backspace), _) => self.folder.parent(),
            (_, item) => item.map(|item| &*item.path),
        };
        if let Some(folder) = next {
            *self = Self::new(folder, self.start.clone(), &context.platform);
        }
        Ok(Next::Stay)
    }

    fn draw(&mut self, _: &Context, picture: &mut Picture) -> Result<()> {
        picture.reset(LAUNCHER_SIZE);
        picture.set_background(NIGHT);
        picture.text(
            vec2(30, 46),
            TextStyle::left(28),
            PALE,
            theme::clipped(self.folder.display(), 76),
        );
        match &self.error_text {
            Some(error_text) => picture.text(vec2(30, 84), TextStyle::left(18), BAD, error_text),
            None => picture.text(
                vec2(30, 84),
                TextStyle::left(18),
                DIM,
                self.start.about().endings.join(", "),
            ),
        };
        let rows = self.items.iter().map(|Item { is_file, name, .. }| Row {
            title: name,
            detail: if *is_file { "" } else { "folder" },
            ink: PALE,
            is_playable: *is_file,
        });
        self.list.draw(rows, picture);
        let hints = [("Enter", "open"), ("Backspace", "folder above"), ("Esc", "back")];
        theme::hints(picture, vec2(880, 776), &hints, Fx::ONE);
        Ok(())
    }
}
