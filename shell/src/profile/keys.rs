//! Which key is which player's button.

use std::ops::Range;

use dacapo_media::Key;
use dacapo_sim::{Button, Control, PLAYERS_MAX};
use toml_edit::{Item, TableLike};

/// The tables under `keys`, each with its default: for every button, in the order of `Button::ALL`, its
/// keys. Letters follow the keyboard's layout, so a player alone also has keys that always work.
const TABLES: [(&str, &str); 1 + PLAYERS_MAX as usize] = [
    ("alone", "Up W|Down S|Left A|Right D|Space Z|Shift X|C|V|Q|E|Enter|Click"),
    ("player1", "W|S|A|D|Space Z|Shift X|C|V|Q|E|Enter|Click"),
    ("player2", "Up|Down|Left|Right|M|N|[|]|,|.||"),
    ("player3", "I|K|J|L|O|U|||8|9||"),
    ("player4", "T|G|F|H|Y|R|||5|6||"),
];
const NAMED: [Key; 14] = {
    use Key::*;
    [Up, Down, Left, Right, Space, Enter, Tab, Backspace, Shift, Home, End, PageUp, PageDown, Click]
};

/// Where in the file, and what.
type Mistake = (Option<Range<usize>>, String);

#[derive(Clone, Debug)]
pub struct Keys(Vec<Binding>);

#[derive(Clone, Copy, Debug)]
struct Binding {
    /// Its place in `TABLES`.
    table: u8,
    button: Button,
    key: Key,
    is_default: bool,
}

impl Default for Keys {
    fn default() -> Self {
        let mut bindings = Vec::new();
        for (table, (_, defaults)) in (0..).zip(TABLES) {
            for (button, names) in Button::ALL.into_iter().zip(defaults.split('|')) {
                let keys = names.split(' ').filter_map(key_named);
                bindings.extend(keys.map(|key| Binding { table, button, key, is_default: true }));
            }
        }
        Self(bindings)
    }
}

impl Keys {
    /// A button that is listed loses its default keys, and a key that is listed its default use.
    pub fn read(item: &Item) -> Result<Self, Mistake> {
        let mut keys = Self::default();
        for (name, span, item) in entries(item)? {
            let table = (0..).zip(TABLES).find(|(_, table)| table.0 == name).map(|it| it.0);
            let table =
                table.ok_or((span, "expected `alone`, or `player1` to `player4`".into()))?;
            for (name, span, item) in entries(item)? {
                let all = Button::ALL.map(Button::name).join(", ");
                let button = Button::named(name).ok_or((span, format!("the buttons are {all}")))?;
                keys.0.retain(|it| !(it.is_default && (it.table, it.button) == (table, button)));
                keys.bind_all(table, button, item)?;
            }
        }
        Ok(keys)
    }

    /// Whose button a key is, when this many players share the keyboard.
    pub fn meaning(&self, key: Key, local_players: u8) -> Option<(u8, Button)> {
        (0..local_players).find_map(|player| {
            self.of(player, local_players).find(|it| it.key == key).map(|it| (player, it.button))
        })
    }

    /// A player's first `choices` of keys for a control, in words: "Space / Z".
    pub fn words(
        &self,
        control: &Control,
        player: u8,
        local_players: u8,
        choices: usize,
    ) -> String {
        let choice = |index: usize| {
            let key =
                |button| self.of(player, local_players).filter(|it| it.button == button).nth(index);
            let keys = control.buttons.iter().map(|&button| key(button).map(|it| it.key));
            Some(match &keys.collect::<Option<Vec<Key>>>()?[..] {
                [Key::Up, Key::Left, Key::Down, Key::Right] => "Arrows".into(),
                keys @ [Key::Char(_), Key::Char(_), Key::Char(_), Key::Char(_)] => {
                    keys.iter().copied().map(name_of).collect()
                }
                keys => keys.iter().copied().map(name_of).collect::<Vec<_>>().join(" "),
            })
        };
        (0..choices).filter_map(choice).collect::<Vec<String>>().join(" / ")
    }

    fn of(&self, player: u8, local_players: u8) -> impl Iterator<Item = &Binding> {
        let table = if local_players == 1 { 0 } else { player + 1 };
        self.0.iter().filter(move |it| it.table == table)
    }

    fn bind_all(&mut self, table: u8, button: Button, item: &Item) -> Result<(), Mistake> {
        let values = match item.as_array() {
            Some(list) => list.iter().collect(),
            None => vec![item.as_value().ok_or((item.span(), "expected a list of keys".into()))?],
        };
        for value in values {
            let key = value.as_str().and_then(key_named).ok_or_else(|| {
                let named = NAMED.map(name_of).join(", ");
                (
                    value.span(),
                    format!("a key is a letter, a digit, one of , . - + [ ] or {named}, in quotes"),
                )
            })?;
            let is_rival = |it: &Binding| it.key == key && (it.table == 0) == (table == 0);
            self.0.retain(|it| !(it.is_default && is_rival(it)));
            if let Some(rival) = self.0.iter().find(|it| is_rival(it)) {
                let owner = TABLES[usize::from(rival.table)].0;
                let name = rival.button.name();
                return Err((value.span(), format!("that key is `{name}` in `{owner}` already")));
            }
            self.0.push(Binding { table, button, key, is_default: false });
        }
        Ok(())
    }
}

type Entry<'a> = (&'a str, Option<Range<usize>>, &'a Item);

fn entries(item: &Item) -> Result<impl Iterator<Item = Entry<'_>>, Mistake> {
    let table: &dyn TableLike =
        item.as_table_like().ok_or((item.span(), "expected a table".into()))?;
    Ok(table.iter().map(|(name, item)| (name, table.key(name).and_then(|it| it.span()), item)))
}

fn key_named(name: &str) -> Option<Key> {
    let signs = ('a'..='z').chain('0'..='9').chain(",.-+[]".chars());
    signs.map(Key::Char).chain(NAMED).find(|&key| name_of(key).eq_ignore_ascii_case(name))
}

fn name_of(key: Key) -> String {
    match key {
        Key::Char(sign) => sign.to_ascii_uppercase().into(),
        named => format!("{named:?}"),
    }
}
