//! The numbers behind the rules.

dacapo_sim::tuning! {
    /// The numbers behind the rules. Those of the enemies are for a [`Threat`](crate::Threat) of 0.
    pub struct Tuning2 {
        /// At the start. Partners share them, and each brings two more, up to nine.
        lives: 4 in 1..=9,
        /// Plates that a new tank has. It is wrecked when it loses the last.
        armour: 4 in 1..=6,
        /// Units a second; a cell is 80 wide.
        speed: 230 in 40..=2000,
        /// Percent of the speed that a boost adds.
        boost_percent: 65 in 0..=200,
        /// Degrees a second.
        hull_turn: 230 in 30..=360,
        /// Degrees a second, by key; it follows the pointer three times as fast.
        turret_turn: 200 in 30..=1200,
        /// Seconds of driving on a full tank; standing takes a third as much, and boosting three times.
        fuel_s: 45 in 5..=3600,
        /// Fuel cans in a maze; each partner adds two. One that is taken turns up elsewhere.
        cans: 12 in 0..=40,
        /// Percent of a tank that a can fills.
        can_percent: 70 in 1..=100,
        /// Crates in a maze.
        crates: 9 in 0..=40,
        /// Shots in a crate of ammunition.
        crate_rounds: 30 in 1..=999,
        /// Ticks that a shield from a crate lasts.
        shield_ticks: 600 in 1..=3600,
        /// Ticks from one of the player's shots to the next.
        reload_ticks: 16 in 1..=600,
        /// Units a second.
        shot_speed: 720 in 60..=60_000,
        /// Threat that each maze after the first adds. Each fallen base adds 1.
        maze_threat: 5 in 0..=40,
        /// Seconds in a maze that add 1 to the threat.
        threat_s: 45 in 1..=3600,
        /// Enemies that a base keeps; each partner adds one, and so does a threat of 5. With 0 it keeps none.
        garrison: 4 in 0..=24,
        /// Ticks from one enemy's launch to the next, at an alarm; three times as long otherwise.
        launch_ticks: 200 in 10..=3600,
        /// Enemies that a base can launch in one alarm; a threat of 5 adds one.
        reserves: 2 in 0..=24,
        /// Ticks for a base that is left in peace to mend one hit.
        heal_ticks: 80 in 10..=3600,
        /// Ticks for an alarmed base to move a layer from its thickest wall to its thinnest.
        shore_ticks: 75 in 10..=3600,
        /// Ticks that an alarm lasts, and a scout's mark.
        alarm_ticks: 720 in 10..=3600,
        /// Ticks from the end of a base's volley to the warning of the next.
        volley_ticks: 140 in 10..=3600,
        /// Hits that destroy a base's core.
        core_hits: 3 in 1..=20,
        /// Hits that destroy a hunter. A scout takes one.
        hunter_hits: 3 in 1..=20,
        /// Hits that destroy a siege gun.
        siege_hits: 5 in 1..=20,
        /// Units a second, of a hunter. A scout is half as fast again, and a siege gun a third as fast.
        enemy_speed: 125 in 30..=300,
        /// Units a second, of a hunter's shot. A base's are two thirds as fast.
        enemy_shot_speed: 330 in 60..=60_000,
        /// Ticks of warning that a hunter, a siege gun or a base gives.
        enemy_aim_ticks: 52 in 10..=600,
        /// Ticks that a scout takes to raise the alarm.
        call_ticks: 90 in 10..=600,
        /// Ticks that a siege gun's shell is in the air.
        shell_ticks: 85 in 20..=600,
        /// Percent of a scout's turns that lead to a player.
        hunt_percent: 45 in 0..=100,
        /// Points for a scout. A hunter is worth twice as much, and a siege gun three times.
        enemy_score: 100 in 0..=100_000,
        /// Points.
        base_score: 1000 in 0..=100_000,
        /// Points for a maze, times its density.
        maze_score: 1000 in 0..=100_000,
    }
}
