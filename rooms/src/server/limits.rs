//! Counts what each address uses: its connections, and its guesses at codes.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::{Config, lock};
use crate::protocol::Refusal;

const MINUTE: Duration = Duration::from_secs(60);
/// So many connections beyond a limit are kept just long enough to be told why they are refused.
const SPARE_CONNECTIONS: usize = 64;
const SPARE_CONNECTIONS_PER_ADDRESS: usize = 4;
/// Beyond this many, the addresses that guess share one allowance.
const GUESSERS_MAX: usize = 1 << 16;
/// An IPv6 /48, which one person can get, may guess as much as this many of its /64 networks.
const NETWORKS_PER_SITE: u32 = 8;

/// Where a client is: an IPv4 address, or an IPv6 /64, all of which one machine can use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Source(IpAddr);

impl From<IpAddr> for Source {
    fn from(ip: IpAddr) -> Self {
        Self(match ip.to_canonical() {
            IpAddr::V6(ip) => Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into(),
            ip => ip,
        })
    }
}

/// Allows so many events at once, and gives each back at an even pace over a minute.
#[derive(Clone, Copy, Debug)]
pub(super) struct Allowance {
    whole_at: Instant,
}

impl Allowance {
    pub(super) fn new(now: Instant) -> Self {
        Self { whole_at: now }
    }

    pub(super) fn has_one(self, per_minute: u32, now: Instant) -> bool {
        let owed = self.whole_at.saturating_duration_since(now);
        MINUTE.checked_div(per_minute).is_some_and(|cost| owed + cost <= MINUTE)
    }

    pub(super) fn spend(&mut self, per_minute: u32, now: Instant) {
        self.whole_at = self.whole_at.max(now) + MINUTE / per_minute.max(1);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Guesser {
    Source(Source),
    Site(u64),
    AllTheRest,
}

/// The wrong codes of the last minute.
#[derive(Debug, Default)]
pub(super) struct Guesses(HashMap<Guesser, Allowance>);

impl Guesses {
    /// Those that a guess is charged to, each with its allowance for a minute.
    fn payers(&self, source: Source, per_minute: u32) -> Vec<(Guesser, u32)> {
        let mut payers = vec![(Guesser::Source(source), per_minute)];
        if let IpAddr::V6(ip) = source.0 {
            let site = Guesser::Site((ip.to_bits() >> 80) as u64);
            payers.push((site, per_minute.saturating_mul(NETWORKS_PER_SITE)));
        }
        for (payer, _) in &mut payers {
            if self.0.len() >= GUESSERS_MAX && !self.0.contains_key(payer) {
                *payer = Guesser::AllTheRest;
            }
        }
        payers
    }

    pub(super) fn may_guess(&self, source: Source, per_minute: u32, now: Instant) -> bool {
        self.payers(source, per_minute).into_iter().all(|(payer, per_minute)| {
            self.0.get(&payer).unwrap_or(&Allowance::new(now)).has_one(per_minute, now)
        })
    }

    pub(super) fn count_wrong(&mut self, source: Source, per_minute: u32, now: Instant) {
        for (payer, per_minute) in self.payers(source, per_minute) {
            self.0.entry(payer).or_insert(Allowance::new(now)).spend(per_minute, now);
        }
    }

    pub(super) fn forget_old(&mut self, now: Instant) {
        self.0.retain(|_, allowance| allowance.whole_at > now);
    }
}

/// The open connections, for each address and, under `None`, in all.
#[derive(Clone, Debug, Default)]
pub(super) struct Connections(Arc<Mutex<HashMap<Option<Source>, usize>>>);

/// One place in a count of connections, which is given back when this is dropped.
#[derive(Debug)]
pub(super) struct Place {
    connections: Connections,
    key: Option<Source>,
    /// It is there if the place is one of the spare ones.
    pub(super) refusal: Option<Refusal>,
}

impl Connections {
    /// A place among all the connections.
    pub(super) fn enter(&self, config: &Config) -> Option<Place> {
        self.take(None, config.connections_max, SPARE_CONNECTIONS, Refusal::ServerFull)
    }

    /// A place among one address's connections.
    pub(super) fn enter_from(&self, source: Source, config: &Config) -> Option<Place> {
        let most = config.connections_per_address_max;
        self.take(Some(source), most, SPARE_CONNECTIONS_PER_ADDRESS, Refusal::AddressFull)
    }

    pub(super) fn count(&self) -> usize {
        lock(&self.0).get(&None).copied().unwrap_or(0)
    }

    fn take(&self, key: Option<Source>, most: usize, spare: usize, why: Refusal) -> Option<Place> {
        let mut counts = lock(&self.0);
        let count = counts.entry(key).or_default();
        if *count >= most.saturating_add(spare) {
            return None;
        }
        *count += 1;
        Some(Place { connections: self.clone(), key, refusal: (*count > most).then_some(why) })
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        let mut counts = lock(&self.connections.0);
        match counts.get_mut(&self.key) {
            Some(count) if *count > 1 => *count -= 1,
            _ => drop(counts.remove(&self.key)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn source(number: u32) -> Source {
        IpAddr::from(number.to_be_bytes()).into()
    }

    #[test]
    fn a_guess_comes_back_after_its_share_of_a_minute() {
        let start = Instant::now();
        let mut guesses = Guesses::default();
        (0..10).for_each(|_| guesses.count_wrong(source(1), 10, start));
        assert!(!guesses.may_guess(source(1), 10, start + Duration::from_secs(5)));
        assert!(guesses.may_guess(source(1), 10, start + Duration::from_secs(6)));
        guesses.forget_old(start + MINUTE);
        assert!(guesses.0.is_empty());
    }

    #[test]
    fn more_guessers_than_the_table_holds_share_one_allowance() {
        let now = Instant::now();
        let mut guesses = Guesses::default();
        (0..GUESSERS_MAX as u32 + 10).for_each(|it| guesses.count_wrong(source(it), 10, now));
        assert_eq!(guesses.0.len(), GUESSERS_MAX + 1);
        assert!(!guesses.may_guess(source(u32::MAX), 10, now));
        assert!(guesses.may_guess(source(0), 10, now));
    }

    #[test]
    fn an_ipv4_address_is_the_same_source_on_an_ipv6_socket() {
        let [plain, mapped, other] = ["192.0.2.1", "::ffff:192.0.2.1", "::ffff:192.0.2.2"]
            .map(|it| Source::from(it.parse::<IpAddr>().unwrap()));
        assert_eq!(plain, mapped);
        assert_ne!(mapped, other);
    }
}
