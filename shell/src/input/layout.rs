//! `Layout`: what each key and each control of a gamepad does in one game.
//!
//! It is made in layers: the engine's defaults, the game's, the player's choices for every game, and
//! those for this one. A source that a layer binds loses the use that it had below.

use dacapo_sim::input::{Action, Pad};
use dacapo_sim::{About, Button};

use super::bindings::{Bindings, Table};
use super::source::Source;

/// For every button, in the order of `Button::ALL`, what presses it. Letters may follow the keyboard's
/// layout, so a player alone also has keys that always work.
const DEFAULTS: [(Table, &str); 6] = [
    (Table::Alone, "Up W|Down S|Left A|Right D|Space Z|Shift X|C|V|Q|E|Enter|Click"),
    (Table::Sharing(0), "W|S|A|D|Space Z|Shift X|C|V|Q|E|Enter|Click"),
    (Table::Sharing(1), "Up|Down|Left|Right|M|N|[|]|,|.||"),
    (Table::Sharing(2), "I|K|J|L|O|U|7||8|9||"),
    (Table::Sharing(3), "T|G|F|H|Y|R|4||5|6||"),
    (
        Table::Pad,
        "Up|Down|Left|Right|South RightTrigger|East LeftTrigger|West|North\
         |LeftShoulder RightStickLeft|RightShoulder RightStickRight|Select|",
    ),
];

pub struct Layout {
    pub game: About,
    bindings: Vec<(Table, Target, Source)>,
    /// What the player has bound that the game does not have.
    pub unknown_targets: Vec<String>,
}

/// What can be bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Button(Button),
    /// One of the ways of one of the game's actions, each by its place.
    Way {
        action: usize,
        way: usize,
    },
}

impl Layout {
    pub fn new(game: &About, chosen: &Bindings) -> Self {
        let mut layout = Self { game: *game, bindings: Vec::new(), unknown_targets: Vec::new() };
        layout.add_engine_defaults();
        layout.add_game_defaults();
        for choice in chosen.0.iter().filter(|it| it.game.as_ref().is_none_or(|it| it == game.name))
        {
            let Some(target) = Target::all(game).find(|it| it.name(game) == choice.target) else {
                layout.unknown_targets.push(choice.path().join("."));
                continue;
            };
            layout.bindings.retain(|old| (old.0, old.1) != (choice.table, target));
            choice.sources.iter().for_each(|&source| layout.bind(choice.table, target, source));
        }
        layout
    }

    pub fn sources(&self, table: Table, target: Target) -> impl Iterator<Item = Source> {
        self.bindings.iter().filter(move |it| (it.0, it.1) == (table, target)).map(|it| it.2)
    }

    pub fn meaning(&self, table: Table, source: Source) -> Option<Target> {
        self.bindings.iter().find(|it| (it.0, it.2) == (table, source)).map(|it| it.1)
    }

    /// The left stick is the stick of `Input`, unless it has been bound to something else.
    pub fn is_stick_free(&self) -> bool {
        Pad::LEFT_STICK.iter().all(|&way| self.meaning(Table::Pad, Source::Pad(way)).is_none())
    }

    /// What to press for some targets that work together, in up to `choices` ways: "Space / Z".
    pub fn label(&self, table: Table, targets: &[Target], choices: usize) -> String {
        let choice = |index| {
            let sources = targets.iter().map(|&target| self.sources(table, target).nth(index));
            sources.collect::<Option<Vec<_>>>().map(|sources| Source::label_of_all(&sources))
        };
        let label = (0..choices).filter_map(choice).collect::<Vec<_>>().join(" / ");
        if self.is_stick_free() { label.replace("D-pad", "Stick") } else { label }
    }

    fn add_engine_defaults(&mut self) {
        for (table, defaults) in DEFAULTS {
            let named = if table == Table::Pad { Source::pad_named } else { Source::key_named };
            for (button, names) in Button::ALL.into_iter().zip(defaults.split('|')) {
                for source in names.split(' ').filter_map(named) {
                    self.bind(table, Target::Button(button), source);
                }
            }
        }
    }

    fn add_game_defaults(&mut self) {
        for &(control, button) in self.game.pad.iter().rev() {
            self.bind(Table::Pad, Target::Button(button), Source::Pad(control));
            // Hints show the game's own choice, since that comes first.
            self.bindings.rotate_right(1);
        }
        for (place, action) in self.game.actions.iter().enumerate() {
            let ways = Target::ways_of(place, action).cycle();
            for (target, &key) in ways.clone().zip(action.keys) {
                self.bind(Table::Alone, target, Source::Key(key));
                self.bind(Table::Sharing(0), target, Source::Key(key));
            }
            for (target, &control) in ways.zip(action.pad) {
                self.bind(Table::Pad, target, Source::Pad(control));
            }
        }
    }

    fn bind(&mut self, table: Table, target: Target, source: Source) {
        if source.can_be_bound() {
            self.bindings.retain(|old| !(old.0.is_used_with(table) && old.2 == source));
            self.bindings.push((table, target, source));
        }
    }
}

impl Target {
    pub fn all(game: &About) -> impl Iterator<Item = Self> {
        let actions = game.actions.iter().enumerate();
        let ways = actions.flat_map(|(place, action)| Self::ways_of(place, action));
        Button::ALL.into_iter().map(Self::Button).chain(ways)
    }

    pub fn ways_of(place: usize, action: &Action) -> impl Iterator<Item = Self> + Clone + use<> {
        (0..action.kind.ways().len()).map(move |way| Self::Way { action: place, way })
    }

    /// What the settings call it.
    pub fn name(self, game: &About) -> String {
        match self {
            Self::Button(button) => button.name().into(),
            Self::Way { action, way } => {
                let Action { name, kind, .. } = game.actions[action];
                match kind.ways()[way] {
                    "" => name.into(),
                    way => format!("{name}-{way}"),
                }
            }
        }
    }
}
