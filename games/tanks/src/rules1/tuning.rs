//! The numbers behind rules 1.

use dacapo_sim::*;

tuning! {
    /// The numbers behind rules 1. Those of rules 2 are [`Tuning2`](crate::Tuning2).
    pub struct Tuning {
        /// At the start. Partners share them, and each brings two more, up to nine.
        lives: 4 in 1..=9,
        /// Units a second; a cell is 80 wide.
        speed: 230 in 40..=2000,
        /// Degrees a second.
        hull_turn: 210 in 30..=360,
        /// Degrees a second, by key; it follows the pointer three times as fast.
        turret_turn: 200 in 30..=1200,
        /// Seconds of driving on a full tank; standing still takes a third as much.
        fuel_s: 90 in 5..=3600,
        /// Ticks from one of the player's shots to the next.
        reload_ticks: 14 in 1..=600,
        /// Units a second.
        shot_speed: 720 in 60..=60_000,
        /// Enemies that a base keeps in the first maze; each later one adds one.
        garrison: 7 in 0..=24,
        /// Ticks from one enemy's launch to the next.
        launch_ticks: 130 in 10..=3600,
        /// Ticks for a base to mend one hit.
        heal_ticks: 80 in 10..=3600,
        /// Units a second, in the first maze.
        enemy_speed: 85 in 30..=300,
        /// Units a second, in the first maze.
        enemy_shot_speed: 230 in 60..=60_000,
        /// Ticks that an enemy aims before it fires, in the first maze.
        enemy_aim_ticks: 55 in 10..=600,
        /// Percent of an enemy's turns that lead to the player, added with each maze.
        hunt_percent: 14 in 0..=100,
        /// Points.
        enemy_score: 100 in 0..=100_000,
        /// Points.
        base_score: 1000 in 0..=100_000,
        /// Points for a maze, times its density.
        maze_score: 1000 in 0..=100_000,
    }
}
