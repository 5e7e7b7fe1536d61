//! The player's best results at a game, in words. Those from earlier rules stay on show, as such.

use std::future::poll_fn;
use std::task::Poll;

use dacapo_media::task::Task;
use dacapo_sim::{About, Run};

use crate::content::Loaded;
use crate::error::Result;
use crate::platform::Platform;
use crate::profile::{HighScore, LevelRecords};
use crate::screens::request::PlayRequest;

/// Finds them for what a request plays.
pub struct Search {
    game: About,
    /// The same content under each of the earlier rules, from the newest. None is read until it is needed.
    earlier: Vec<(u16, Task<Result<Loaded>>)>,
    platform: Platform,
}

/// Those of the runs that are like one.
pub struct Bests {
    rules: u16,
    score: Option<u64>,
    levels: Vec<String>,
}

impl Search {
    pub fn new(request: &PlayRequest, platform: &Platform) -> Self {
        let game = *request.game.about();
        let under = |rules| (rules, request.again().rules(rules).load(platform));
        let earlier = (game.rules_oldest..game.rules_newest).rev().map(under).collect();
        Self { game, earlier, platform: platform.clone() }
    }

    /// The request's `own`, with the best score under each of the earlier rules.
    pub async fn in_words(self, own: Bests) -> String {
        let Self { game, earlier, platform } = self;
        let is_empty = own.score.is_none() && own.levels.is_empty();
        let mut parts: Vec<_> = own.score_in_words(&game).into_iter().collect();
        parts.extend(is_empty.then(|| "No best score yet".into()));
        for (rules, mut loading) in earlier {
            if rules >= own.rules || !HighScore::exists_under(game.name, rules, &platform) {
                continue;
            }
            // Content that those rules cannot play has no score under them.
            if let Ok(loaded) = poll_fn(|_| loading.work().map_or(Poll::Pending, Poll::Ready)).await
            {
                parts.extend(Bests::of(&*loaded.run, &platform).score_in_words(&game));
            }
        }
        [parts, own.levels].concat().join("  ·  ")
    }
}

impl Bests {
    pub fn of(run: &dyn Run, platform: &Platform) -> Self {
        let levels = LevelRecords::like(run, platform).bests().into_iter().flatten();
        Self {
            rules: run.setup().rules(),
            score: HighScore::like(run, platform).score(),
            levels: levels
                .map(|feat| format!("level {}: {}", feat.level + 1, feat.score))
                .collect(),
        }
    }

    fn score_in_words(&self, game: &About) -> Option<String> {
        self.score.map(|score| match self.rules {
            rules if rules == game.rules_newest => format!("Best score {score}"),
            rules => format!("Best under rules {rules}: {score}"),
        })
    }
}
