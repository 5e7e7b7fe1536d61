//! The peer's side: a Bevy app with bevy_ggrs, which compares checksums to find a desync.

use std::time::Duration;

use bevy::prelude::*;
use bevy::time::{TimePlugin, TimeUpdateStrategy};
use bevy_ggrs::ggrs::{DesyncDetection, Message, NonBlockingSocket, SessionState};
use bevy_ggrs::prelude::*;
use bevy_ggrs::{LocalInputs, LocalPlayers, RollbackFrameCount};
use dacapo_net::online::PREDICTION_TICKS_MAX;
use twox_hash::XxHash3_64;

use super::wire::{Clock, End};
use super::{Machine, bodies, is_blowing};
use crate::race::{real, with_avx2};

const UPDATES_PER_FRAME_MAX: usize = 8;

/// An input says whether its player blows, and an address is a player.
type Config = GgrsConfig<bool, u8>;

#[derive(Component, Clone, Copy)]
struct Body {
    position: Vec2,
    velocity: Vec2,
}

/// Since the frame began. It is not rolled back.
#[derive(Resource, Default)]
struct Steps(u32);

/// With sparse saving, only confirmed ticks are saved and checked.
pub fn join(clock: &Clock, is_sparse: bool) -> [App; 2] {
    let mut sessions = clock.wire().map(|end| {
        SessionBuilder::<Config>::new()
            .with_max_prediction_window(PREDICTION_TICKS_MAX.into())
            .with_desync_detection_mode(DesyncDetection::On { interval: 1 })
            .with_sparse_saving_mode(is_sparse)
            .with_disconnect_timeout(Duration::from_secs(3600))
            .add_player(PlayerType::Local, end.player.into())
            .and_then(|it| it.add_player(PlayerType::Remote(end.other()), end.other().into()))
            .and_then(|it| it.start_p2p_session(end))
            .expect("it has both players")
    });
    while sessions.iter().any(|session| session.current_state() != SessionState::Running) {
        sessions.iter_mut().for_each(|session| session.poll_remote_clients());
    }
    sessions.map(|session| app(Session::P2P(session)))
}

fn app(session: Session<Config>) -> App {
    let mut app = App::new();
    app.add_plugins((TimePlugin, GgrsPlugin::<Config>::default()))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / 60))
        .insert_resource(session)
        .init_resource::<Steps>()
        .rollback_component_with_copy::<Body>()
        .checksum_component::<Body>(hash)
        .add_systems(ReadInputs, choose)
        .add_systems(GgrsSchedule, drift);
    let vector = |it: dacapo_sim::Vec2| Vec2::new(real(it.x), real(it.y));
    for [position, velocity] in bodies().map(|body| body.map(vector)) {
        app.world_mut().spawn((Body { position, velocity }, Rollback));
    }
    app
}

fn hash(Body { position, velocity }: &Body) -> u64 {
    let numbers = [position.x, position.y, velocity.x, velocity.y];
    XxHash3_64::oneshot(numbers.map(f32::to_le_bytes).as_flattened())
}

fn choose(mut commands: Commands, players: Res<LocalPlayers>, frame: Res<RollbackFrameCount>) {
    let inputs = players.0.iter().map(|&player| (player, is_blowing(frame.0 as u32)));
    commands.insert_resource(LocalInputs::<Config>(inputs.collect()));
}

fn drift(
    mut bodies: Query<&mut Body>,
    inputs: Res<PlayerInputs<Config>>,
    mut steps: ResMut<Steps>,
) {
    let wind = Vec2::new(inputs[0].0.into(), inputs[1].0.into());
    with_avx2(
        #[inline(always)]
        || {
            bodies.iter_mut().for_each(|body| {
                let body = body.into_inner();
                body.position += body.velocity + wind;
            });
        },
    );
    steps.0 += 1;
}

impl Machine for App {
    fn frame(&mut self) -> u32 {
        // Its clock begins with an update of no length, and it may skip one to let the other catch up.
        let has_stepped = (0..UPDATES_PER_FRAME_MAX).any(|_| {
            self.update();
            self.world().resource::<Steps>().0 > 0
        });
        assert!(has_stepped, "the session has stopped");
        if let Session::P2P(session) = &mut *self.world_mut().resource_mut::<Session<Config>>() {
            assert!(!session.events().any(|it| matches!(it, GgrsEvent::DesyncDetected { .. })));
        }
        std::mem::take(&mut self.world_mut().resource_mut::<Steps>().0) - 1
    }

    fn total(&mut self) -> [f64; 2] {
        let world = self.world_mut();
        let mut bodies = world.query::<&Body>();
        bodies.iter(world).map(|body| body.position.as_dvec2()).sum::<bevy::math::DVec2>().into()
    }
}

impl NonBlockingSocket<u8> for End<Message> {
    fn send_to(&mut self, message: &Message, _player: &u8) {
        self.put(message.clone());
    }

    fn receive_all_messages(&mut self) -> Vec<(u8, Message)> {
        std::iter::from_fn(|| self.take()).collect()
    }
}
