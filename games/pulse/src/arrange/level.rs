//! Gives each section its pattern, for one difficulty.

use dacapo_sim::{Beat, Fx, Seconds};

use super::bars::Bar;
use super::pace::Pace;
use super::phrase::Phrase;
use super::structure::Passage;
use super::style::{Centrepiece, Style};
use super::{accents, centrepieces, figures};
use crate::chart::attack::Attack;
use crate::chart::backing::Backing;
use crate::chart::boss::Origin;
use crate::chart::section::Mood;
use crate::options::Difficulty;
use crate::score::rounded;

const PHRASE_BARS: usize = 4;
/// No longer passes without an attack.
const LULL_MAX: Seconds = Seconds::millis(4200);

struct Arranger<'a> {
    backing: &'a Backing,
    style: &'a Style,
    pace: &'a Pace,
    attacks: Vec<Attack>,
    /// The themes of the verses so far. Each has the next of the style's figures.
    verse_themes: Vec<u8>,
}

pub fn arrange(
    passages: &[Passage<'_>],
    backing: &Backing,
    style: &Style,
    difficulty: Difficulty,
) -> Vec<Attack> {
    let mut arranger = Arranger {
        backing,
        style,
        pace: Pace::of(difficulty),
        attacks: Vec::new(),
        verse_themes: Vec::new(),
    };
    for (index, passage) in passages.iter().enumerate() {
        arranger.section(passage, passages.get(index + 1).map(|next| next.section.mood));
    }
    arranger.fill_lulls(passages);
    let mut attacks = arranger.attacks;
    attacks.retain(|attack| attack.at < backing.end);
    attacks.sort_by_key(|attack| attack.at);
    attacks
}

/// A theme is harder each time that it returns, and a loud verse than a soft one.
fn heat(passage: &Passage<'_>) -> Fx {
    let returns = passage.returns.min(3) as i64;
    match passage.section.mood {
        Mood::Quiet => Fx::HALF,
        Mood::Verse => Fx::lit("0.55") + passage.section.energy * 3 / 10 + Fx::ratio(returns, 25),
        Mood::Chorus | Mood::Climax => Fx::ONE + Fx::ratio(returns, 10),
    }
}

/// Four bars at a time. One that is left over goes with the last four.
fn phrases<'a>(bars: &'a [Bar<'a>]) -> impl Iterator<Item = &'a [Bar<'a>]> {
    let mut rest = bars;
    std::iter::from_fn(move || {
        let count = if rest.len() <= PHRASE_BARS + 1 { rest.len() } else { PHRASE_BARS };
        rest.split_off(..count).filter(|bars| !bars.is_empty())
    })
}

impl Arranger<'_> {
    fn section(&mut self, passage: &Passage<'_>, next: Option<Mood>) {
        let style = self.style;
        let mood = passage.section.mood;
        let figure = style.figures[self.figure_of(passage) % style.figures.len()];
        let centrepiece =
            style.centrepieces[passage.chorus.unwrap_or(1) % style.centrepieces.len()];
        if mood == Mood::Climax {
            accents::boss(&mut self.phrase(passage, passage.bars, 0));
        }
        let count = phrases(passage.bars).count() as i32;
        for (number, bars) in (0..).zip(phrases(passage.bars)) {
            let phrase = &mut self.phrase(passage, bars, number);
            let is_build_up =
                number == count - 1 && matches!(next, Some(Mood::Chorus | Mood::Climax));
            match mood {
                Mood::Quiet => {
                    accents::breath(phrase);
                    accents::drifter(phrase, bars[0].from);
                    accents::long_note(phrase);
                }
                Mood::Verse => {
                    figures::write(figure, phrase);
                    if is_build_up {
                        accents::build_up(phrase);
                    } else if style.has_drifters && number % 2 == 0 {
                        accents::drifter(phrase, bars[0].from);
                    } else {
                        accents::long_note(phrase);
                    }
                }
                Mood::Chorus | Mood::Climax => {
                    centrepieces::write(centrepiece, phrase);
                    if number % 2 == 1 && centrepiece != Centrepiece::Windmill {
                        accents::long_note(phrase);
                    }
                }
            }
            let gap_percent = match mood {
                Mood::Quiet => 170,
                Mood::Climax => 70,
                _ => 100,
            };
            accents::aimed_shots(phrase, gap_percent);
        }
    }

    /// A verse that goes on and on moves to the next figure, every other time.
    fn figure_of(&mut self, passage: &Passage<'_>) -> usize {
        let theme = passage.section.theme;
        if passage.section.mood == Mood::Verse && !self.verse_themes.contains(&theme) {
            self.verse_themes.push(theme);
        }
        self.verse_themes.iter().position(|&own| own == theme).unwrap_or(0) + passage.returns / 2
    }

    /// Where the music holds a note or rests, a shape drifts in.
    fn fill_lulls(&mut self, passages: &[Passage<'_>]) {
        let tempo = &self.backing.tempo;
        let beats = self.attacks.iter().flat_map(|attack| attack.shots().chain([attack.at]));
        let last_bar = passages.last().and_then(|passage| passage.bars.last());
        let end = last_bar.map(|bar| bar.to.min(self.backing.end));
        let mut times: Vec<Seconds> = beats.chain(end).map(|beat| tempo.seconds_at(beat)).collect();
        times.sort();
        // A recording begins a little before its first downbeat.
        let mut last = Seconds(-self.backing.offset.0);
        for next in times {
            while next - last > LULL_MAX {
                let latest = tempo.beat_at(last + LULL_MAX).max(Beat::ZERO);
                let on_beat = Beat::whole(latest.0.floor());
                let is_too_soon = tempo.seconds_at(on_beat) < last + Seconds::whole(2);
                let at = if is_too_soon { rounded(latest) } else { on_beat };
                let begun = passages.partition_point(|passage| passage.section.at <= at);
                let passage = &passages[begun.saturating_sub(1)];
                accents::drifter(&mut self.phrase(passage, passage.bars, 0), at);
                last = tempo.seconds_at(at);
            }
            last = last.max(next);
        }
    }

    fn phrase<'a>(
        &'a mut self,
        passage: &Passage<'_>,
        bars: &'a [Bar<'a>],
        number: i32,
    ) -> Phrase<'a> {
        Phrase {
            bars,
            number,
            heat: heat(passage),
            origin: if passage.section.mood == Mood::Climax { Origin::Boss } else { Origin::Arena },
            tempo: &self.backing.tempo,
            style: self.style,
            pace: self.pace,
            attacks: &mut self.attacks,
        }
    }
}
