//! Finds a song's sections, which of them sound alike, and what part each plays.

use std::cmp::Reverse;

use dacapo_sim::{Fx, fx};

use super::bars::{Bar, Sound};
use crate::chart::section::{Mood, Section};

/// In seconds. Only a whole song is shorter.
const SECTION_MIN: Fx = fx(4);
const SECTION_MAX: Fx = fx(34);
/// A section begins where the sound changes by more than this, beside the song's mean change.
const CHANGE_MIN: Fx = Fx::lit("1.4");
/// Two sections share a theme if they are this near, beside two that clearly differ.
const LIKENESS: Fx = Fx::lit("0.62");
const SURELY_ALIKE: Fx = Fx::lit("0.07");
const THEMES_MAX: usize = 24;
/// A section is quiet if it has less than this of the song's greatest energy, and less than three bars in four.
const QUIET_BESIDE_GREATEST: Fx = Fx::lit("0.62");
/// A shorter song has no climax, and a shorter section is none.
const CLIMAX_SONG_MIN: Fx = fx(25);
const CLIMAX_MIN: Fx = fx(8);

/// A section with its bars.
pub struct Passage<'a> {
    pub section: Section,
    pub bars: &'a [Bar<'a>],
    /// Its theme's place among the song's choruses, if it is one. The climax may be.
    pub chorus: Option<usize>,
    /// How often its theme has been heard before in the same part.
    pub returns: usize,
}

pub fn passages<'a>(bars: &'a [Bar<'a>]) -> Vec<Passage<'a>> {
    let groups = cut(bars);
    let energies: Vec<Fx> = groups.iter().map(|bars| energy(bars)).collect();
    let greatest = energies.iter().copied().max().unwrap_or_default();
    let soft = quantile(bars.iter().map(|bar| bar.energy), Fx::ratio(1, 4));
    let quiet_below = (greatest * QUIET_BESIDE_GREATEST).min(soft);
    let mut passages = Vec::new();
    for ((bars, energy), theme) in groups.iter().zip(energies).zip(themes(&groups)) {
        let mood = if energy < quiet_below { Mood::Quiet } else { Mood::Verse };
        let energy = Fx::ratio((energy / greatest * 100).round().into(), 100);
        let section = Section { at: bars[0].from, mood, theme, energy };
        passages.push(Passage { section, bars, chorus: None, returns: 0 });
    }
    mark_choruses(&mut passages);
    mark_climax(&mut passages);
    let mut heard = [[0; 2]; THEMES_MAX + 1];
    for passage in &mut passages {
        let times =
            &mut heard[usize::from(passage.section.theme)][usize::from(passage.chorus.is_some())];
        passage.returns = *times;
        *times += 1;
    }
    passages
}

pub fn seconds(bars: &[Bar<'_>]) -> Fx {
    bars.iter().map(|bar| bar.length.0).sum()
}

fn energy(bars: &[Bar<'_>]) -> Fx {
    bars.iter().map(|bar| bar.energy * bar.length.0).sum::<Fx>() / seconds(bars)
}

/// The number that a `part` of them are below.
fn quantile(numbers: impl Iterator<Item = Fx>, part: Fx) -> Fx {
    let mut sorted: Vec<Fx> = numbers.collect();
    sorted.sort();
    sorted.get((part * sorted.len() as i32).floor() as usize).copied().unwrap_or_default()
}

/// The best way to cut the bars: where the sound changes, and into fours and eights.
fn cut<'a>(bars: &'a [Bar<'a>]) -> Vec<&'a [Bar<'a>]> {
    let changes = changes(bars);
    // For each number of bars, the merit of the best way to cut them, and where its last section begins.
    let mut best: Vec<Option<(Fx, usize)>> = vec![Some((Fx::ZERO, 0))];
    for end in 1..=bars.len() {
        let starts = (0..end).rev().take_while(|&start| seconds(&bars[start..end]) <= SECTION_MAX);
        let ways = starts.filter_map(|start| {
            let is_outer = start == 0 || end == bars.len();
            let merit = best[start]?.0 + changes[start] + shapeliness(&bars[start..end], is_outer)?;
            Some((merit, start))
        });
        best.push(ways.max());
    }
    let mut groups = Vec::new();
    let mut rest = bars;
    while !rest.is_empty() {
        let start = best[rest.len()].map_or(0, |(_, start)| start);
        groups.extend(rest.split_off(start..));
    }
    groups.reverse();
    groups
}

/// How much there is to be said for beginning a section at each bar.
fn changes(bars: &[Bar<'_>]) -> Vec<Fx> {
    let change_over = |at: usize, reach: usize| {
        let before = Sound::mean(&bars[at.saturating_sub(reach)..at]);
        let after = Sound::mean(&bars[at..bars.len().min(at + reach)]);
        // Chords change from bar to bar within any section.
        let harmony = if reach < 4 { Fx::ZERO } else { before.harmony_distance(&after) / 2 };
        before.texture_distance(&after) + harmony
    };
    let change = |at| change_over(at, 4) + (change_over(at, 2) + change_over(at, 1)) / 2;
    let changes: Vec<Fx> = (1..bars.len()).map(change).collect();
    let usual = quantile(changes.iter().copied(), Fx::HALF).max(Fx::lit("0.05"));
    let merits = changes.into_iter().map(|change| (change / usual).min(fx(4)) - CHANGE_MIN);
    [Fx::ZERO].into_iter().chain(merits).collect()
}

/// `None` if the bars are too few for a section. An introduction or an ending may be of any length.
fn shapeliness(bars: &[Bar<'_>], is_outer: bool) -> Option<Fx> {
    let seconds = seconds(bars);
    let tenths = match bars.len() {
        count if count % 8 == 0 => 5,
        count if count % 4 == 0 => 2,
        _ if is_outer => -1,
        count if count % 2 == 0 => -5,
        _ => -9,
    };
    let haste = (fx(11) - seconds).max(Fx::ZERO) / 6;
    (seconds >= SECTION_MIN).then_some(Fx::ratio(tenths, 10) - haste)
}

/// A number from 1 for each section, which is the same for those that sound alike, bar for bar.
fn themes(groups: &[&[Bar<'_>]]) -> Vec<u8> {
    let sample = &groups[..groups.len().min(THEMES_MAX)];
    let pairs = sample
        .iter()
        .enumerate()
        .flat_map(|(at, one)| sample[..at].iter().map(move |other| (one, other)));
    let clearly_different =
        quantile(pairs.map(|(one, other)| distance(one, other)), Fx::lit("0.667"));
    let alike = (clearly_different * LIKENESS).max(SURELY_ALIKE);

    let mut models: Vec<&[Bar<'_>]> = Vec::new();
    let mut theme_of = |bars| {
        let nearest =
            models.iter().enumerate().map(|(index, model)| (distance(model, bars), index)).min();
        match nearest {
            Some((distance, index)) if distance <= alike || models.len() == THEMES_MAX => index + 1,
            _ => {
                models.push(bars);
                models.len()
            }
        }
    };
    groups.iter().map(|bars| theme_of(bars) as u8).collect()
}

/// If one is longer, it may have an introduction or a tail.
fn distance(one: &[Bar<'_>], other: &[Bar<'_>]) -> Fx {
    let between = |(a, b): (&Bar<'_>, &Bar<'_>)| {
        a.sound.harmony_distance(&b.sound) + a.sound.texture_distance(&b.sound)
    };
    let from_the_start: Fx = one.iter().zip(other).map(between).sum();
    let from_the_end: Fx = one.iter().rev().zip(other.iter().rev()).map(between).sum();
    from_the_start.min(from_the_end) / one.len().min(other.len()) as i32
}

/// The chorus is the loudest theme, and one that returns has the advantage. If that is little of the
/// song, the next is a chorus too.
fn mark_choruses(passages: &mut [Passage<'_>]) {
    let loud = passages.iter().filter(|it| it.section.mood != Mood::Quiet).count();
    let places_of = |theme: u8| -> Vec<usize> {
        let is_own = |it: &Section| it.theme == theme && it.mood != Mood::Quiet;
        (0..passages.len()).filter(|&at| is_own(&passages[at].section)).collect()
    };
    let merit = |places: &[usize]| {
        let energy =
            places.iter().map(|&at| passages[at].section.energy).sum::<Fx>() / places.len() as i32;
        let opens_the_song = places.first() == Some(&0);
        energy + Fx::ratio(places.len().min(3) as i64 - i64::from(opens_the_song), 20)
    };
    let mut themes: Vec<_> =
        (1..=THEMES_MAX as u8).map(places_of).filter(|it| !it.is_empty()).collect();
    themes.sort_by_key(|places| Reverse(merit(places)));

    let mut marked = 0;
    for (rank, mut places) in themes.into_iter().enumerate() {
        if marked >= 2.max(loud / 3) || marked + 1 >= loud {
            break;
        }
        // In a song that is mostly one loop, the louder half of it is the chorus.
        if (marked + places.len()) * 3 > loud * 2 {
            places.sort_by_key(|&at| Reverse((passages[at].section.energy, at)));
            places.truncate(places.len().div_ceil(2));
        }
        marked += places.len();
        for at in places {
            passages[at].section.mood = Mood::Chorus;
            passages[at].chorus = Some(rank);
        }
    }
}

/// The climax is the loudest section, and a late chorus has the advantage.
fn mark_climax(passages: &mut [Passage<'_>]) {
    if passages.iter().map(|it| seconds(it.bars)).sum::<Fx>() < CLIMAX_SONG_MIN {
        return;
    }
    let count = passages.len() as i64;
    let candidates = (0..).zip(passages).filter(|(_, it)| seconds(it.bars) >= CLIMAX_MIN);
    let climax = candidates.max_by_key(|(at, it)| {
        it.section.energy + Fx::ratio(*at, 4 * count) + Fx::ratio(it.chorus.is_some().into(), 12)
    });
    if let Some((_, climax)) = climax {
        climax.section.mood = Mood::Climax;
    }
}
