//! Machines that play by themselves, and the checks on what they record.

use std::time::Duration;

use dacapo_net::online::Ending;
use dacapo_net::party::{Confirmed, Match, Offer, Party, PartyError, Profile};
use dacapo_replay::{MemoryFile, Recorder, Verdict, VerifyOptions, verify};
use dacapo_sim::input::{ActionValue, FullInput};
use dacapo_sim::prelude::*;
use dacapo_sim::{AnyGame, Run};

use crate::air::{Aerial, SharedAir};
use crate::game::{AIM, IS_HAUNTED, Walk};

pub const WALK: AnyGame = AnyGame::of::<Walk>();
pub const TICK: Duration = Duration::from_micros(16_667);

pub struct World {
    pub air: SharedAir,
    /// By number. One that has been killed is `None`.
    machines: Vec<Option<Machine>>,
}

pub struct Machine {
    pub party: Party,
    pub error: Option<PartyError>,
    /// It is updated once in this many frames.
    pub sloth: u32,
    pub is_haunted: bool,
    pub held: Option<Button>,
    /// Each replay that it has begun.
    pub files: Vec<MemoryFile>,
    recorder: Option<Recorder<MemoryFile>>,
    rng: Rng,
    frames: u32,
}

pub fn offer(ticks: u32) -> Offer {
    Offer::new(WALK.start(Setup::new(WALK.about())).unwrap()).with_last_tick(Tick(ticks))
}

pub fn with_seats(name: &str, seats: u8) -> Profile {
    let mut profile = Profile::new(name);
    profile.seats = seats;
    profile
}

impl World {
    /// Machine 0 is the host.
    pub fn hosting(seed: u64, offer: Offer) -> Self {
        let mut world = Self { air: SharedAir::new(seed), machines: Vec::new() };
        world.put(0, Party::host(world.aerial(0, None), Profile::new("0"), offer).unwrap());
        world
    }

    /// Players who have come in the order of their numbers, and are five seconds into a match.
    pub fn playing(seed: u64, players: usize, ticks: u32) -> Self {
        let mut world = Self::hosting(seed, offer(ticks));
        (1..players).for_each(|number| world.admit(number, Profile::new(number.to_string())));
        world.begin_match();
        world.pass(5);
        world
    }

    pub fn aerial(&self, machine: usize, host: Option<usize>) -> Aerial {
        Aerial { air: self.air.clone(), machine, host }
    }

    pub fn put(&mut self, number: usize, party: Party) {
        self.machines.resize_with(self.machines.len().max(number + 1), || None);
        self.machines[number] = Some(Machine {
            party,
            error: None,
            sloth: 1,
            is_haunted: false,
            held: None,
            files: Vec::new(),
            recorder: None,
            rng: Rng::new(number as u64),
            frames: 0,
        });
    }

    /// Joins by way of machine 0, and waits until it has the offer or has failed.
    pub fn admit(&mut self, number: usize, profile: Profile) {
        self.put(number, Party::join(self.aerial(number, Some(0)), profile, &[WALK]));
        self.until(20, |world| {
            world[number].party.offer().is_some() || world[number].error.is_some()
        });
    }

    pub fn kill(&mut self, number: usize) -> Machine {
        self.machines[number].take().unwrap()
    }

    pub fn begin_match(&mut self) {
        let before = self.alive().next().and_then(|it| it.party.current()).map(Match::id);
        self.until(20, |world| {
            world
                .machines
                .iter_mut()
                .flatten()
                .for_each(|it| it.party.set_ready(!it.party.is_playing()));
            world.alive().all(|it| it.party.current().is_some_and(|it| Some(it.id()) != before))
        });
    }

    pub fn frame(&mut self) {
        self.air.open().pass(TICK);
        let now = self.air.open().now;
        self.machines.iter_mut().flatten().for_each(|machine| machine.frame(now));
    }

    pub fn pass(&mut self, seconds: u32) {
        (0..seconds * 60).for_each(|_| self.frame());
    }

    #[track_caller]
    pub fn until(&mut self, seconds_max: u32, mut is_so: impl FnMut(&mut Self) -> bool) {
        for _ in 0..seconds_max * 60 {
            if is_so(self) {
                return;
            }
            self.frame();
        }
        let stand = |it: &Machine| {
            (
                it.party.current().map(|it| (it.confirmed().tick(), it.ending())),
                it.party.members(),
                it.error.clone(),
            )
        };
        panic!("it has not come about: {:#?}", self.alive().map(stand).collect::<Vec<_>>());
    }

    pub fn alive(&self) -> impl Iterator<Item = &Machine> {
        self.machines.iter().flatten().filter(|machine| !machine.party.is_closed())
    }

    /// Plays to the end, checks that these machines have one replay that verifies, and returns how
    /// many of its ticks each seat was idle for.
    #[track_caller]
    pub fn finish(&mut self, numbers: &[usize]) -> [u32; 4] {
        self.until(600, |world| numbers.iter().all(|&it| world[it].ending().is_some()));
        let replay = self[numbers[0]].replay();
        for &number in numbers {
            assert_eq!(self[number].ending(), Some(Ending::Finished), "machine {number}");
            assert!(self[number].replay() == replay, "machine {number} has another replay");
        }
        let report = verify(&replay[..], &[WALK], &VerifyOptions::default());
        assert_eq!(report.verdict(), Verdict::Verified);
        let run = self[numbers[0]].game().confirmed();
        assert_eq!(report.verified.unwrap().hash, run.hash());
        run.downcast::<Walk>().unwrap().state().busy_ticks.map(|busy| run.tick().0 - busy)
    }
}

impl std::ops::Index<usize> for World {
    type Output = Machine;

    fn index(&self, number: usize) -> &Machine {
        self.machines[number].as_ref().unwrap()
    }
}

impl std::ops::IndexMut<usize> for World {
    fn index_mut(&mut self, number: usize) -> &mut Machine {
        self.machines[number].as_mut().unwrap()
    }
}

impl Machine {
    pub fn game(&self) -> &Match {
        self.party.current().unwrap()
    }

    pub fn tick(&self) -> u32 {
        self.game().confirmed().tick().0
    }

    pub fn ending(&self) -> Option<Ending> {
        self.party.current()?.ending()
    }

    pub fn replay(&self) -> Vec<u8> {
        self.files.last().unwrap().to_vec()
    }

    fn frame(&mut self, now: Duration) {
        self.frames += 1;
        if !self.frames.is_multiple_of(self.sloth) {
            return;
        }
        if let Err(error) = self.party.poll(now) {
            self.error = Some(error);
        }
        IS_HAUNTED.set(self.is_haunted);
        let choose = |_: &dyn Run, _, _: &[FullInput]| never_idle(self.held, &mut self.rng);
        let record = |confirmed: Confirmed<'_>| match confirmed {
            Confirmed::Start(run) => {
                let file = MemoryFile::new();
                self.recorder = Some(Recorder::new(file.clone(), run));
                self.files.push(file);
            }
            Confirmed::Turn(turn, after) => {
                self.recorder.as_mut().unwrap().record_full(turn, after);
            }
            _ => {}
        };
        if !self.party.current_mut().is_some_and(Match::skips_tick) {
            // A crash shows in the ending.
            let _ = self.party.advance(choose, record);
        }
        IS_HAUNTED.set(false);
        if self.ending().is_some() {
            self.recorder = None;
        }
    }
}

fn never_idle(held: Option<Button>, rng: &mut Rng) -> FullInput {
    let any = *rng.pick(&[Button::Left, Button::Right, Button::Up, Button::A]).unwrap();
    let mut input = FullInput::from(Input::from(held.unwrap_or(any)));
    input.actions = Actions::of::<Walk>([(AIM, ActionValue { x: rng.below(100) as i8, y: 7 })]);
    input
}
