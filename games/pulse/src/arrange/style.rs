//! `Style`: a song's own colours, and its choice of the patterns.

use dacapo_sim::{Angle, Color, Fx, Rng};

use crate::chart::boss::Dance;
use crate::chart::guns::Form;
use crate::chart::palette::{Backdrop, Palette};
use crate::chart::setting::Keyword;

/// Hues that are handsome when they are dark. Yellows turn to mud.
const SKIES: [i32; 11] = [352, 9, 140, 172, 194, 214, 236, 258, 280, 304, 334];
/// Colours for what hurts, each with its hue. None is near the first player's blue.
const DANGERS: [(i32, u32); 8] = [
    (352, 0xff2d48),
    (22, 0xff7a2e),
    (45, 0xffc93c),
    (64, 0xf0ff4a),
    (100, 0x84ff3c),
    (160, 0x3cffc0),
    (280, 0xd98cff),
    (322, 0xff45b8),
];
const WHITE_HOT: u32 = 0xfff4ea;

/// Any would do. With this one, no two of the built-in songs look alike.
const STREAM: u32 = 378;

/// The patterns of choruses, which spring from the middle of the arena or from the boss.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Centrepiece {
    Blossom,
    Galaxy,
    Ripples,
    Windmill,
    Fireworks,
    Twins,
}

/// The patterns of verses, which come from the rim or strike the floor.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Figure {
    Melody,
    Crossfire,
    Whirlpool,
    Walls,
    Keys,
    Stomps,
}

pub struct Style {
    pub palette: Palette,
    /// One for each chorus.
    pub centrepieces: [Centrepiece; 2],
    /// The verses take turns at these.
    pub figures: [Figure; 3],
    /// Of the bullets of each tone.
    pub forms: [Form; 2],
    /// How many petals and arms its flowers have, and how many sides its shapes and its boss.
    pub symmetry: u8,
    pub dance: Dance,
    /// Whether the arena closes in before a chorus. If not, the chorus begins with a shock.
    pub has_squeezes: bool,
    /// Whether shapes drift through its verses, and not only through its quiet parts.
    pub has_drifters: bool,
}

impl Style {
    pub fn of(fingerprint: u64) -> Self {
        use Centrepiece::{Blossom, Fireworks, Galaxy, Ripples, Twins, Windmill};
        use Figure::{Crossfire, Keys, Melody, Stomps, Walls, Whirlpool};
        let rng = &mut Rng::stream(fingerprint, STREAM);
        let palette = palette(rng);
        // Every song has verses of bullets and verses of solid things.
        let [shots, more_shots] = some_of(&[Melody, Crossfire, Whirlpool], rng);
        let [solids, more_solids] = some_of(&[Walls, Keys, Stomps], rng);
        Self {
            palette,
            centrepieces: some_of(&[Blossom, Galaxy, Ripples, Windmill, Fireworks, Twins], rng),
            figures: if rng.chance(Fx::HALF) {
                [shots, solids, more_shots]
            } else {
                [solids, shots, more_solids]
            },
            forms: some_of(Form::WORDS, rng).map(|(_, form)| form),
            symmetry: rng.int(3..=6) as u8,
            dance: some_of::<_, 1>(Dance::WORDS, rng)[0].1,
            has_squeezes: rng.below(3) > 0,
            has_drifters: rng.below(3) == 0,
        }
    }
}

/// A sky, and two colours that stand out from it and from each other.
fn palette(rng: &mut Rng) -> Palette {
    let [sky] = some_of(&SKIES, rng);
    let apart_from = |hues: &[i32]| -> Vec<_> {
        let degrees_to =
            |hue: i32, other: i32| (hue - other).rem_euclid(360).min((other - hue).rem_euclid(360));
        DANGERS
            .into_iter()
            .filter(|it| hues.iter().all(|&hue| degrees_to(hue, it.0) >= 45))
            .collect()
    };
    let [(hue, first)] = some_of(&apart_from(&[sky]), rng);
    let others: Vec<_> = apart_from(&[sky, hue]).iter().map(|it| it.1).chain([WHITE_HOT]).collect();
    let [second] = some_of(&others, rng);
    let [(_, backdrop)] = some_of(Backdrop::WORDS, rng);
    Palette {
        sky: Angle::degrees(sky),
        first: Color::hex(first),
        second: Color::hex(second),
        backdrop,
    }
}

/// `N` different ones of `all`.
fn some_of<T: Copy, const N: usize>(all: &[T], rng: &mut Rng) -> [T; N] {
    let mut left = all.to_vec();
    std::array::from_fn(|_| left.swap_remove(rng.below(left.len() as u32) as usize))
}
