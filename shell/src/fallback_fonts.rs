//! Asks the host for fonts that have the letters which ours lack, such as those of a song's title.

use std::collections::BTreeSet;

use dacapo_media::task::Task;
use dacapo_media::{OutlineFont, Renderer};

use crate::job::Job;
use crate::platform::Platform;

/// Each stays in memory, and may take 20 MB.
const FONTS_MAX: usize = 8;

#[derive(Default)]
pub struct FallbackFonts {
    /// No letter is looked for twice.
    asked: BTreeSet<char>,
    search: Option<Job<Vec<OutlineFont>>>,
    found: Vec<OutlineFont>,
}

impl FallbackFonts {
    /// Begins a search for the letters that the renderer has missed, or gives it what has been found.
    pub fn update(&mut self, renderer: &mut Renderer, platform: &Platform) {
        let Some(search) = &mut self.search else {
            self.search = self.begin_search(renderer.take_missing_letters(), platform);
            return;
        };
        let Some(result) = search.poll() else { return };
        self.search = None;
        // If the search has failed, the letters stay missing, and that can be seen.
        for font in result.unwrap_or_default() {
            renderer.add_fallback_font(font.clone());
            self.found.push(font);
        }
    }

    fn begin_search(
        &mut self,
        mut letters: Vec<char>,
        platform: &Platform,
    ) -> Option<Job<Vec<OutlineFont>>> {
        let find_font = platform.find_font.clone()?;
        let room = FONTS_MAX - self.found.len();
        letters.retain(|&letter| self.asked.insert(letter) && !has(&self.found, letter));
        if letters.is_empty() || room == 0 {
            return None;
        }
        let search = Task::new(|progress| async move {
            let mut fonts = Vec::new();
            for letter in letters {
                if fonts.len() < room && !has(&fonts, letter) {
                    fonts.extend(find_font(letter));
                    progress.pause("Looking for fonts", 0, 1).await;
                }
            }
            Ok(fonts)
        });
        Some(Job::new(search, platform))
    }
}

fn has(fonts: &[OutlineFont], letter: char) -> bool {
    fonts.iter().any(|font| font.has(letter))
}
