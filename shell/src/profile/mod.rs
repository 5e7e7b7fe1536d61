//! What is kept for a player: settings, key bindings, replays and high scores.

mod high_score;
mod keys;
mod level_records;
mod recorder;
mod replay_file;
mod settings;

pub use high_score::HighScore;
pub use keys::Keys;
pub use level_records::LevelRecords;
pub use recorder::RunRecorder;
pub use replay_file::ReplayFile;
pub use settings::Settings;
