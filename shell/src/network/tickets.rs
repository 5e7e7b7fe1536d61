//! `TicketKeeper`: keeps a file while a match lasts, so that a new process can take up its seats.

use std::path::{Path, PathBuf};
use std::time::Duration;

use dacapo_net::party::{Party, Ticket};
use dacapo_sim::state;

use super::Place;
use crate::platform::Platform;

const LAYOUT: u16 = 1;
const CHECK_INTERVAL: Duration = Duration::from_secs(1);
/// No match has more machines with seats.
const TICKETS_TRIED_MAX: usize = 4;

/// The file stays if this is dropped, as it does if the process dies.
pub struct TicketKeeper {
    place: Place,
    platform: Platform,
    /// Those that were there to begin with.
    tried: Vec<PathBuf>,
    kept: Option<(PathBuf, Ticket)>,
    checked_at: Duration,
}

impl TicketKeeper {
    /// With the tickets that dead processes have left for this `place`, the latest first.
    pub fn new(place: Place, platform: &Platform) -> (Self, Vec<Ticket>) {
        let for_here =
            stored(platform).filter(|(_, own, _)| own.is_same_as(&place)).take(TICKETS_TRIED_MAX);
        let (tried, tickets) = for_here.map(|(path, _, ticket)| (path, ticket)).unzip();
        let platform = platform.clone();
        (Self { place, platform, tried, kept: None, checked_at: Duration::ZERO }, tickets)
    }

    /// The latest ticket's file, and where its match was played.
    pub(crate) fn latest(platform: &Platform) -> Option<(PathBuf, Place)> {
        stored(platform).next().map(|(path, place, _)| (path, place))
    }

    /// Writes or removes the file, as the party now stands.
    pub fn update(&mut self, party: &Party, now: Duration) {
        let Some(ticket) = party.ticket() else { return self.give_up() };
        if self.kept.is_some() && now < self.checked_at + CHECK_INTERVAL {
            return;
        }
        self.checked_at = now;
        let path = self.platform.folders.tickets().join(format!("{:016x}", ticket.id()));
        let tried = std::mem::take(&mut self.tried);
        if !tried.contains(&path) {
            // The player has gone on to another match. If one of these is in use, its process writes it again.
            tried.iter().for_each(|path| self.remove(path));
        }
        if self.kept.as_ref().is_none_or(|(_, kept)| *kept != ticket)
            || !self.platform.is_file(&path)
        {
            let bytes = state::encode(&(self.way_back(party), ticket.to_bytes()), LAYOUT);
            if let Err(error) = self.platform.storage.write(&path, &bytes)
                && self.kept.is_none()
            {
                self.platform
                    .warn(format!("a new process could not return to this match: {error}"));
            }
            self.kept = Some((path, ticket));
        }
    }

    /// The players have left on purpose, or the match is over.
    pub fn give_up(&mut self) {
        self.kept.take().into_iter().for_each(|(path, _)| self.remove(&path));
    }

    fn way_back(&self, party: &Party) -> Place {
        match (self.place.clone(), party.invitation()) {
            (Place::NewRoom(server), Some(invitation)) => {
                Place::Room { server, code: invitation.code }
            }
            (place, _) => place,
        }
    }

    /// One that stays behind only offers a match that nobody answers for.
    fn remove(&self, path: &Path) {
        let _ = self.platform.storage.remove(path);
    }
}

fn stored(platform: &Platform) -> impl Iterator<Item = (PathBuf, Place, Ticket)> {
    platform.latest_in(&platform.folders.tickets()).into_iter().filter_map(|(path, _)| {
        let bytes = platform.storage.read(&path).ok()?;
        let (place, ticket): (Place, Vec<u8>) = state::decode(&bytes, LAYOUT).ok()?;
        Some((path, place, Ticket::from_bytes(&ticket)?))
    })
}
