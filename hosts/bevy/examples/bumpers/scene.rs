//! What Bevy shows of the game. It reads the state and the events, and changes neither.

use bevy::prelude::*;
use dacapo_bevy::{Happened, Runner, ToFloat};

use crate::game::{BALL_RADIUS, BUMPERS, Bump, Bumpers, HALF_ARENA};

type Game = Runner<Bumpers, Bump>;

const FLOOR: Color = Color::srgb_u8(22, 27, 48);
const WALL: Color = Color::srgb_u8(92, 108, 170);

#[derive(Component)]
pub struct Ball;

/// How brightly it is lit is Bevy's own business, and no part of the game's state.
#[derive(Component)]
pub struct Bumper {
    index: u8,
    light: f32,
}

/// Dacapo's y goes down the screen, and Bevy's up.
fn place([x, y]: [f32; 2], layer: f32) -> Vec3 {
    Vec3::new(x, -y, layer)
}

pub fn spawn(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<ColorMaterial>>,
) {
    let mut look = |mesh: Mesh, color, position: Vec3| {
        let material = materials.add(ColorMaterial::from_color(color));
        (Mesh2d(meshes.add(mesh)), MeshMaterial2d(material), Transform::from_translation(position))
    };
    let disc = |radius: f32| Circle::new(radius).mesh().resolution(64).build();
    let ring = |radius: f32| Annulus::new(radius - 4.0, radius).mesh().resolution(64).build();
    let arena = Vec2::from(HALF_ARENA.to_float()) * 2.0;

    commands.insert_resource(ClearColor(Color::srgb_u8(11, 14, 24)));
    commands.spawn(Camera2d);
    commands.spawn(look(Rectangle::from_size(arena + 8.0).into(), WALL, Vec3::NEG_Z));
    commands.spawn(look(Rectangle::from_size(arena).into(), FLOOR, Vec3::ZERO));
    commands.spawn((Ball, look(disc(BALL_RADIUS.to_float()), Color::WHITE, Vec3::ZERO)));
    for (index, bumper) in (0..).zip(BUMPERS) {
        let radius = bumper.radius.to_float();
        let position = place(bumper.center.to_float(), 1.0);
        commands
            .spawn((Bumper { index, light: 0.0 }, look(disc(radius), FLOOR, position)))
            .with_child(look(ring(radius), Color::WHITE.with_alpha(0.6), Vec3::Z))
            .with_child(look(ring(radius * 0.55), Color::WHITE.with_alpha(0.2), Vec3::Z));
    }
}

pub fn move_ball(game: NonSend<Game>, mut ball: Single<&mut Transform, With<Ball>>) {
    let position = game.previous().ball.position.blend(game.state().ball.position, game.fraction());
    ball.translation = place(position, 3.0);
}

pub fn light_bumpers(
    mut bumps: MessageReader<Happened<Bump>>,
    time: Res<Time>,
    bumpers: Query<(&mut Bumper, &mut Transform, &MeshMaterial2d<ColorMaterial>)>,
    mut materials: ResMut<Assets<ColorMaterial>>,
) {
    let hit: Vec<Bump> = bumps.read().map(|Happened(event)| event.what).collect();
    for (mut bumper, mut transform, material) in bumpers {
        let faded = bumper.light * (-2.0 * time.delta_secs()).exp();
        bumper.light = if hit.contains(&Bump(bumper.index)) { 1.0 } else { faded };
        transform.scale = Vec3::splat(1.0 + 0.15 * bumper.light.powi(4));
        if let Some(mut material) = materials.get_mut(material) {
            let hue = 200.0 + 35.0 * f32::from(bumper.index);
            material.color = Color::hsl(hue, 0.8, 0.35 + 0.45 * bumper.light);
        }
    }
}

pub fn show_score(game: NonSend<Game>, mut window: Single<&mut Window>) {
    window.title = format!("bumpers: {}", game.state().score);
}
