//! `PartyRequest`: a party to host or to join, and the way to its lobby.

use std::path::PathBuf;
use std::time::Duration;

use dacapo_media::task::Task;
use dacapo_net::party::{Offer, Party, Profile};
use dacapo_sim::AnyGame;

use super::Venue;
use super::assets::OfferAssets;
use super::lobby::Lobby;
use crate::content::{AssetPaths, Loaded};
use crate::context::Context;
use crate::error::{Error, Result};
use crate::job::Job;
use crate::network::{Place, TicketKeeper};
use crate::screen::Screen;
use crate::screens::PlayRequest;
use crate::screens::loading::Loading;

/// What [`App::play_online`](crate::App::play_online) is to host or to join.
pub struct PartyRequest {
    place: Place,
    /// What a host offers.
    hosted: Option<PlayRequest>,
    games: Vec<AnyGame>,
    /// With no name in it, the settings have one.
    profile: Profile,
    players: Option<u8>,
    asset_folder: Option<PathBuf>,
    must_record: bool,
}

impl PartyRequest {
    /// Hosts at a `place`, with the content, options and seed of a `request`. They can be changed in the lobby.
    pub fn host(place: Place, mut request: PlayRequest) -> Self {
        request.read_save = None;
        Self {
            asset_folder: request.asset_folder.clone(),
            must_record: request.must_record,
            games: vec![request.game],
            hosted: Some(request),
            ..Self::join(place, &[])
        }
    }

    /// Joins the party at a `place`, which must be playing one of `games`.
    pub fn join(place: Place, games: &[AnyGame]) -> Self {
        Self {
            place,
            hosted: None,
            games: games.to_vec(),
            profile: Profile::new(""),
            players: None,
            asset_folder: None,
            must_record: false,
        }
    }

    /// The same under another name than that in the settings.
    pub fn name(mut self, name: impl Into<String>) -> Self {
        self.profile.name = name.into();
        self
    }

    /// The same with this many players at this machine. With none, it is a spectator.
    pub fn seats(mut self, seats: u8) -> Self {
        self.profile.seats = seats;
        self
    }

    /// The same with an input delay that does not follow the ping.
    pub fn input_delay(mut self, ticks: u8) -> Self {
        self.profile.input_delay = Some(ticks);
        self
    }

    /// The same, waiting this long for the host to answer.
    pub fn patience(mut self, patience: Duration) -> Self {
        self.profile.patience = patience;
        self
    }

    /// For a host: the same, for exactly this many players.
    pub fn players(self, players: u8) -> Self {
        Self { players: Some(players), ..self }
    }

    /// The same, looking for songs and pictures in this folder too.
    pub fn asset_folder(self, folder: impl Into<PathBuf>) -> Self {
        Self { asset_folder: Some(folder.into()), ..self }
    }

    /// The same, failing if the first match cannot be recorded. Otherwise that is only a warning.
    pub fn must_record(self) -> Self {
        Self { must_record: true, ..self }
    }

    /// Its first screen.
    pub(crate) fn open(mut self, context: &Context) -> Box<dyn Screen> {
        let platform = &context.platform;
        let (tickets, left_behind) = TicketKeeper::new(self.place.clone(), platform);
        self.profile.tickets = left_behind;
        if self.profile.name.is_empty() {
            self.profile.name.clone_from(&context.settings.name);
        }
        if matches!(self.place, Place::Room { .. }) {
            // A room has its own word for a peer that cannot be reached, and takes longer to be sure of it.
            self.profile.patience = self.profile.patience.max(Duration::from_secs(30));
        }
        let loading = match &self.hosted {
            Some(request) => request.load(platform).then(|loaded, _| async { loaded.map(Some) }),
            None => Task::new(|_| async { Ok(None) }),
        };
        let network = platform.network.clone();
        let place = self.place.clone();
        let opening = loading.then(|loaded: Result<Option<Loaded>>, _| async move {
            let network = network.ok_or_else(|| Error::new("this program has no network"))?;
            Ok((loaded?, network.open(&place)?))
        });
        Loading::screen(
            "Play online",
            Job::new(opening, platform),
            move |(loaded, transport), context| {
                let mut paths =
                    AssetPaths::new(None, self.asset_folder.as_deref(), &context.platform);
                let rules = self.hosted.as_ref().and_then(PlayRequest::insisted_rules);
                let party = match loaded.zip(self.hosted) {
                    Some((loaded, request)) => {
                        loaded.paths.remember(&*loaded.run);
                        paths = loaded.paths;
                        let mut offer = Offer::new(loaded.run).with_title(&title_of(&request));
                        offer = request.seed.into_iter().fold(offer, Offer::with_seed);
                        offer = self.players.into_iter().fold(offer, Offer::with_players);
                        Party::host(transport, self.profile, offer).map_err(Error::new)?
                    }
                    None => Party::join(transport, self.profile, &self.games),
                };
                Ok(Box::new(Venue {
                    party,
                    tickets,
                    assets: OfferAssets::new(paths),
                    lobby: Lobby::new(self.place, self.games, rules),
                    game: None,
                    last_shown: None,
                    must_record: self.must_record,
                    failure: None,
                }))
            },
        )
    }
}

/// What guests are told of the content. It is a file's name without its folders.
pub fn title_of(request: &PlayRequest) -> String {
    match &request.file {
        Some(path) => path.file_stem().unwrap_or_default().display().to_string(),
        None => request.built_in.map_or("", |file| file.stem()).into(),
    }
}
