//! What a build without a window has in its place.

use dacapo_media::{Frontend, FrontendError};
use dacapo_shell::Platform;
use dacapo_sim::picture::Size;

pub fn open(_: &str, _: Size) -> Result<Box<dyn Frontend>, FrontendError> {
    Err(FrontendError("this build was made without the `window` feature".into()))
}

pub fn lend_to(platform: Platform) -> Platform {
    platform
}
