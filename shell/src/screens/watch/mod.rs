//! Watching a replay: the keys, and taking over.

mod panel;
mod timeline;
mod transport;

use std::path::{Path, PathBuf};

use dacapo_media::Key;
use dacapo_media::task::Task;
use dacapo_replay::{Monitor, Playback, ReadSeek, Rerun, SeekIndex, Verification};
use dacapo_sim::{AnyGame, Picture, Soundscape, TICKS_PER_SECOND, Tick};
use transport::{STEPS_PER_SLICE, Transport};

use super::loading::Loading;
use super::play::{Play, Runs};
use crate::content::{AssetList, AssetPaths};
use crate::context::Context;
use crate::error::{InFile, Result};
use crate::input::{Command, Signal};
use crate::job::Job;
use crate::platform::Platform;
use crate::profile::RunRecorder;
use crate::screen::{Next, Screen, ScreenKind};
use crate::widgets::inspector::{Inspector, Parts, WINDOW};
use crate::widgets::{Ui, page_size};

/// States that are kept in memory, to step back quickly.
const CACHE_BYTES: usize = 128 << 20;
/// States that the verification keeps, so that a seek is short wherever it goes.
const INDEX_BYTES: usize = 384 << 20;

pub struct Watch {
    path: PathBuf,
    transport: Transport,
    verifying: Job<()>,
    verification: Monitor,
    inspector: Inspector,
    is_dragging: bool,
    /// It does so once any seek has arrived.
    wants_to_take_over: bool,
    must_record: bool,
    game_picture: Picture,
}

impl Watch {
    /// Opens a replay, and begins to verify it.
    pub fn open(path: &Path, games: &[AnyGame], at: Tick, platform: &Platform) -> Result<Self> {
        let playback = Playback::open(open(path, platform)?, games).in_file(path)?;
        let index = SeekIndex::new(INDEX_BYTES);
        let playback = playback.with_index(index.clone());
        let mut verification = Verification::new(open(path, platform)?, games).with_index(index);
        let monitor = verification.monitor().clone();
        let verifying = Task::new(|progress| async move {
            while verification.work() {
                progress.pause("Verifying", 0, 1).await;
            }
            Ok(())
        });
        Ok(Self {
            path: path.into(),
            game_picture: Picture::new(playback.run().game().about().size),
            transport: Transport::new(playback.with_cache(CACHE_BYTES), at),
            verifying: Job::new(verifying, platform),
            verification: monitor,
            inspector: Inspector::default(),
            is_dragging: false,
            wants_to_take_over: false,
            must_record: false,
        })
    }

    /// The same, failing if the first branch cannot be recorded.
    pub fn must_record(self, must_record: bool) -> Self {
        Self { must_record, ..self }
    }

    pub fn last_tick(&self) -> Tick {
        self.transport.end()
    }

    /// Shows a progress bar until the run's assets are loaded, and then this screen.
    pub fn after_loading(self, paths: AssetPaths, context: &Context) -> Box<dyn Screen> {
        let list = AssetList::of(self.transport.run()).except(&context.graphics);
        let loading =
            Task::new(|progress| async move { Ok(paths.load_assets(list, &progress).await) });
        let title = self.path.file_name().unwrap_or_default().display().to_string();
        Loading::screen(title, Job::new(loading, &context.platform), |assets, context| {
            context.use_assets(assets);
            Ok(Box::new(self))
        })
    }

    /// The branch is recorded from tick 0, so it verifies by itself and trusts no keyframe.
    fn branch(&mut self, platform: &Platform) -> Result<Box<dyn Screen>> {
        let path = self.path.clone();
        let last = self.transport.run().tick();
        let mut turns = Rerun::open(open(&path, platform)?).in_file(&path)?;
        let mut run = turns.start(&[self.transport.run().game()]).in_file(&path)?;
        let mut recorder = RunRecorder::new(std::mem::take(&mut self.must_record), platform);
        recorder.begin(&*run)?;
        recorder.disqualify();
        let catching_up = Task::new(|progress| async move {
            for tick in 1..=last.0 {
                let Some(turn) = turns.next_full_turn().in_file(&path)? else { break };
                recorder.step(&mut *run, &turn)?;
                if tick.is_multiple_of(STEPS_PER_SLICE) {
                    progress.pause("Playing up to here", tick.into(), last.0.into()).await;
                }
            }
            Ok((run, recorder))
        });
        // On a thread, the end of the process could cut its file short.
        Ok(Loading::screen("Taking over", Job::here(catching_up), |(run, recorder), context| {
            Ok(Box::new(Play::taking_over(Runs::new(run, recorder), context)))
        }))
    }

    fn obey(&mut self, command: Command) {
        const LEAP: u32 = 5 * TICKS_PER_SECOND;
        let transport = &mut self.transport;
        match command {
            Command::Confirm | Command::Menu => transport.toggle(),
            Command::Left => transport.step_to(transport.goal() - 1),
            Command::Right => transport.step_to(transport.goal() + 1),
            Command::PageUp | Command::PreviousTab => transport.go_to(transport.goal() - LEAP),
            Command::PageDown | Command::NextTab => transport.go_to(transport.goal() + LEAP),
            Command::Up => transport.faster(),
            Command::Down => transport.slower(),
            Command::Second => self.inspector.toggle(),
            Command::Third => self.wants_to_take_over = true,
            Command::Back => {}
        }
    }
}

/// What a signal means here, where more keys have a meaning than in a menu.
fn command_of(signal: Signal) -> Option<Command> {
    match signal {
        Signal::Press(Key::Char('q')) => Some(Command::Back),
        Signal::Press(Key::Char('i') | Key::Tab) => Some(Command::Second),
        Signal::Press(Key::Char('t')) => Some(Command::Third),
        Signal::Press(Key::Char(sign)) | Signal::Repeat(Key::Char(sign)) => match sign {
            ',' => Some(Command::Left),
            '.' => Some(Command::Right),
            '[' => Some(Command::PageUp),
            ']' => Some(Command::PageDown),
            '+' => Some(Command::Up),
            '-' => Some(Command::Down),
            _ => None,
        },
        _ => signal.command(),
    }
}

impl Screen for Watch {
    fn kind(&self) -> ScreenKind {
        ScreenKind::Watch
    }

    fn game(&self) -> Option<&'static str> {
        Some(self.transport.run().game().about().name)
    }

    fn replay(&self) -> Option<(&Path, Tick)> {
        let is_midway =
            !self.transport.is_playing() && self.transport.goal() < self.transport.end();
        Some((&self.path, if is_midway { self.transport.goal() } else { Tick::ZERO }))
    }

    fn handle(&mut self, signal: Signal, context: &mut Context) -> Result<Next> {
        let size = page_size(WINDOW, context);
        let parts = Parts::of(size);
        let pointer = context.pointer(size).position();
        match (signal, command_of(signal)) {
            (_, Some(Command::Back)) => return Ok(Next::Close),
            (_, Some(command)) => self.obey(command),
            (Signal::Press(Key::Home), _) => self.transport.go_to(Tick::ZERO),
            (Signal::Press(Key::End), _) => self.transport.go_to(self.transport.end()),
            (Signal::Press(Key::Click), _) if parts.game.rect().contains(pointer) => {
                self.inspector.pick(pointer, &self.game_picture, &parts);
            }
            (Signal::Press(Key::Click), _) => {
                self.is_dragging = timeline::holds(parts.foot, pointer);
            }
            (Signal::Release(Key::Click), _) => self.is_dragging = false,
            (Signal::Scroll(steps), _) => self.inspector.scroll(steps),
            _ => {}
        }
        if self.is_dragging {
            self.transport.go_to(timeline::tick_at(parts.foot, pointer, self.transport.end()));
        }
        Ok(Next::Stay)
    }

    /// What is pressed after `T` is meant for the branch.
    fn takes_input(&self) -> bool {
        !self.wants_to_take_over
    }

    fn tick(&mut self, context: &mut Context) -> Result<Next> {
        if !self.is_dragging {
            self.transport.play(context).in_file(&self.path)?;
        }
        Ok(Next::Stay)
    }

    fn work(&mut self, context: &mut Context) -> Result<Next> {
        if self.transport.is_seeking() {
            self.transport.seek_slice().in_file(&self.path)?;
        } else {
            self.verifying.poll().transpose()?;
        }
        let is_there = !self.transport.is_seeking();
        if is_there
            && std::mem::take(&mut self.wants_to_take_over)
            && !self.transport.run().outcome().is_over()
        {
            self.transport.pause();
            return self.branch(&context.platform).map(Next::Push);
        }
        Ok(Next::Stay)
    }

    fn is_busy(&self) -> bool {
        self.transport.is_seeking() || self.verifying.is_busy()
    }

    fn draw(&mut self, context: &Context, ui: &mut Ui) -> Result<()> {
        self.transport.draw(context, self.inspector.is_open, &mut self.game_picture)?;
        self.inspector.refresh(self.transport.run(), self.transport.is_playing());

        ui.begin_page(WINDOW, context);
        let parts = Parts::of(ui.picture.size());
        self.inspector.draw_game(&self.game_picture, &parts, &mut ui.picture);
        let report = self.verification.report();
        let status = panel::Status {
            path: &self.path,
            report: &report,
            is_final: self.verification.is_done(),
        };
        panel::draw(parts.panel, &self.transport, &status, &self.inspector, ui);
        timeline::draw(parts.foot, &self.transport, &report, ui);
        Ok(())
    }

    fn soundscape(&self, context: &Context) -> Result<Soundscape> {
        let view = context.view(self.transport.ticks_since_end());
        if self.is_dragging { Ok(Soundscape::default()) } else { self.transport.soundscape(view) }
    }
}

fn open(path: &Path, platform: &Platform) -> Result<Box<dyn ReadSeek>> {
    platform.storage.open(path).in_file(path)
}
