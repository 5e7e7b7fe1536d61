//! Keeps one machine in its room: gets it in, answers the server, and brings it back after a loss.

use std::sync::{Arc, Mutex};
use std::task::{Context, Poll};
use std::time::Duration;

use dacapo_net::party::{Address, Invitation};
use web_time::Instant;

use super::error::Failure;
use super::line::{Event, Line};
use super::lock;
use super::mailbox::Mailbox;
use super::mesh::{HANDSHAKE_MAX, Mesh};
use super::server_url::ServerUrl;
use crate::protocol::{Code, Hello, Id, Notice, Refusal, Request, Welcome};

/// How long the server may take to let us in, the first time.
const FIRST_DIAL_MAX: Duration = Duration::from_secs(10);
/// Later tries are shorter, since TCP itself would retry ever more slowly during an outage.
const REDIAL_MAX: Duration = Duration::from_secs(4);
const REDIAL_GAP: Duration = Duration::from_secs(1);
/// A refusal will not be lifted at once, and asking too often would use up our guesses.
const REDIAL_GAP_AFTER_REFUSAL: Duration = Duration::from_secs(7);
/// The server pings every ten seconds.
const SERVER_SILENCE_MAX: Duration = Duration::from_secs(35);
/// How long a joiner searches for its first route.
const ROUTE_WAIT_MAX: Duration = Duration::from_secs(20);
/// Those who were in the room have this long to make their offers, before a reconnect is heeded.
const WELCOME_YOUNG: Duration = Duration::from_secs(15);
/// How long the last packets have to leave.
const FAREWELL: Duration = Duration::from_millis(250);
/// One poll takes no more than this many, so that a flood cannot hold up the links, or a page.
const NOTICES_PER_POLL_MAX: usize = 64;

pub(super) struct Member {
    server: ServerUrl,
    mailbox: Arc<Mutex<Mailbox>>,
    /// What the next line starts with.
    hello: Hello,
    line: Option<Line>,
    /// When the line was dialled or, if there is none, when the next will be.
    dial_at: Instant,
    /// It is there while the line is in the room.
    welcomed_at: Option<Instant>,
    mesh: Mesh,
    /// Whether it has come as a joiner, and has never yet been connected to a peer.
    is_seeking_route: bool,
    /// Since when there has been somebody to seek a route to.
    introduced_at: Option<Instant>,
    /// When the latest search for one began. It is kept, since a link that fails is not.
    searching_at: Option<Instant>,
    dropped_at: Option<Instant>,
}

impl Member {
    pub(super) fn new(server: ServerUrl, hello: Hello, mailbox: Arc<Mutex<Mailbox>>) -> Self {
        Self {
            server,
            mailbox,
            hello,
            line: None,
            dial_at: Instant::now(),
            welcomed_at: None,
            mesh: Mesh::default(),
            is_seeking_route: hello != Hello::Host,
            introduced_at: None,
            searching_at: None,
            dropped_at: None,
        }
    }

    /// Does all that can be done now. It must also be called a few times a second, for its timers.
    pub(super) fn poll(&mut self, context: &mut Context) -> Poll<()> {
        let now = Instant::now();
        if let Err(failure) = self.work(context, now) {
            self.fail(&failure);
            return Poll::Ready(());
        }
        match self.dropped_at {
            Some(at) if now - at >= FAREWELL || !self.has_peers() => Poll::Ready(()),
            _ => Poll::Pending,
        }
    }

    fn work(&mut self, context: &mut Context, now: Instant) -> Result<(), Failure> {
        self.read_mailbox(context, now);
        if self.dropped_at.is_none() {
            self.tend_line(context, now)?;
        }
        self.mesh.poll(
            context,
            now,
            |to, signal| {
                if let Some(line) = self.line.as_mut().filter(|_| self.welcomed_at.is_some()) {
                    line.send(&Request::To(to, signal));
                }
            },
            |from, packet| lock(&self.mailbox).incoming.push(Address::of_number(from.0), packet),
        );
        lock(&self.mailbox).contacts =
            self.mesh.connected().map(|id| Address::of_number(id.0)).collect();
        self.check_route(now)
    }

    fn check_route(&mut self, now: Instant) -> Result<(), Failure> {
        self.is_seeking_route &= !self.has_peers();
        let is_introduced = self.is_seeking_route && !self.mesh.members.is_empty();
        self.introduced_at = is_introduced.then(|| self.introduced_at.unwrap_or(now));
        self.searching_at =
            self.searching_at.max(self.mesh.searching_at()).filter(|_| is_introduced);
        let is_over = |start: Option<Instant>, wait| start.is_some_and(|at| now - at >= wait);
        if is_over(self.searching_at, ROUTE_WAIT_MAX) || is_over(self.introduced_at, HANDSHAKE_MAX)
        {
            return Err(Failure::NoRoute);
        }
        Ok(())
    }

    fn read_mailbox(&mut self, context: &Context, now: Instant) {
        let mut mailbox = lock(&self.mailbox);
        mailbox.waker = Some(context.waker().clone());
        let mut outgoing = std::mem::take(&mut mailbox.outgoing);
        let wants_reconnect = std::mem::take(&mut mailbox.wants_reconnect);
        let is_room_dropped = mailbox.is_room_dropped;
        drop(mailbox);

        while let Some((to, packet)) = outgoing.pop() {
            self.mesh.send(Id(to.number()), packet);
        }
        if is_room_dropped {
            self.dropped_at.get_or_insert(now);
        } else if wants_reconnect {
            self.reconnect(now);
        }
    }

    fn reconnect(&mut self, now: Instant) {
        // With any other hello, it is on its way in already.
        let Hello::Resume(code, ticket) = self.hello else { return };
        let awaits_offers =
            !self.has_peers() && self.welcomed_at.is_some_and(|at| now - at < WELCOME_YOUNG);
        if !(self.is_seeking_route || awaits_offers || self.mesh.has_young_link(now)) {
            self.hello = Hello::Rejoin(code, ticket);
            self.mesh = Mesh::default();
            self.hang_up(now);
        }
    }

    fn tend_line(&mut self, context: &mut Context, now: Instant) -> Result<(), Failure> {
        if self.line.is_none() && now >= self.dial_at {
            self.line = Some(Line::dial(self.server.socket(), self.hello, now));
            self.dial_at = now;
        }
        for _ in 0..NOTICES_PER_POLL_MAX {
            let dial_max = if self.code().is_some() { REDIAL_MAX } else { FIRST_DIAL_MAX };
            let Some(line) = &mut self.line else { return Ok(()) };
            match line.poll(context, now) {
                Poll::Ready(Event::Said(notice)) => self.heed(notice, now)?,
                // A later server may have more to say, which is not for us.
                Poll::Ready(Event::Garbled) if self.welcomed_at.is_some() => {}
                Poll::Ready(Event::Garbled) => self.lose_line(Failure::NotARoomServer, now)?,
                Poll::Ready(Event::Lost(failure)) => self.lose_line(failure, now)?,
                Poll::Pending => {
                    let is_dead = match self.welcomed_at {
                        Some(_) => line.silence(now) >= SERVER_SILENCE_MAX,
                        None => now - self.dial_at >= dial_max,
                    };
                    return if is_dead {
                        self.lose_line(Failure::Unreachable, now)
                    } else {
                        Ok(())
                    };
                }
            }
        }
        context.waker().wake_by_ref();
        Ok(())
    }

    fn heed(&mut self, notice: Notice, now: Instant) -> Result<(), Failure> {
        match (notice, self.welcomed_at) {
            (Notice::Refused(refusal), _) => self.lose_line(Failure::Refused(refusal), now)?,
            (Notice::Ice(servers), _) => self.mesh.ice = servers,
            (Notice::Welcome(welcome), None) => self.come_in(welcome, now),
            (Notice::Joined(id), Some(_)) => self.mesh.meet(id, now)?,
            (Notice::Left(id), Some(_)) => self.mesh.part(id),
            (Notice::From(id, signal), Some(_)) => self.mesh.hear(id, signal, now)?,
            (Notice::Ping, Some(_)) => self.line.iter_mut().for_each(|it| it.send(&Request::Pong)),
            (Notice::Welcome(_), Some(_)) => {}
            (_, None) => self.lose_line(Failure::NotARoomServer, now)?,
        }
        Ok(())
    }

    fn come_in(&mut self, Welcome { code, ticket, has_site, members, .. }: Welcome, now: Instant) {
        self.hello = Hello::Resume(code, ticket);
        self.welcomed_at = Some(now);
        self.mesh.drop_handshakes();
        self.mesh.members = members;
        let link = has_site.then(|| self.server.link(code));
        lock(&self.mailbox).invitation = Some(Invitation::new(code.to_string(), link));
    }

    /// One who has never been in the room fails. Any other tries again, if there is any hope.
    fn lose_line(&mut self, failure: Failure, now: Instant) -> Result<(), Failure> {
        let gap = match failure {
            _ if self.code().is_none() => return Err(failure),
            Failure::Refused(Refusal::Version | Refusal::Idle) if !self.has_peers() => {
                return Err(failure);
            }
            Failure::Refused(refusal) if refusal != Refusal::Idle => REDIAL_GAP_AFTER_REFUSAL,
            _ => REDIAL_GAP,
        };
        // Without the server, the want of a link says nothing about routes.
        if self.is_seeking_route {
            self.mesh.members.clear();
        }
        self.hang_up(now + gap);
        Ok(())
    }

    fn hang_up(&mut self, dial_at: Instant) {
        self.line = None;
        self.welcomed_at = None;
        self.dial_at = dial_at;
    }

    /// The room that it has been in, if any.
    fn code(&self) -> Option<Code> {
        match self.hello {
            Hello::Host | Hello::Join(_) => None,
            Hello::Resume(code, _) | Hello::Rejoin(code, _) => Some(code),
        }
    }

    fn has_peers(&self) -> bool {
        self.mesh.connected().next().is_some()
    }

    fn fail(&self, failure: &Failure) {
        let mut mailbox = lock(&self.mailbox);
        mailbox.failure.get_or_insert_with(|| failure.words(&self.server.site()));
        mailbox.contacts.clear();
    }
}

/// A room whose task was dropped, or has panicked, says so.
impl Drop for Member {
    fn drop(&mut self) {
        self.fail(&Failure::Stopped);
    }
}
