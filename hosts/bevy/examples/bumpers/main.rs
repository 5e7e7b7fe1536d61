//! A Dacapo game that Bevy draws. Push the ball with the arrows, and leave with Escape. The run is then
//! verified, and written to the file that you name, if you name one.
//!
//!     cargo run -p dacapo-bevy --features example --example bumpers -- a.replay

mod game;

use std::error::Error;

use bevy::prelude::*;
use dacapo_bevy::{AdvanceRunner, DacapoPlugin, Happened, LocalInputs, Runner, ToFloat};
use dacapo_replay::{MemoryFile, VerifyOptions, verify};
use dacapo_sim::{AnyGame, Button, Buttons, Simulation};
use game::{BALL_RADIUS, BUMPERS, Bump, Bumpers, HALF_ARENA};

type Game = Runner<Bumpers, Bump>;

const KEYS: [(KeyCode, Button); 4] = [
    (KeyCode::ArrowUp, Button::Up),
    (KeyCode::ArrowDown, Button::Down),
    (KeyCode::ArrowLeft, Button::Left),
    (KeyCode::ArrowRight, Button::Right),
];

#[derive(Component)]
struct Ball;

/// How brightly it is lit is Bevy's own business, and no part of the game's state.
#[derive(Component)]
struct Bumper {
    index: u8,
    light: f32,
}

fn main() -> Result<(), Box<dyn Error>> {
    let replay = MemoryFile::new();
    let runner: Game = Runner::new(Simulation::default())
        .with_events(|game: &Bumpers| game.bumps.read().to_vec())
        .record_to(replay.clone());
    let window = Window { title: "bumpers".into(), resolution: (800, 560).into(), ..default() };
    App::new()
        .add_plugins(DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() }))
        .add_plugins(DacapoPlugin::<Bumpers, Bump>::default())
        .insert_non_send(runner)
        .insert_resource(ClearColor(Color::srgb_u8(11, 14, 24)))
        .add_systems(Startup, spawn)
        .add_systems(
            Update,
            (read_keys.before(AdvanceRunner), (move_ball, light_bumpers).after(AdvanceRunner)),
        )
        .run();

    let bytes = replay.to_vec();
    let report = verify(&bytes[..], &[AnyGame::of::<Bumpers>()], &VerifyOptions::default());
    let end = report.verified.unwrap_or_default();
    println!("{} at tick {}, with a score of {}", report.verdict(), end.tick, end.outcome.score());
    Ok(std::env::args_os().nth(1).map_or(Ok(()), |path| std::fs::write(path, bytes))?)
}

/// Dacapo's y goes down the screen, and Bevy's up.
fn place([x, y]: [f32; 2], layer: f32) -> Vec3 {
    Vec3::new(x, -y, layer)
}

fn spawn(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<ColorMaterial>>,
) {
    let mut look = |mesh: Mesh, color| {
        (Mesh2d(meshes.add(mesh)), MeshMaterial2d(materials.add(ColorMaterial::from_color(color))))
    };
    let disc = |radius: f32| Circle::new(radius).mesh().resolution(64).build();
    commands.spawn(Camera2d);
    let floor = Rectangle::from_size(Vec2::from(HALF_ARENA.to_float()) * 2.0);
    commands.spawn(look(floor.into(), Color::srgb_u8(27, 33, 56)));
    commands.spawn((Ball, look(disc(BALL_RADIUS.to_float()), Color::WHITE)));
    for (index, bumper) in (0..).zip(BUMPERS) {
        let transform = Transform::from_translation(place(bumper.center.to_float(), 1.0));
        commands.spawn((
            Bumper { index, light: 0.0 },
            transform,
            look(disc(bumper.radius.to_float()), Color::BLACK),
        ));
    }
}

fn read_keys(
    keys: Res<ButtonInput<KeyCode>>,
    mut inputs: ResMut<LocalInputs>,
    mut exit: MessageWriter<AppExit>,
) {
    let down = KEYS.into_iter().filter(|&(key, _)| keys.pressed(key) || keys.just_pressed(key));
    inputs.0[0] = down.map(|(_, button)| button).collect::<Buttons>().into();
    if keys.just_pressed(KeyCode::Escape) {
        exit.write(AppExit::Success);
    }
}

fn move_ball(game: NonSend<Game>, mut ball: Single<&mut Transform, With<Ball>>) {
    let position = game.previous().ball.position.blend(game.state().ball.position, game.fraction());
    ball.translation = place(position, 2.0);
}

fn light_bumpers(
    mut bumps: MessageReader<Happened<Bump>>,
    time: Res<Time>,
    bumpers: Query<(&mut Bumper, &mut Transform, &MeshMaterial2d<ColorMaterial>)>,
    mut materials: ResMut<Assets<ColorMaterial>>,
) {
    let hit: Vec<u8> = bumps.read().map(|bump| bump.0.what.0).collect();
    for (mut bumper, mut transform, material) in bumpers {
        let faded = bumper.light * (-2.0 * time.delta_secs()).exp();
        bumper.light = if hit.contains(&bumper.index) { 1.0 } else { faded };
        transform.scale = Vec3::splat(1.0 + 0.15 * bumper.light.powi(4));
        if let Some(mut material) = materials.get_mut(material) {
            material.color =
                Color::hsl(200.0 + 35.0 * f32::from(bumper.index), 0.8, 0.35 + 0.45 * bumper.light);
        }
    }
}
