//! What a build with a window has: the window itself, the system's fonts, and its time zone.

mod fonts;

use std::time::Duration;

#[cfg(not(feature = "winit"))]
use dacapo_frontend_minifb::Desktop as Chosen;
#[cfg(feature = "winit")]
use dacapo_frontend_winit::Native as Chosen;
use dacapo_media::{Frontend, FrontendError};
use dacapo_shell::Platform;
use dacapo_sim::picture::Size;
use jiff::Timestamp;
use jiff::tz::TimeZone;

/// A small game opens at the largest multiple of its size that is within this.
const ROOM: Size = Size::new(1280, 800);

pub fn open(title: &str, size: Size) -> Result<Box<dyn Frontend>, FrontendError> {
    let times = (ROOM.width / size.width.max(1)).min(ROOM.height / size.height.max(1)).max(1);
    Ok(Box::new(Chosen::open(title, size.width * times, size.height * times)?))
}

pub fn lend_to(platform: Platform) -> Platform {
    platform.with_fonts(fonts::find).with_dates(local_date)
}

fn local_date(since_1970: Duration) -> String {
    let local = |it: Timestamp| {
        it.to_zoned_datetime(TimeZone::system()).strftime("%-d %b %Y, %H:%M").to_string()
    };
    Timestamp::UNIX_EPOCH.checked_add(since_1970).map(local).unwrap_or_default()
}
