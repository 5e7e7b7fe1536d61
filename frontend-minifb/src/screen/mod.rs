//! What must be known of the screen before a window opens on it, and minifb does not tell.

#[cfg_attr(target_os = "macos", path = "macos.rs")]
#[cfg_attr(windows, path = "windows.rs")]
#[cfg_attr(all(unix, not(target_os = "macos")), path = "x11.rs")]
#[expect(unsafe_code, reason = "only the system's own library can be asked")]
mod system;

pub use system::Screen;

/// A window's width and height, made smaller in proportion if they do not fit in some room.
pub fn fitted(size: [usize; 2], room: [usize; 2]) -> [usize; 2] {
    let share = |axis: usize| room[axis] as f64 / size[axis] as f64;
    let scale = share(0).min(share(1)).min(1.0);
    size.map(|side| ((side as f64 * scale).round() as usize).max(1))
}

#[test]
fn a_window_keeps_its_shape_and_never_grows() {
    assert_eq!(fitted([800, 800], [1366, 728]), [728, 728]);
    assert_eq!(fitted([1100, 700], [550, 1000]), [550, 350]);
    assert_eq!(fitted([800, 600], [4000, 2000]), [800, 600]);
}
