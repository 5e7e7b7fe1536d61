//! Watching a replay: the keys, and taking over.

mod panel;
mod timeline;
mod transport;

use std::path::{Path, PathBuf};

use dacapo_media::Key;
use dacapo_media::task::Task;
use dacapo_replay::{Monitor, Playback, ReadSeek, Rerun, Verification};
use dacapo_sim::{AnyGame, Picture, Soundscape, TICKS_PER_SECOND, Tick};
use transport::{STEPS_PER_SLICE, Transport};

use super::loading::Loading;
use super::play::Play;
use crate::content::{AssetList, AssetPaths};
use crate::context::Context;
use crate::error::{InFile, Result};
use crate::job::Job;
use crate::platform::Platform;
use crate::profile::RunRecorder;
use crate::screen::{Next, Screen, ScreenKind, Signal};
use crate::widgets::inspector::{Inspector, ROOM, WINDOW};

/// States that are kept in memory, to step back quickly.
const CACHE_BYTES: usize = 128 << 20;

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
        let mut verification = Verification::new(open(path, platform)?, games);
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
        Loading::screen(title, WINDOW, Job::new(loading, &context.platform), |assets, context| {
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
        let size = run.game().about().size;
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
        Ok(Loading::screen("Taking over", size, Job::here(catching_up), |(run, recorder), _| {
            Ok(Box::new(Play::taking_over(run, recorder)))
        }))
    }

    fn press(&mut self, key: Key, context: &Context) {
        let pointer = context.pointer(WINDOW).position();
        match key {
            Key::Char('t') => self.wants_to_take_over = true,
            Key::Space => self.transport.toggle(),
            Key::Char('i') | Key::Tab => self.inspector.toggle(),
            Key::Home => self.transport.go_to(Tick::ZERO),
            Key::End => self.transport.go_to(self.transport.end()),
            Key::Click if timeline::AREA.contains(pointer) => self.is_dragging = true,
            Key::Click if ROOM.contains(pointer) => {
                self.inspector.pick(pointer, &self.game_picture);
            }
            _ => self.repeat(key),
        }
    }

    /// The keys that go on working while they are held.
    fn repeat(&mut self, key: Key) {
        const LEAP: u32 = 5 * TICKS_PER_SECOND;
        let transport = &mut self.transport;
        match key {
            Key::Left | Key::Char(',') => transport.step_to(transport.goal() - 1),
            Key::Right | Key::Char('.') => transport.step_to(transport.goal() + 1),
            Key::PageUp | Key::Char('[') => transport.go_to(transport.goal() - LEAP),
            Key::PageDown | Key::Char(']') => transport.go_to(transport.goal() + LEAP),
            Key::Up | Key::Char('+') => transport.faster(),
            Key::Down | Key::Char('-') => transport.slower(),
            _ => {}
        }
    }
}

impl Screen for Watch {
    fn kind(&self) -> ScreenKind {
        ScreenKind::Watch
    }

    fn handle(&mut self, signal: Signal, context: &mut Context) -> Result<Next> {
        match signal {
            Signal::Press(Key::Escape | Key::Char('q')) => return Ok(Next::Close),
            Signal::Press(key) => self.press(key, context),
            Signal::Repeat(key) => self.repeat(key),
            Signal::Release(Key::Click) => self.is_dragging = false,
            Signal::Scroll(steps) => self.inspector.scroll(steps),
            _ => {}
        }
        if self.is_dragging {
            let pointer = context.pointer(WINDOW).position();
            self.transport.go_to(timeline::tick_at(pointer, self.transport.end()));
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

    fn draw(&mut self, context: &Context, picture: &mut Picture) -> Result<()> {
        let run = self.transport.run();
        let view = context.view(self.transport.ticks_since_end());
        context.draw_run(run, view, &mut self.game_picture)?;
        self.inspector.refresh(run, self.transport.is_playing());

        self.inspector.draw_game(&self.game_picture, picture);
        let report = self.verification.report();
        let status = panel::Status {
            path: &self.path,
            report: &report,
            is_final: self.verification.is_done(),
        };
        panel::draw(&self.transport, &status, &self.inspector, picture);
        timeline::draw(&self.transport, &report, picture);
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
