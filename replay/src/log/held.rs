//! What one player holds, as the words of a row.

use dacapo_sim::input::{Action, ActionKind, ActionValue, FullInput};
use dacapo_sim::text::{Field, Row, TextError};
use dacapo_sim::{Button, Input, Pointer, Stick};

const EXPECTED: &str = "a button, `pointer=X,Y`, `stick=X,Y` or `-`";

/// What a word with no `=` in it can name.
#[derive(Clone, Copy)]
enum Pressed {
    Button(Button),
    /// By its place among the game's.
    Action(usize),
}

pub fn held(mut row: Row<'_>, actions: &[Action]) -> Result<FullInput, TextError> {
    let mut held = FullInput::default();
    let mut next = Some(row.field(EXPECTED)?);
    if next.is_some_and(|field| ["-", "–", "—", "−"].contains(&field.text())) {
        return row.finish().map(|()| held);
    }
    let mut keys: Vec<Field<'_>> = Vec::new();
    while let Some(field) = next {
        if let Some((key, value)) = field.split('=') {
            set(field, key, value, actions, &mut held)?;
            if keys.iter().any(|earlier| earlier.is(key.text())) {
                return Err(field.error("this is given twice in one row"));
            }
            keys.push(key);
        } else {
            press(field, actions, &mut held)?;
        }
        next = row.optional_field(EXPECTED)?;
    }
    Ok(held)
}

fn press(field: Field<'_>, actions: &[Action], held: &mut FullInput) -> Result<(), TextError> {
    let buttons = Button::ALL.map(|button| (button.name(), Pressed::Button(button)));
    let own = actions.iter().enumerate().map(|(place, it)| (it.name, Pressed::Action(place)));
    match field
        .expecting("a button")
        .keyword(&buttons.into_iter().chain(own).collect::<Vec<_>>())?
    {
        Pressed::Button(button) => held.input.buttons = held.input.buttons.with(button),
        Pressed::Action(place) => match actions[place] {
            Action { kind: ActionKind::Button, .. } => {
                held.actions.values_mut()[place] = ActionValue::FULL;
            }
            Action { kind: ActionKind::Stick, name, .. } => {
                return Err(field.error(format!("expected `{name}=X,Y`")));
            }
            Action { name, .. } => return Err(field.error(format!("expected `{name}=AMOUNT`"))),
        },
    }
    Ok(())
}

fn set(
    field: Field<'_>,
    key: Field<'_>,
    value: Field<'_>,
    actions: &[Action],
    held: &mut FullInput,
) -> Result<(), TextError> {
    if key.is("pointer") {
        let (x, y) = pair(value)?;
        held.input.pointer =
            Pointer { x: x.number(i16::MIN..=i16::MAX)?, y: y.number(i16::MIN..=i16::MAX)? };
    } else if key.is("stick") {
        let (x, y) = pair(value)?;
        held.input.stick =
            Stick { x: x.number(i8::MIN..=i8::MAX)?, y: y.number(i8::MIN..=i8::MAX)? };
    } else if actions.is_empty() {
        return Err(field.unexpected());
    } else {
        let places: Vec<_> =
            actions.iter().enumerate().map(|(place, it)| (it.name, place)).collect();
        let place = key.expecting("`pointer`, `stick` or an action").keyword(&places)?;
        held.actions.values_mut()[place] = value_of(&actions[place], value)?;
    }
    Ok(())
}

fn value_of(action: &Action, value: Field<'_>) -> Result<ActionValue, TextError> {
    let amount = value.expecting("a whole number");
    Ok(match action.kind {
        ActionKind::Stick => {
            let (x, y) = pair(value)?;
            ActionValue { x: x.number(-127..=127)?, y: y.number(-127..=127)? }
        }
        ActionKind::Axis => ActionValue { x: amount.number(-127..=127)?, y: 0 },
        ActionKind::Trigger => ActionValue { x: amount.number(0..=127)?, y: 0 },
        _ => {
            return Err(value.error(format!("`{}` is a button, so it takes no value", action.name)));
        }
    })
}

fn pair(value: Field<'_>) -> Result<(Field<'_>, Field<'_>), TextError> {
    let halves = value.expecting("a whole number").split(',').filter(|(_, y)| !y.text().is_empty());
    halves.ok_or_else(|| value.expecting("X,Y with no space").unexpected())
}

pub fn text(held: FullInput, actions: &[(String, ActionKind)]) -> String {
    let Input { buttons, stick, pointer } = held.input;
    let mut words: Vec<String> = buttons.iter().map(|button| button.name().into()).collect();
    if pointer != Input::IDLE.pointer {
        words.push(format!("pointer={},{}", pointer.x, pointer.y));
    }
    if stick != Input::IDLE.stick {
        words.push(format!("stick={},{}", stick.x, stick.y));
    }
    for ((name, kind), value) in actions.iter().zip(held.actions.values()) {
        match (kind, value.fitted(*kind)) {
            (_, ActionValue::REST) => {}
            (ActionKind::Button, _) => words.push(name.clone()),
            (ActionKind::Stick, ActionValue { x, y }) => words.push(format!("{name}={x},{y}")),
            (_, ActionValue { x, .. }) => words.push(format!("{name}={x}")),
        }
    }
    if words.is_empty() { "-".into() } else { words.join(" ") }
}
