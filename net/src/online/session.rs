//! `Session`: an online run, from tick 0 until the last goodbye.

use std::time::Duration;

use dacapo_replay::limits::TICKS_MAX;
use dacapo_replay::{Fault, FullTurn, Trace, Turn};
use dacapo_sim::input::FullInput;
use dacapo_sim::sound::Sample;
use dacapo_sim::{Cue, Input, Run, Tick};

use super::exchange::{Exchange, Seating};
use super::link::PACKETS_PER_POLL_MAX;
use super::packet::{Body, Packet};
use super::peer::Peer;
use super::timeline::Timeline;
use super::{Ending, Link, guard};
use crate::events::Observer;

/// A session from a lobby waits this long for a tick, and any session for its last goodbyes.
const SILENCE_MAX: Duration = Duration::from_secs(5);
/// After the end, a peer that has been quiet for this long has gone.
const LINGER_QUIET: Duration = Duration::from_secs(2);
/// Reports go out after this long or this many ticks. So does an urgent message, again.
const REPORT_INTERVAL: Duration = Duration::from_millis(50);
const REPORT_TICKS: u32 = 8;
/// The game waits when this many ticks are not yet compared, which bounds the journal.
const OPEN_TICKS_MAX: u32 = 120;
/// While it is ahead of a peer, it leaves out one tick in this many.
const SKIP_INTERVAL_TICKS: u32 = 15;
/// Nobody answers the very last report, so it is sent this many times.
const LAST_REPORTS: usize = 4;

/// An online run. It predicts what the others do, and rolls back when it finds that it was wrong.
///
/// One that comes from [`Lobby::sendable`](super::Lobby::sendable) can be sent to another thread.
pub struct Session<L: ?Sized = dyn Link> {
    link: Box<L>,
    own: Identity,
    peers: Vec<Peer>,
    exchange: Exchange,
    timeline: Timeline,
    last_tick: Tick,
    /// With no tick confirmed for this long, the game ends.
    patience: Duration,
    ending: Option<Ending>,
    is_closed: bool,
    /// When a tick was last confirmed, or the game ended.
    progress_at: Duration,
    reported: (Duration, Tick),
    rollback_ticks: u32,
    ticks_due: u32,
}

/// Who this peer is.
pub(super) struct Identity {
    pub player: u8,
    pub token: u32,
    /// For a peer that is still in its lobby.
    pub greeting: Vec<u8>,
}

impl<L: Link + ?Sized> Session<L> {
    pub(super) fn new(
        link: Box<L>,
        own: Identity,
        peers: Vec<Peer>,
        exchange: Exchange,
        timeline: Timeline,
        now: Duration,
    ) -> Self {
        Self {
            link,
            own,
            peers,
            exchange,
            timeline,
            last_tick: Tick(TICKS_MAX),
            patience: SILENCE_MAX,
            ending: None,
            is_closed: false,
            progress_at: now,
            reported: (Duration::ZERO, Tick::ZERO),
            rollback_ticks: 0,
            ticks_due: 0,
        }
    }

    /// Goes on from a tick that the machines have agreed on, and waits for them without end. Its
    /// players, on the link and in its ending, are those machines. Both `runs` are at that tick.
    pub(crate) fn resume(
        link: Box<L>,
        token: u32,
        seating: Seating,
        input_delay: u8,
        [confirmed, predicted]: [Box<dyn Run>; 2],
        now: Duration,
    ) -> Option<Self> {
        let tick = confirmed.tick();
        let own = Identity { player: seating.own, token, greeting: Vec::new() };
        let others = (0..seating.machines.len() as u8).filter(|&machine| machine != own.player);
        let peers = others.map(|machine| Peer::new(machine, token, tick, now)).collect();
        let exchange = Exchange::new(seating, input_delay, tick).ok()?;
        let session =
            Self::new(link, own, peers, exchange, Timeline::new(confirmed, predicted), now);
        Some(Self { patience: Duration::MAX, ..session })
    }

    pub(crate) fn link(&mut self) -> &mut L {
        &mut self.link
    }

    /// Takes one tick, unless it must wait for the others, and returns whether it did.
    ///
    /// `choose` gives this player's input, once for each tick. It is shown the predicted run, and the
    /// inputs that the delay still holds back. `record` is given each turn as it is confirmed, in the
    /// way that [`Recorder::record`](dacapo_replay::Recorder::record) takes it. After a crash, or
    /// any other [ending](Self::ending), go on calling until it [is closed](Self::is_closed).
    pub fn advance(
        &mut self,
        now: Duration,
        choose: impl FnOnce(&dyn Run, &[Input]) -> Input,
        mut record: impl FnMut(&Turn, Option<&dyn Run>),
    ) -> Result<bool, Fault> {
        let choose = |run: &dyn Run, pending: &[FullInput]| {
            choose(run, &pending.iter().map(|it| it.input).collect::<Vec<_>>()).into()
        };
        self.advance_full(now, choose, |turn, after| record(&turn.clone().without_actions(), after))
    }

    /// The same with the game's named actions.
    pub fn advance_full(
        &mut self,
        now: Duration,
        choose: impl FnOnce(&dyn Run, &[FullInput]) -> FullInput,
        record: impl FnMut(&FullTurn, Option<&dyn Run>),
    ) -> Result<bool, Fault> {
        let mut choose = Some(choose);
        let for_only_seat = |run: &dyn Run, _, pending: &[FullInput]| {
            choose.take().map(|choose| choose(run, pending)).unwrap_or_default()
        };
        self.advance_observed(now, for_only_seat, record, &mut ())
    }

    /// The same, choosing for each seat at this machine, and showing each step that leads to the
    /// predicted run to an `observer`.
    pub(crate) fn advance_observed(
        &mut self,
        now: Duration,
        mut choose: impl FnMut(&dyn Run, u8, &[FullInput]) -> FullInput,
        record: impl FnMut(&FullTurn, Option<&dyn Run>),
        observer: &mut dyn Observer,
    ) -> Result<bool, Fault> {
        self.poll(now);
        self.timeline.sounds.fresh.clear();
        self.rollback_ticks = 0;
        let confirmed = self.confirmed().tick();
        let present = self.timeline.present();
        if self.ending.is_some() || confirmed > self.first_open_tick() + OPEN_TICKS_MAX {
            return Ok(false);
        }
        let advance =
            self.exchange.advance(|seat, pending| choose(&*self.timeline.predicted, seat, pending));
        let applied = self.timeline.apply(advance, self.last_common_tick(), record, observer);
        if self.confirmed().tick() > confirmed {
            self.progress_at = now;
        }
        if applied.is_err() {
            self.end(Ending::Crashed(self.own.player), now);
        }
        self.judge(now);
        self.send_packets(now);
        self.rollback_ticks = applied?;
        Ok(self.timeline.present() > present)
    }

    /// Reads and answers packets, and takes no tick. Between ticks, this keeps the ping true.
    pub fn poll(&mut self, now: Duration) {
        if self.is_closed {
            return;
        }
        for _ in 0..PACKETS_PER_POLL_MAX {
            let Some((player, bytes)) = self.link.receive() else { break };
            self.hear(player, &bytes, now);
        }
        if let Some(player) = self.exchange.poll() {
            self.end(Ending::Silent(player), now);
        }
        self.judge(now);
        self.send_packets(now);
    }

    /// Makes the run finish at this tick, if it has not passed it.
    pub fn stop_at(&mut self, tick: Tick) {
        self.last_tick = self.last_tick.min(tick);
    }

    /// Ends the game for everybody, unless it has ended.
    pub fn leave(&mut self, now: Duration) {
        self.end(Ending::Left(self.own.player), now);
    }

    /// Why the game has stopped. Until it is closed, this can still turn into a desync.
    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    /// Whether it has ended, and the others have had its last inputs and hashes or have gone.
    pub fn is_closed(&self) -> bool {
        self.is_closed
    }

    /// The run on confirmed inputs alone: the one to record.
    pub fn confirmed(&self) -> &dyn Run {
        &*self.timeline.confirmed
    }

    /// The run to show. After the end, it is where the confirmed one is.
    pub fn predicted(&self) -> &dyn Run {
        &*self.timeline.predicted
    }

    /// The sounds that the last [`advance`](Self::advance) set off, less those heard before a rollback.
    pub fn cues(&self) -> &[Cue] {
        &self.timeline.sounds.fresh.cues
    }

    /// The same for recorded sounds.
    pub fn samples(&self) -> &[Sample] {
        &self.timeline.sounds.fresh.samples
    }

    /// How many ticks the last [`advance`](Self::advance) rolled back.
    pub fn rollback_ticks(&self) -> u32 {
        self.rollback_ticks
    }

    /// The longest round trip to a peer, once one is known.
    pub fn ping(&self) -> Option<Duration> {
        self.peers.iter().filter_map(|peer| peer.ping.round_trip).max()
    }

    /// Whether this peer runs ahead of another. See [`skips_tick`](Self::skips_tick).
    pub fn is_ahead(&self) -> bool {
        self.exchange.lead_ticks() >= 2
    }

    /// Whether to leave out the tick that has just fallen due, so that a slower peer catches up.
    /// Ask once for each tick.
    pub fn skips_tick(&mut self) -> bool {
        self.ticks_due = self.ticks_due.wrapping_add(1);
        self.is_ahead() && self.ticks_due.is_multiple_of(SKIP_INTERVAL_TICKS)
    }

    /// Who plays here, from 0.
    pub fn player(&self) -> u8 {
        self.own.player
    }

    /// After a desync, what this peer really computed in the step that led to it.
    pub fn trace(&self) -> Option<Trace> {
        let Some(Ending::Desync(_, tick)) = self.ending else { return None };
        self.timeline.journal.trace(self.confirmed(), tick)
    }

    fn hear(&mut self, player: u8, bytes: &[u8], now: Duration) {
        let Ok(Packet { token, body }) = Packet::decode(bytes) else { return };
        let is_sender = |peer: &&mut Peer| (peer.player, peer.token) == (player, token);
        let Some(peer) = self.peers.iter_mut().find(is_sender) else { return };
        peer.heard_at = now;
        match body {
            Body::Hello { wants_answer: true, .. } => self.link.send(player, &self.own.greeting),
            Body::Hello { .. } => {}
            Body::Inputs(message) => {
                if let Some(stamp) = guard::pong_stamp(&message) {
                    peer.ping.answer(stamp, now);
                }
                self.exchange.deliver(player, &message);
            }
            Body::Report(report) => peer.hear(&report, &self.timeline.journal),
        }
    }

    /// Notices any ending.
    fn judge(&mut self, now: Duration) {
        let desyncs = self.peers.iter().filter_map(|peer| Some((peer.desync()?, peer.player)));
        let run = self.confirmed();
        let waited = now.saturating_sub(self.progress_at);
        if let Some((tick, player)) = desyncs.min() {
            self.end(Ending::Desync(player, tick), now);
            self.ending = Some(Ending::Desync(player, tick));
        } else if run.outcome().is_over() || run.tick() >= self.last_tick {
            self.end(Ending::Finished, now);
        } else if run.tick() >= self.last_common_tick() || waited >= self.patience {
            let farewell = self.peers.iter().find_map(|peer| match peer.farewell?.0 {
                Ending::Finished => Some(Ending::Left(peer.player)),
                Ending::Silent(player) | Ending::Desync(player, _) if player == self.own.player => {
                    // They blame us. Their hashes will show a desync soon enough.
                    Some(Ending::Left(peer.player))
                }
                theirs => Some(theirs),
            });
            let quietest = self.peers.iter().min_by_key(|peer| peer.heard_at);
            let silence = Ending::Silent(quietest.map_or(self.own.player, |peer| peer.player));
            self.end(farewell.unwrap_or(silence), now);
        }
        self.timeline.journal.forget_before(self.first_open_tick() - 1);
    }

    fn end(&mut self, ending: Ending, now: Duration) {
        if self.ending.is_none() {
            self.ending = Some(ending);
            self.progress_at = now;
            self.timeline.return_to_confirmed();
        }
    }

    fn send_packets(&mut self, now: Duration) {
        let token = self.own.token;
        for (player, message) in self.exchange.take_outgoing() {
            let Some(peer) = self.peers.iter_mut().find(|it| it.player == player) else { continue };
            if let Some(stamp) = guard::ping_stamp(&message) {
                peer.ping.ask(stamp, now);
            }
            let is_urgent = guard::is_urgent(&message);
            let packet = Packet { token, body: Body::Inputs(message) }.encode();
            self.link.send(player, &packet);
            if is_urgent {
                peer.urgent = Some((packet, now));
            }
        }
        let journal = &self.timeline.journal;
        let since = |then| now.saturating_sub(then);
        let is_gone = |peer: &Peer| peer.is_done(journal) || since(peer.heard_at) >= LINGER_QUIET;
        self.is_closed = self.ending.is_some()
            && (self.peers.iter().all(is_gone) || since(self.progress_at) >= SILENCE_MAX);
        let is_due = since(self.reported.0) >= REPORT_INTERVAL
            || journal.tick() >= self.reported.1 + REPORT_TICKS;
        if !is_due && !self.is_closed {
            return;
        }
        self.reported = (now, journal.tick());
        for peer in &mut self.peers {
            // ggrs would repeat it too, but only after 200 ms of the wall clock.
            if let Some((packet, sent_at)) = &mut peer.urgent
                && since(*sent_at) >= REPORT_INTERVAL
            {
                self.link.send(peer.player, packet);
                *sent_at = now;
            }
            let report =
                Packet { token, body: Body::Report(peer.report(journal, self.ending)) }.encode();
            let copies = if self.is_closed { LAST_REPORTS } else { 1 };
            (0..copies).for_each(|_| self.link.send(peer.player, &report));
        }
    }

    fn first_open_tick(&self) -> Tick {
        self.peers.iter().map(Peer::first_open_tick).min().unwrap_or(self.confirmed().tick())
    }

    /// A peer that has stopped is followed as far as it came, so that the replays end alike. After a
    /// crash that is one tick more, to meet the same crash.
    fn last_common_tick(&self) -> Tick {
        let farewells = self.peers.iter().filter_map(|peer| peer.farewell);
        let ends = farewells.map(|(why, tick)| tick + u32::from(matches!(why, Ending::Crashed(_))));
        ends.fold(self.last_tick, Tick::min)
    }
}
