//! Picks one of the user's own songs or levels from a folder.

use std::fs;
use std::path::{Path, PathBuf};

use dacapo_media::Key;
use dacapo_sim::picture::TextStyle;
use dacapo_sim::{Fx, Picture, vec2};

use super::Launcher;
use super::list::{List, Row};
use crate::app::look::{self, BAD, DIM, NIGHT, PALE};
use crate::app::shell::{Screen, Signal, Stage};
use crate::error::Result;

pub struct Browser {
    pub folder: PathBuf,
    endings: &'static [&'static str],
    /// The folder above, those within, and then the files.
    items: Vec<Item>,
    list: List,
    complaint: Option<String>,
}

struct Item {
    is_file: bool,
    name: String,
    path: PathBuf,
}

impl Browser {
    pub fn new(folder: &Path, endings: &'static [&'static str]) -> Self {
        let (mut items, mut complaint) = (Vec::new(), None);
        match fs::read_dir(folder) {
            Ok(found) => {
                items.extend(found.flatten().filter_map(|it| Item::of(it.path(), endings)));
            }
            Err(error) => complaint = Some(error.to_string()),
        }
        items.sort_by_cached_key(|item| (item.is_file, item.name.to_lowercase()));
        let above =
            folder.parent().map(|it| Item { is_file: false, name: "..".into(), path: it.into() });
        items.splice(..0, above);
        Self { folder: folder.into(), endings, items, list: List::new(1128), complaint }
    }
}

impl Item {
    fn of(path: PathBuf, endings: &[&str]) -> Option<Self> {
        let (name, is_file) = (path.file_name()?.display().to_string(), !path.is_dir());
        let ending = path.extension().unwrap_or_default();
        let is_wanted = !is_file || endings.iter().any(|it| ending.eq_ignore_ascii_case(it));
        (is_wanted && !name.starts_with('.')).then_some(Self { is_file, name, path })
    }
}

impl Screen for Browser {
    /// The file, if one is picked.
    type Exit = Option<PathBuf>;

    fn handle(&mut self, signal: Signal, stage: &mut Stage) -> Result<Option<Self::Exit>> {
        let is_opened =
            self.list.handle(signal, stage.pointer(Launcher::SIZE).position(), self.items.len());
        let next = match (signal, self.items.get(self.list.chosen).filter(|_| is_opened)) {
            (Signal::Press(Key::Escape), _) => return Ok(Some(None)),
            (_, Some(item)) if item.is_file => return Ok(Some(Some(item.path.clone()))),
            (Signal::Press(Key::Backspace), _) => self.folder.parent(),
            (_, item) => item.map(|item| &*item.path),
        };
        if let Some(folder) = next {
            *self = Self::new(folder, self.endings);
        }
        Ok(None)
    }

    fn tick(&mut self, _: &mut Stage) -> Result<()> {
        Ok(())
    }

    fn draw(&mut self, _: &Stage, picture: &mut Picture) -> Result<()> {
        picture.reset(Launcher::SIZE);
        picture.set_background(NIGHT);
        picture.text(
            vec2(30, 46),
            TextStyle::left(28),
            PALE,
            look::clipped(self.folder.display(), 76),
        );
        match &self.complaint {
            Some(complaint) => picture.text(vec2(30, 84), TextStyle::left(18), BAD, complaint),
            None => picture.text(vec2(30, 84), TextStyle::left(18), DIM, self.endings.join(", ")),
        };
        let rows = self.items.iter().map(|Item { is_file, name, .. }| Row {
            title: name,
            detail: if *is_file { "" } else { "folder" },
            ink: PALE,
            is_playable: *is_file,
        });
        self.list.draw(rows, picture);
        let hints = [("Enter", "open"), ("Backspace", "folder above"), ("Esc", "back")];
        look::hints(picture, vec2(880, 776), &hints, Fx::ONE);
        Ok(())
    }
}

#[test]
fn it_lists_the_folder_above_then_folders_then_the_files_that_a_game_reads() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("zoo")).unwrap();
    for name in ["b.mid", "A.MID", "notes.txt", ".hidden.mid"] {
        fs::write(folder.path().join(name), "").unwrap();
    }
    let browser = Browser::new(folder.path(), &["mid"]);
    assert!(browser.items.iter().map(|it| &it.name).eq(["..", "zoo", "A.MID", "b.mid"]));
    assert!(Browser::new(&folder.path().join("gone"), &[]).complaint.is_some());
}
