//! `run` in a party: one match, as fast as the others and the network go.

use std::thread::sleep;
use std::time::{Duration, Instant};

use dacapo_net::party::{Confirmed, Match, Offer, Party, Presence};
use dacapo_replay::Driver;
use dacapo_shell::Network;
use dacapo_shell::internal::{Error, Loaded, ReplayFile, Result, TicketKeeper, conclude_match};
use dacapo_sim::text::Printable;
use dacapo_sim::{Run, Tick};

use super::Headless;
use super::players::LocalPlayers;
use crate::cli::network::Meeting;
use crate::disk::{Output, new_replay};
use crate::terminal::{note, progress};
use crate::{Program, interrupt};

const POLL_INTERVAL: Duration = Duration::from_micros(500);

/// A party, with its clock and the ticket that a new process could come back with.
struct Visit {
    party: Party,
    tickets: TicketKeeper,
    clock: Instant,
    /// What has last been said of each player.
    presences: Vec<&'static str>,
}

/// The match's replay. There is one in any case, since a desync needs it.
struct Recording<'a> {
    chosen: Option<Output>,
    file: Option<ReplayFile>,
    program: &'a Program,
}

impl Headless {
    pub(super) fn run_in_party(&self, meeting: Meeting, program: &Program) -> Result<u8> {
        let (loaded, log) = self.start(program)?;
        let recording = Recording { chosen: self.output(&loaded)?, file: None, program };
        loaded.paths.remember(&*loaded.run);
        let patience = meeting.profile.patience;
        interrupt::listen();
        let mut visit = self.open_party(meeting, loaded, program)?;
        let result = visit.wait_for_match(patience).and_then(|has_begun| match has_begun {
            true => self.play_match(&mut visit, log, recording),
            false => Ok(interrupt::EXIT_CODE),
        });
        visit.leave();
        result
    }

    fn open_party(&self, mut meeting: Meeting, loaded: Loaded, program: &Program) -> Result<Visit> {
        let (tickets, left_behind) = TicketKeeper::new(meeting.place.clone(), &program.platform());
        if meeting.profile.seats > 0 {
            meeting.profile.tickets = left_behind;
        }
        let transport = program.network().open(&meeting.place)?;
        let party = if meeting.is_hosted_here() {
            let setup = loaded.run.setup().clone();
            let title = self.run_flags.file.as_deref().and_then(|file| file.file_stem());
            let offer = Offer::new(loaded.run)
                .with_title(&title.unwrap_or_default().to_string_lossy())
                .with_seed(setup.seed())
                .with_last_tick(self.last_tick());
            let players = self.run_flags.players.or(Some(setup.players()).filter(|&it| it > 1));
            let offer = players.into_iter().fold(offer, Offer::with_players);
            Party::host(transport, meeting.profile, offer).map_err(Error::new)?
        } else {
            Party::join(transport, meeting.profile, &program.games)
        };
        Ok(Visit { party, tickets, clock: Instant::now(), presences: Vec::new() })
    }

    fn play_match(
        &self,
        visit: &mut Visit,
        log: Box<dyn Driver>,
        mut recording: Recording<'_>,
    ) -> Result<u8> {
        let wants_seat = visit.party.profile().seats > 0;
        let game = visit.current();
        let run = game.confirmed();
        let (ours, theirs) =
            (self.run_flags.game(recording.program).about().name, run.game().about().name);
        if theirs != ours {
            return Err(Error::new(format!("the host plays {theirs}, not {ours}")));
        } else if wants_seat && game.seats().is_empty() {
            return Err(Error::new(
                "the match has begun without you: join with --spectate to watch it",
            ));
        }
        self.run_flags.warn_if_overruled(run);
        let mut players = self.local_players(run, log)?;
        self.ticks.into_iter().for_each(|ticks| game.stop_at(Tick(ticks)));
        let played = visit.play(&mut players, &mut recording);

        let Some(file) = recording.file else { return played.map(|()| 0) };
        let path = file.path().to_owned();
        let is_recorded = file.finish();
        // The last hashes are compared as the players part.
        visit.leave();
        let game = visit.current();
        self.drop_unless_wanted(&path, game.ending());
        played?;
        let code = self.report(game.confirmed(), is_recorded)?;
        conclude_match(game, Some(&path), &recording.program.platform()).map(|()| code)
    }
}

impl Visit {
    fn current(&mut self) -> &mut Match {
        self.party.current_mut().expect("the match has begun")
    }

    fn poll(&mut self) -> Result<()> {
        let now = self.clock.elapsed();
        self.party.poll(now).map_err(Error::new)?;
        self.tickets.update(&self.party, now);
        Ok(())
    }

    /// Returns false if Ctrl-C comes first. Its `patience` begins anew whenever somebody comes.
    fn wait_for_match(&mut self, patience: Duration) -> Result<bool> {
        let mut has_invited = false;
        let (mut most_members, mut since) = (0, Instant::now());
        while self.party.current().is_none() && !interrupt::is_requested() {
            self.poll()?;
            self.party.set_ready(!self.party.is_playing());
            if let Some(invitation) =
                self.party.invitation().filter(|_| self.party.is_host() && !has_invited)
            {
                has_invited = true;
                note(format_args!("others join with {}", invitation.code));
                invitation
                    .link
                    .iter()
                    .for_each(|link| note(format_args!("or in a browser at {link}")));
            }
            let members = self.party.members().len();
            if members > most_members {
                (most_members, since) = (members, Instant::now());
            } else if members > 0 && since.elapsed() > patience {
                return Err(Error::new(
                    "timed out waiting for the other players; --wait gives them longer",
                ));
            }
            sleep(10 * POLL_INTERVAL);
        }
        Ok(self.party.current().is_some())
    }

    fn play(&mut self, players: &mut LocalPlayers, recording: &mut Recording<'_>) -> Result<()> {
        let bar = progress("playing", None).with_message("ticks");
        let id = self.current().id();
        loop {
            let game = self.current();
            let before = game.confirmed().tick();
            if !game.seats().is_empty()
                && let Some(turns) = players.read_ahead(game.shown())?
            {
                game.stop_at(Tick(turns) + game.input_delay().unwrap_or(0).into());
            }
            let mut recorded = Ok(());
            let record = |confirmed: Confirmed<'_>| recorded = recording.record(confirmed);
            let stepped =
                self.party.advance(|run, seat, pending| players.choose(run, seat, pending), record);
            recorded?;
            players.take_fault()?;
            let has_stepped = stepped.map_err(|fault| match &recording.file {
                Some(file) => file.explain(fault),
                None => fault.into(),
            })?;
            let tick = self.current().confirmed().tick();
            if self.current().ending().is_some() || interrupt::is_requested() {
                return Ok(());
            } else if !has_stepped && tick == before {
                bar.suspend(|| self.tell_who_is_missing());
                sleep(POLL_INTERVAL);
            }
            bar.set_position(tick.0.into());
            self.poll()?;
            if self.current().id() != id {
                return Err(Error::new(
                    "the next match has begun before this one was seen to its end",
                ));
            }
        }
    }

    fn tell_who_is_missing(&mut self) {
        let players = self.party.members().into_iter().filter(|it| !it.seats.is_empty());
        for member in players {
            let presence = match member.presence {
                Presence::Missing(_) => "is missing, and is waited for",
                Presence::Away => "has gone, and the match goes on",
                _ => "is back",
            };
            let seat = usize::from(member.seats.start);
            self.presences.resize(self.presences.len().max(seat + 1), "is back");
            if std::mem::replace(&mut self.presences[seat], presence) != presence {
                note(format_args!("player {} ({}) {presence}", seat + 1, Printable(&member.name)));
            }
        }
    }

    fn leave(&mut self) {
        self.tickets.give_up();
        self.party.leave();
        while !self.party.is_closed() {
            // What fails now changes nothing for one who is leaving.
            let _ = self.party.poll(self.clock.elapsed());
            sleep(4 * POLL_INTERVAL);
        }
    }
}

impl Recording<'_> {
    fn record(&mut self, confirmed: Confirmed<'_>) -> Result<()> {
        match (confirmed, &mut self.file) {
            (Confirmed::Start(run), _) => return self.begin(run),
            (Confirmed::Turn(turn, after), Some(file)) => file.record(turn, after),
            _ => {}
        }
        Ok(())
    }

    fn begin(&mut self, run: &dyn Run) -> Result<()> {
        self.file.take().into_iter().for_each(ReplayFile::discard);
        let usual = || new_replay(&self.program.runtime.folders.replays(), run.game().about().name);
        let file = self.chosen.clone().map_or_else(usual, Ok)?.create_replay()?;
        self.file = Some(ReplayFile::new(file, run, &self.program.platform()));
        Ok(())
    }
}
