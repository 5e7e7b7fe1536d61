//! `glide` and `stock::move_and_collide`, and the faults that `slide` and `stock::collide` keep.

mod cases;
mod contacts;
mod random;
mod scene;
mod superseded;
