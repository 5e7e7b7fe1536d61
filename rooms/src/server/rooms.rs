//! Who is in which room, and what each of them is told.

use std::collections::HashMap;
use std::time::{Instant, SystemTime};

use sha1::{Digest, Sha1};
use tokio::sync::mpsc;

use super::limits::{Guesses, Source};
use super::{Config, turn};
use crate::protocol::{Code, Hello, Id, MEMBERS_MAX, Notice, Refusal, Signal, Welcome};

/// A member that falls this many messages behind is put out. Joining a full room takes under 300.
const QUEUED_NOTICES_MAX: usize = 512;

/// All the rooms.
#[derive(Debug, Default)]
pub(super) struct Rooms {
    rooms: HashMap<Code, Room>,
    guesses: Guesses,
    entries: u64,
}

#[derive(Debug)]
struct Room {
    members: Vec<Member>,
    opener: Source,
    joined_at: Instant,
    left_at: Instant,
}

#[derive(Debug)]
struct Member {
    id: Id,
    entry: u64,
    /// Dropping it ends the member's connection.
    queue: mpsc::Sender<String>,
}

/// One connection's stay in one room. A connection can reach no room but through this.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stay {
    code: Code,
    /// Unlike the member's number, it is not shared with a connection that takes this one's place.
    entry: u64,
}

impl Rooms {
    pub(super) fn count(&self) -> usize {
        self.rooms.len()
    }

    /// Lets a client in, and gives it the queue of what it is told.
    pub(super) fn enter(
        &mut self,
        hello: Hello,
        source: Source,
        config: &Config,
        now: Instant,
    ) -> Result<(Stay, mpsc::Receiver<String>), Refusal> {
        let (code, ticket, old_ticket) = match hello {
            Hello::Host => (self.unused_code()?, Id(random()?), None),
            Hello::Join(code) => (code, Id(random()?), None),
            Hello::Resume(code, ticket) => (code, ticket, Some(ticket)),
            Hello::Rejoin(code, ticket) => (code, Id(random()?), Some(ticket)),
        };
        if hello != Hello::Host {
            // A right code is refused too, or the refusal would tell which codes are wrong.
            if !self.guesses.may_guess(source, config.guesses_per_minute_max, now) {
                return Err(Refusal::Guesses);
            }
            if !self.rooms.contains_key(&code) {
                self.guesses.count_wrong(source, config.guesses_per_minute_max, now);
                old_ticket.ok_or(Refusal::NoRoom)?;
            }
        }
        if !self.rooms.contains_key(&code) {
            self.check_space(source, config)?;
        }
        let empty = Room { members: Vec::new(), opener: source, joined_at: now, left_at: now };
        let room = self.rooms.entry(code).or_insert(empty);
        if let Some(old) = old_ticket.map(id_of) {
            room.remove(|member| member.id == old, now);
        }
        if room.members.len() >= MEMBERS_MAX {
            return Err(Refusal::RoomFull);
        }

        let id = id_of(ticket);
        let ice = |id| Notice::Ice(turn::ice_servers(config, id, SystemTime::now()));
        room.remove(|it| !(it.tell(&ice(it.id)) && it.tell(&Notice::Joined(id))), now);
        self.entries += 1;
        let (queue, notices) = mpsc::channel(QUEUED_NOTICES_MAX);
        let member = Member { id, entry: self.entries, queue };
        let members = room.members.iter().map(|it| it.id).collect();
        let has_site = config.site.is_some();
        member.tell(&ice(id));
        member.tell(&Notice::Welcome(Welcome { code, id, ticket, has_site, members }));
        room.members.push(member);
        room.joined_at = now;
        Ok((Stay { code, entry: self.entries }, notices))
    }

    /// Passes a signal to another member of the sender's own room, if there is such a one.
    pub(super) fn relay(&mut self, stay: Stay, to: Id, signal: Signal, now: Instant) {
        if let Some(room) = self.rooms.get_mut(&stay.code)
            && let Some(sender) = room.members.iter().find(|it| it.entry == stay.entry)
            && sender.id != to
        {
            let notice = Notice::From(sender.id, signal);
            room.remove(|member| member.id == to && !member.tell(&notice), now);
        }
    }

    pub(super) fn leave(&mut self, stay: Stay, now: Instant) {
        if let Some(room) = self.rooms.get_mut(&stay.code) {
            room.remove(|member| member.entry == stay.entry, now);
        }
    }

    /// Closes the rooms that have been empty or idle for too long.
    pub(super) fn expire(&mut self, config: &Config, now: Instant) {
        self.guesses.forget_old(now);
        self.rooms.retain(|_, room| {
            if room.members.is_empty() {
                return now - room.left_at < config.empty_room_lifetime;
            }
            let is_idle = now - room.joined_at >= config.idle_room_lifetime;
            for member in room.members.iter().filter(|_| is_idle) {
                member.tell(&Notice::Refused(Refusal::Idle));
            }
            !is_idle
        });
    }

    fn check_space(&self, source: Source, config: &Config) -> Result<(), Refusal> {
        if self.rooms.len() >= config.rooms_max {
            return Err(Refusal::ServerFull);
        }
        let opened = self.rooms.values().filter(|room| room.opener == source).count();
        if opened >= config.rooms_per_address_max { Err(Refusal::AddressFull) } else { Ok(()) }
    }

    fn unused_code(&self) -> Result<Code, Refusal> {
        for _ in 0..64 {
            let code = Code::of_number(random()?);
            if !self.rooms.contains_key(&code) {
                return Ok(code);
            }
        }
        Err(Refusal::ServerFull)
    }
}

impl Room {
    /// Puts members out and tells the rest. Any who are too far behind to be told go too.
    fn remove(&mut self, mut goes: impl FnMut(&Member) -> bool, now: Instant) {
        let mut gone: Vec<Member> = self.members.extract_if(.., |it| goes(it)).collect();
        while let Some(Member { id, .. }) = gone.pop() {
            self.left_at = now;
            gone.extend(self.members.extract_if(.., |it| !it.tell(&Notice::Left(id))));
        }
    }
}

impl Member {
    /// Says whether there was space in its queue.
    fn tell(&self, notice: &Notice) -> bool {
        self.queue.try_send(notice.to_string()).is_ok()
    }
}

/// A member's number is a hash of its secret ticket. So even a server that has just restarted can
/// give a member its old number, and no other member can claim it.
fn id_of(ticket: Id) -> Id {
    let hash = Sha1::digest(ticket.0.to_be_bytes());
    Id(u128::from_be_bytes(std::array::from_fn(|index| hash[index])))
}

fn random() -> Result<u128, Refusal> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).map_err(|_| Refusal::ServerFull)?;
    Ok(u128::from_be_bytes(bytes))
}
