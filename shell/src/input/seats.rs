//! `Seats`: which keys and which gamepad each player at this machine has.

use dacapo_media::PadId;

use super::bindings::Table;

#[derive(Clone, Debug)]
pub struct Seats(pub Vec<Seat>);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Seat {
    pub keys: Option<Table>,
    pub pad: Option<PadId>,
    /// Whether its player has shown that they are at the keyboard.
    pub uses_keys: bool,
}

impl Seats {
    /// Everyone has keys, and a gamepad takes a seat when it is first pressed.
    pub fn at_keyboard(players: u8) -> Self {
        let table = |index| if players == 1 { Table::Alone } else { Table::Sharing(index) };
        Self(
            (0..players)
                .map(|index| Seat { keys: Some(table(index)), ..Seat::default() })
                .collect(),
        )
    }

    /// Those who have joined. One who is alone at the keyboard has all of it.
    pub fn of_joined(mut seats: Vec<Seat>) -> Self {
        let mut tables = seats.iter_mut().filter_map(|seat| seat.keys.as_mut());
        if let (Some(only), None) = (tables.next(), tables.next()) {
            *only = Table::Alone;
        }
        Self(seats)
    }

    pub fn place_of(&self, pad: PadId) -> Option<usize> {
        self.0.iter().position(|seat| seat.pad == Some(pad))
    }

    /// Gives a gamepad to a player who is using nothing else, unless it has a seat. A player alone
    /// may change to any pad.
    pub fn admit(&mut self, pad: PadId) {
        let is_alone = self.0.len() == 1;
        if self.place_of(pad).is_none()
            && let Some(seat) = (self.0.iter_mut())
                .filter(|seat| is_alone || (seat.pad.is_none() && !seat.uses_keys))
                .min_by_key(|seat| seat.keys.is_some())
        {
            seat.pad = Some(pad);
        }
    }
}

impl Seat {
    /// The bindings that its player is using.
    pub fn table(&self) -> Table {
        self.keys.filter(|_| self.uses_keys || self.pad.is_none()).unwrap_or(Table::Pad)
    }
}
