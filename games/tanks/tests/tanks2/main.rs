//! The rule book of `tanks` under rules 2.

mod arena;
mod balance;
mod rules;
