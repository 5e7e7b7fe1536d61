//! `play`: plays in a window.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::Args;
use dacapo_media::task::Task;
use dacapo_replay::guarded;
use dacapo_shell::PlayRequest;
use dacapo_shell::internal::{Loaded, Result};
#[cfg(feature = "online")]
use dacapo_shell::{PartyRequest, internal::LAUNCHER_SIZE};
use dacapo_sim::{AnyGame, Setup, Tick};

use super::flags::{Preferences, RunFlags};
#[cfg(feature = "online")]
use super::network::Meeting;
use crate::Program;
use crate::disk::Output;

/// What takes longer than this to load goes on in the window, behind a progress bar.
const HEAD_START: Duration = Duration::from_millis(500);
/// A thirtieth of a second is hard to feel, and hides the rollbacks of a good line.
#[cfg(feature = "online")]
const INPUT_DELAY_TICKS: u8 = 2;

#[derive(Args)]
pub struct Play {
    #[command(flatten)]
    run_flags: RunFlags,
    /// Where to record; further runs go to PATH-2, PATH-3, ... [default: among your replays]
    #[arg(long, value_name = "PATH")]
    record: Option<PathBuf>,
    #[command(flatten)]
    preferences: Preferences,
    /// Shows the inspector, with which the run can be frozen, stepped and edited
    #[arg(long)]
    #[cfg_attr(feature = "online", arg(conflicts_with = super::network::ONLINE))]
    dev: bool,
    /// Replaces a file that exists
    #[arg(long)]
    force: bool,
    #[cfg(feature = "online")]
    #[command(flatten)]
    network: super::network::Network,
}

impl Play {
    #[cfg_attr(not(feature = "online"), expect(unused_mut))]
    pub fn run(mut self, program: &mut Program) -> Result<u8> {
        #[cfg(feature = "online")]
        let addresses = self.network.addresses(&mut self.run_flags, INPUT_DELAY_TICKS)?;
        #[cfg(feature = "online")]
        if let Some(meeting) = self.network.meeting(program)? {
            return self.play_in_party(meeting, program);
        }
        let game = self.run_flags.game(program);
        let request = self.request(game)?;
        let loading = head_start(self.load(&request, program))?;

        let mut app = self.preferences.app(program)?;
        let instead = format!("`{} run` plays without one", program.name);
        let window = program.need_window(Some(game.about().name), request.size(), &instead)?;
        #[cfg(feature = "online")]
        let request = match addresses {
            Some(addresses) => request.online(addresses.link()?, addresses.seat),
            None => request,
        };
        app.play_loaded(loading, request);
        window.show(app).map(|()| 0)
    }

    #[cfg(feature = "online")]
    fn play_in_party(&self, meeting: Meeting, program: &mut Program) -> Result<u8> {
        let game = self.run_flags.game(program);
        // A guest's file is read too, since its songs and pictures may be those of the host's.
        if self.run_flags.file.is_some() || self.record.is_some() {
            let loaded = self.run_flags.load(program)?;
            loaded.paths.remember(&*loaded.run);
            if let Some(path) = &self.record {
                program.runtime.disk.record_to(Output::for_run(&loaded, path, self.force, &[])?);
            }
        }
        let is_hosting = meeting.is_hosted_here();
        let Meeting { place, profile } = meeting;
        let mut request = match is_hosting {
            true => PartyRequest::host(place, self.request(game)?),
            false => PartyRequest::join(place, &program.games),
        };
        request = request.name(profile.name).seats(profile.seats).patience(profile.patience);
        request = profile.input_delay.into_iter().fold(request, PartyRequest::input_delay);
        request = self.run_flags.players.into_iter().fold(request, PartyRequest::players);
        request = self.run_flags.assets.folder.iter().fold(request, PartyRequest::asset_folder);
        if self.record.is_some() {
            request = request.must_record();
        }

        let mut app = self.preferences.app(program)?;
        let instead = format!("`{} run` plays without one", program.name);
        let window = program.need_window(Some(game.about().name), LAUNCHER_SIZE, &instead)?;
        app.play_online(request);
        window.show(app).map(|()| 0)
    }

    fn request(&self, game: AnyGame) -> Result<PlayRequest> {
        let RunFlags { file, seed, rules, assets, .. } = &self.run_flags;
        let mut request = PlayRequest::new(game)
            .setup(self.run_flags.setup(game.about(), Setup::new(game.about()))?);
        request = file.iter().fold(request, PlayRequest::file);
        request = rules.iter().copied().fold(request, PlayRequest::rules);
        request = seed.iter().copied().fold(request, PlayRequest::seed);
        request = assets.folder.iter().fold(request, PlayRequest::asset_folder);
        if self.dev {
            request = request.developer_mode();
        }
        Ok(if self.record.is_some() { request.must_record() } else { request })
    }

    /// Only the content can tell which files the recording must not replace.
    fn load(&self, request: &PlayRequest, program: &Program) -> Task<Result<Loaded>> {
        let record = self.record.clone();
        let force = self.force;
        let disk = program.runtime.disk.clone();
        request.load(&program.platform()).then(move |loaded, _| async move {
            let loaded = loaded?;
            if let Some(path) = record {
                disk.record_to(Output::for_run(&loaded, &path, force, &[])?);
            }
            Ok(loaded)
        })
    }
}

/// Loads for a moment, so that a mistake in a file is told without a window flashing up.
fn head_start(mut loading: Task<Result<Loaded>>) -> Result<Task<Result<Loaded>>> {
    let begun = Instant::now();
    while begun.elapsed() < HEAD_START {
        if let Some(loaded) = guarded(Tick::ZERO, || loading.work())?.transpose()? {
            return Ok(Task::new(|_| async { Ok(loaded) }));
        }
    }
    Ok(loading)
}
