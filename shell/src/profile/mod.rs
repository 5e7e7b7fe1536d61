//! What is kept for a player: settings, replays, high scores and a game's save file.

mod ghosts;
mod high_score;
mod history;
mod level_records;
mod recorder;
mod replay_file;
mod save_file;
mod settings;

pub use high_score::HighScore;
pub use history::Played;
pub use level_records::{LevelRecords, Record};
pub use recorder::RunRecorder;
pub use replay_file::{OpenReplay, ReplayFile};
pub use save_file::{OpenSave, SaveFile, open_save};
pub use settings::Settings;
