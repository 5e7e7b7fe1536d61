//! The content: the music, and the attacks that go with it.

// Today's charts.
pub mod attack;
pub mod boss;
pub mod content;
pub mod guns;
pub mod palette;
pub mod section;
pub mod solids;
pub mod timeline;

// What the charts of rules 1 have too.
pub mod backing;
pub mod classic;
pub mod read;
pub mod rhythm;
pub mod setting;
pub mod tuning;
