//! The parts of the lobby that only tell: who is there, and how others can come.

use dacapo_net::party::{Member, Offer, Party, Presence};
use dacapo_sim::picture::TextStyle;
use dacapo_sim::{Color, fx, vec2};

use crate::network::Place;
use crate::widgets::{Area, GOOD, Ui, WARNING};

const SEAT_HEIGHT: i32 = 58;
const SMALL_SEAT_HEIGHT: i32 = 44;
/// Above this, a ping is shown as a warning.
const GOOD_PING_MS_MAX: u128 = 150;

pub fn draw_joining(mut page: Area, place: &Place, party: &Party, ui: &mut Ui) {
    ui.heading(&mut page, "Play online");
    let words = match place {
        _ if !party.members().is_empty() => "Fetching the host's game…".into(),
        Place::Address(address) => format!("Calling {address}…"),
        Place::Room { code, .. } => format!("Joining the room {}…", code.to_uppercase()),
        Place::Listen(_) | Place::NewRoom(_) => "Looking for your last match…".to_string(),
    };
    ui.label(page.inset(20, 0), TextStyle::center(30), ui.theme.text, words);
}

pub fn draw_heading(page: &mut Area, offer: &Offer, place: &Place, party: &Party, ui: &mut Ui) {
    const CODE_STYLE: TextStyle = TextStyle::right(30).mono();
    let mut bar = Area { height: 72, ..*page }.inset(28, 0);
    ui.heading(page, offer.run().game().about().name);
    let invitation = party.invitation();
    let (label, code) = match (place, &invitation) {
        (Place::Address(address), _) if !party.is_host() => ("Address", address.as_str()),
        (Place::Listen(_) | Place::Address(_), Some(invitation)) => {
            ("Address", invitation.code.as_str())
        }
        (_, Some(invitation)) => ("Room code", invitation.code.as_str()),
        (_, None) => ("Opening the room…", ""),
    };
    let width = ui.width_of(CODE_STYLE, code).min(bar.width - 220);
    ui.label(bar.cut_right(width), CODE_STYLE, ui.theme.accent, code);
    bar.cut_right(14);
    ui.label(bar, TextStyle::right(19), ui.theme.faint, label);
    if let Some(link) = invitation.and_then(|invitation| invitation.link) {
        let strip = page.cut_top(30);
        ui.fill(strip, 0, ui.theme.panel);
        ui.label(
            Area { top: strip.top - 8, ..strip.inset(28, 0) },
            TextStyle::right(17).mono(),
            ui.theme.faint,
            link,
        );
    }
}

/// Cuts the seats, the spectators and a line on what happens next off the top of an area.
pub fn draw_members(area: &mut Area, offer: &Offer, party: &Party, ui: &mut Ui) {
    let members = party.members();
    let height = if area.height < 330 { SMALL_SEAT_HEIGHT } else { SEAT_HEIGHT };
    for seat in 0..offer.seats_max() {
        let holder = members.iter().find(|member| member.seats.contains(&seat));
        draw_seat(area.cut_top(height).inset(0, 3), seat, holder, ui);
    }
    let watchers: Vec<_> =
        members.iter().filter(|it| it.seats.is_empty()).map(|it| &*it.name).collect();
    if !watchers.is_empty() {
        let words = format!("Watching: {}", watchers.join(", "));
        ui.label(area.cut_top(30).inset(12, 0), TextStyle::left(18), ui.theme.faint, words);
    }
    ui.label(
        area.cut_top(48),
        TextStyle::center(21),
        ui.theme.text,
        what_is_next(&members, offer, party),
    );
}

/// "Ann", "Ann and Bo", or "Ann, Bo and Cy".
pub fn names<'a>(members: impl Iterator<Item = &'a Member>) -> String {
    let name = |member: &'a Member| if member.is_own { "you" } else { &member.name };
    match &members.map(name).collect::<Vec<_>>()[..] {
        [first @ .., last] if !first.is_empty() => format!("{} and {last}", first.join(", ")),
        all => all.concat(),
    }
}

fn what_is_next(members: &[Member], offer: &Offer, party: &Party) -> String {
    let seats_taken: usize = members.iter().map(|member| member.seats.len()).sum();
    let unready = names(members.iter().filter(|it| !it.seats.is_empty() && !it.is_ready));
    match usize::from(offer.seats_min()).saturating_sub(seats_taken) {
        _ if party.is_playing() => "A match is under way".into(),
        0 if unready.is_empty() => "Here we go".into(),
        0 => format!("Waiting for {unready} to be ready"),
        1 => "Waiting for another player".into(),
        more => format!("Waiting for {more} more players"),
    }
}

fn draw_seat(card: Area, seat: u8, holder: Option<&Member>, ui: &mut Ui) {
    let theme = ui.theme;
    ui.fill(card, 10, if holder.is_some() { theme.raised } else { theme.panel });
    let mut rest = card.inset(10, 0);
    let badge = rest.cut_left(40).middle();
    rest.cut_left(10);
    let Some(member) = holder else {
        ui.picture.ring(badge, fx(15), fx(2), theme.raised);
        ui.picture.text(badge + vec2(0, 1), TextStyle::center(20), theme.faint, seat + 1);
        return ui.label(rest, TextStyle::left(20), theme.faint, "Free");
    };
    ui.picture.disc(badge, fx(16), if member.is_ready { GOOD } else { theme.accent });
    ui.picture.text(badge + vec2(0, 1), TextStyle::center(20), theme.background, seat + 1);

    let (state, ink) = state_of(member, theme.faint);
    ui.label(rest.cut_right(104), TextStyle::right(19), ink, state);
    if let Some(ping_ms) = member.ping.map(|ping| ping.as_millis()) {
        let ink = if ping_ms > GOOD_PING_MS_MAX { WARNING } else { theme.faint };
        ui.label(
            rest.cut_right(74),
            TextStyle::right(16).mono(),
            ink,
            format_args!("{ping_ms} ms"),
        );
    }
    const NAME_STYLE: TextStyle = TextStyle::left(23);
    let name = rest.cut_left(ui.width_of(NAME_STYLE, &member.name).min(rest.width));
    ui.label(name, NAME_STYLE, theme.text, &member.name);
    let roles = [(member.is_own, "you"), (member.is_host, "host")];
    let roles: Vec<_> = roles.into_iter().filter_map(|(has, role)| has.then_some(role)).collect();
    rest.cut_left(10);
    if rest.width > 60 {
        ui.label(rest, TextStyle::left(17), theme.faint, roles.join(", "));
    }
}

fn state_of(member: &Member, faint: Color) -> (&'static str, Color) {
    match member.presence {
        Presence::Missing(_) => ("no signal", WARNING),
        Presence::Away => ("away", WARNING),
        Presence::CatchingUp => ("loading", faint),
        _ if member.is_ready => ("ready", GOOD),
        _ => ("not ready", faint),
    }
}
