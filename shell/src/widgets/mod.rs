//! The parts that several screens are made of.

mod area;
mod chime;
mod countdown;
mod dialog;
pub mod hints;
pub mod inspector;
#[cfg(feature = "online")]
pub mod line;
mod list;
mod pause;
mod prompt;
mod smoothing;
mod stage;
mod text_field;
mod toast;
mod ui;

pub use area::Area;
pub use chime::Chime;
pub use countdown::Countdown;
pub use dialog::{Answer, Dialog};
pub use list::{List, Row, Value};
pub use pause::{MenuChoice, PauseMenu};
pub use prompt::Prompt;
pub use smoothing::Smoothing;
pub use stage::Stage;
pub use text_field::TextField;
pub use toast::Toast;
pub use ui::{BAD, GOOD, PAGE, Ui, WARNING, page_size};
