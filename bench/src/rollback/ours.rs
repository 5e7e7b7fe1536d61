//! Dacapo's side: a `Session`, with its hashes and its journal.

use std::time::Duration;

use dacapo_net::online::{Link, Lobby, Seat, Session};
use dacapo_sim::{
    About, AnyGame, Body, Button, Entities, Game, Input, Outcome, Picture, Run, Setup, State, Step,
    Store, System, TICKS_PER_SECOND, View, systems, vec2,
};

use super::wire::{Clock, End};
use super::{ENTITIES, Machine, bodies, is_blowing};
use crate::race::real;

/// More than it takes for the sessions to find each other, on a wire with no delay.
const GREETINGS: usize = 50;

#[derive(State, Clone)]
struct Leaves {
    entities: Entities,
    bodies: Store<Body>,
}

pub struct Ours {
    session: Session,
    clock: Clock,
}

pub fn join(clock: &Clock) -> [Ours; 2] {
    let mut lobbies = clock.wire().map(|end| {
        let run = AnyGame::of::<Leaves>().start(Setup::new(&Leaves::ABOUT).with_players(2));
        let seat = Seat::new(end.player);
        Lobby::new(end, run.expect("it takes two"), seat).expect("the seat is one of them")
    });
    for lobby in [0, 1, 0, 1] {
        lobbies[lobby].poll(Duration::ZERO).expect("they agree");
    }
    let mut sessions = lobbies.map(|lobby| lobby.start(Duration::ZERO).expect("both have come"));
    (0..GREETINGS).for_each(|turn| sessions[turn % 2].poll(Duration::ZERO));
    sessions.map(|session| Ours { session, clock: clock.clone() })
}

impl Machine for Ours {
    fn frame(&mut self) -> u32 {
        let now = Duration::from_secs(self.clock.now().into()) / TICKS_PER_SECOND;
        let choose = |run: &dyn Run, _: &[Input]| match is_blowing(run.tick().0) {
            true => Button::Right.into(),
            false => Input::IDLE,
        };
        let has_stepped = self.session.advance(now, choose, |_, _| {}).expect("it does not crash");
        assert!(has_stepped, "the session has stopped: {:?}", self.session.ending());
        self.session.rollback_ticks()
    }

    fn total(&mut self) -> [f64; 2] {
        let leaves = self.session.predicted().downcast::<Leaves>().expect("it is the game").state();
        let add = |[x, y]: [f64; 2], Body { position, .. }: &Body| {
            [x + f64::from(real(position.x)), y + f64::from(real(position.y))]
        };
        leaves.bodies.values().iter().fold([0.0; 2], add)
    }
}

impl Link for End<Vec<u8>> {
    fn send(&mut self, _player: u8, packet: &[u8]) {
        self.put(packet.into());
    }

    fn receive(&mut self) -> Option<(u8, Vec<u8>)> {
        self.take()
    }
}

impl Game for Leaves {
    const ABOUT: About = About::new("leaves", 100, 100).players(2);
    type Content = ();

    fn start((): &(), _: &Setup) -> Self {
        let mut leaves = Self { entities: Entities::with_cap(ENTITIES), bodies: Store::new() };
        for [position, velocity] in bodies() {
            let entity = leaves.entities.spawn().expect("there is room");
            leaves.bodies.insert(&leaves.entities, entity, Body { position, velocity });
        }
        leaves
    }

    fn systems(&self) -> &'static [System<Self>] {
        systems![drift]
    }

    fn draw(&self, (): &(), _: &View, _: &mut Picture) {}

    fn outcome(&self) -> Outcome {
        Outcome::default()
    }
}

fn drift(leaves: &mut Leaves, step: &mut Step<Leaves>) {
    let [across, down] = [0, 1].map(|player| step.input(player).holds(Button::Right).into());
    let wind = vec2(across, down);
    leaves.bodies.values_mut().for_each(|body| body.position += body.velocity + wind);
}
