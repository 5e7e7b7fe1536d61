//! Picks one of the user's own songs or levels from a folder.

use std::path::{Path, PathBuf};

use dacapo_sim::input::Key;
use dacapo_sim::picture::TextStyle;

use crate::context::Context;
use crate::error::Result;
use crate::input::{Command, RowAct, Signal};
use crate::platform::Platform;
use crate::screen::{Next, Screen, ScreenKind};
use crate::screens::request::PlayRequest;
use crate::widgets::{BAD, List, PAGE, Row, Ui, Value};

/// The screen that picks a file to play.
pub struct Browser {
    picker: FilePicker,
    /// What the file is for. It is taken when one is picked.
    request: Option<PlayRequest>,
}

pub struct FilePicker {
    folder: PathBuf,
    /// With none, every file is listed.
    endings: &'static [&'static str],
    /// The folder above, those within, and then the files.
    items: Vec<Item>,
    list: List,
    error_text: Option<String>,
}

pub enum Picked {
    File(PathBuf),
    Nothing,
}

struct Item {
    is_file: bool,
    name: String,
    path: PathBuf,
}

pub fn has_ending(path: &Path, endings: &[&str]) -> bool {
    path.extension()
        .is_some_and(|own| endings.iter().any(|ending| own.eq_ignore_ascii_case(ending)))
}

impl Browser {
    pub fn new(request: PlayRequest, endings: &'static [&'static str], context: &Context) -> Self {
        Self { picker: FilePicker::new(endings, context), request: Some(request) }
    }
}

impl Screen for Browser {
    fn kind(&self) -> ScreenKind {
        ScreenKind::FileBrowser
    }

    fn handle(&mut self, signal: Signal, context: &mut Context) -> Result<Next> {
        let Some(picked) = self.picker.handle(signal, context) else { return Ok(Next::Stay) };
        Ok(match (picked, self.request.take()) {
            (Picked::File(path), Some(request)) => Next::Replace(request.file(path).open(context)),
            _ => Next::Close,
        })
    }

    fn draw(&mut self, context: &Context, ui: &mut Ui) -> Result<()> {
        self.picker.draw(context, ui);
        Ok(())
    }
}

impl FilePicker {
    /// It begins where a file was last picked, or else in the working folder.
    pub fn new(endings: &'static [&'static str], context: &Context) -> Self {
        let here = || context.platform.storage.resolve(Path::new(".")).unwrap_or(".".into());
        let mut picker = Self {
            folder: PathBuf::new(),
            endings,
            items: Vec::new(),
            list: List::new(0, 44),
            error_text: None,
        };
        picker.enter(context.last_folder.clone().unwrap_or_else(here), &context.platform);
        picker
    }

    pub fn handle(&mut self, signal: Signal, context: &mut Context) -> Option<Picked> {
        let is_opened = self.list.handle(signal, self.items.len(), context) == Some(RowAct::Open);
        let opened = self.items.get(self.list.chosen).filter(|_| is_opened);
        let folder = match (signal, signal.command(), opened) {
            (_, Some(Command::Back), _) => return Some(Picked::Nothing),
            (_, _, Some(item)) if item.is_file => {
                context.last_folder = Some(self.folder.clone());
                return Some(Picked::File(item.path.clone()));
            }
            (Signal::Press(Key::Backspace), ..) | (_, Some(Command::Second), _) => {
                self.folder.parent()
            }
            (_, _, item) => item.map(|item| &*item.path),
        };
        if let Some(folder) = folder {
            self.enter(folder.into(), &context.platform);
        }
        None
    }

    pub fn draw(&mut self, context: &Context, ui: &mut Ui) {
        let mut page = ui.begin_page(PAGE, context);
        ui.heading(&mut page, self.folder.display());
        let prompts = [
            ui.prompt(&[Command::Confirm], "open"),
            ui.prompt_with_key("Backspace", Command::Second, "folder above"),
            ui.prompt(&[Command::Back], "back"),
        ];
        ui.footer(&mut page, &prompts);
        let mut area = page.inset(14, 6);
        let note = area.cut_top(40).inset(16, 0);
        match &self.error_text {
            Some(error_text) => ui.label(note, TextStyle::left(18), BAD, error_text),
            None => ui.label(note, TextStyle::left(18), ui.theme.faint, self.endings.join(", ")),
        }
        let row = |index: usize| {
            let Item { is_file, name, .. } = &self.items[index];
            Row::new(name, if *is_file { Value::None } else { Value::Text("folder".into()) })
        };
        self.list.draw(area, true, self.items.len(), row, ui);
    }

    fn enter(&mut self, folder: PathBuf, platform: &Platform) {
        let listed = platform.storage.list(&folder);
        self.error_text = listed.as_ref().err().map(ToString::to_string);
        let item = |path| Item::of(path, self.endings, platform);
        self.items = listed.into_iter().flatten().filter_map(item).collect();
        self.items.sort_by_cached_key(|item| (item.is_file, item.name.to_lowercase()));
        let above =
            folder.parent().map(|it| Item { is_file: false, name: "..".into(), path: it.into() });
        self.items.splice(..0, above);
        self.list.chosen = self.items.iter().position(|item| item.path == self.folder).unwrap_or(0);
        self.folder = folder;
    }
}

impl Item {
    fn of(path: PathBuf, endings: &[&str], platform: &Platform) -> Option<Self> {
        let name = path.file_name()?.display().to_string();
        let is_file = platform.is_file(&path);
        let is_wanted = !is_file || endings.is_empty() || has_ending(&path, endings);
        (is_wanted && !name.starts_with('.')).then_some(Self { is_file, name, path })
    }
}
