//! Behaviours, and the stock systems that run them.

use core::mem::take;

use super::motion::SolidMove;
use super::{Contact, Phase, Terrain, World};
use crate::game::{Game, Step};
use crate::state::{Entity, Few, State};
use crate::world::{Entities, Store};

/// A game with a [`World`], for the stock systems to run.
pub trait Stock: Game {
    /// Its enum of behaviours.
    type Behaviour: Behaviour<Self>;
    /// What is solid and no entity, or `()`.
    type Terrain: Terrain;

    /// Its world.
    fn world(&mut self) -> &mut World<Self::Behaviour, Self::Terrain>;
}

/// Something that an entity does, with state of its own. Each hook is given the entity and the whole
/// game, in which it can reach any component but the entity's own behaviours.
pub trait Behaviour<G: Game>: State {
    /// Before bodies move.
    fn step(&mut self, me: Entity, game: &mut G, step: &mut Step<G>) {
        let _ = (me, game, step);
    }

    /// For each contact of its entity, in the order in which they came about.
    fn contact(&mut self, contact: &Contact, game: &mut G, step: &mut Step<G>) {
        let _ = (contact, game, step);
    }

    /// After collisions.
    fn late_step(&mut self, me: Entity, game: &mut G, step: &mut Step<G>) {
        let _ = (me, game, step);
    }
}

/// A store of any number of behaviours for each entity. They run in the store's order, and an
/// entity's own in the order added.
#[derive(State, Clone, Debug)]
pub struct Behaviours<B> {
    of: Store<Few<B>>,
}

impl<B> Behaviours<B> {
    /// Adds one to an entity, unless that is dead.
    pub fn add(&mut self, entities: &Entities, entity: Entity, behaviour: B) {
        if self.of.get(entity).is_none() {
            self.of.insert(entities, entity, Few::default());
        }
        if let Some(own) = self.of.get_mut(entity) {
            own.0.push(behaviour);
        }
    }

    /// Those of an entity.
    pub fn of(&self, entity: Entity) -> &[B] {
        self.of.get(entity).map_or(&[], |own| &own.0)
    }

    /// Those of an entity, to change.
    pub fn of_mut(&mut self, entity: Entity) -> &mut [B] {
        self.of.get_mut(entity).map_or(&mut [], |own| &mut own.0)
    }

    /// Takes from an entity those for which `keep` is false.
    pub fn retain(&mut self, entity: Entity, mut keep: impl FnMut(&B) -> bool) {
        self.of.get_mut(entity).into_iter().for_each(|own| own.0.retain(|it| keep(it)));
    }

    /// Every behaviour, with its entity.
    pub fn iter(&self) -> impl Iterator<Item = (Entity, &B)> {
        self.of.iter().flat_map(|(entity, own)| own.0.iter().map(move |it| (entity, it)))
    }
}

impl<B> Default for Behaviours<B> {
    fn default() -> Self {
        Self { of: Store::new() }
    }
}

/// The system that runs every [`Behaviour::step`].
pub fn update<G: Stock>(game: &mut G, step: &mut Step<G>) {
    run_all(game, |behaviour, me, game| behaviour.step(me, game, step));
}

/// The system that moves every body by its velocity, finds [`Contact`]s, and runs every
/// [`Behaviour::contact`]. An entity that a hook despawns makes no later contact, so a shot hits only
/// the first thing on its way.
///
/// Solid bodies move as [`glide`](crate::collision::glide()) describes. They do not push each other.
pub fn move_and_collide<G: Stock>(game: &mut G, step: &mut Step<G>) {
    move_and_tell(game, step, SolidMove::Glide);
}

/// The same system as [`move_and_collide`], but solid bodies move by
/// [`slide`](crate::collision::slide()).
///
/// It is superseded by [`move_and_collide`], and keeps its results for the replays that rest on
/// them. Its bodies catch on the seams between tiles, shake in a blunt corner, and keep their speed
/// in a sharp one.
pub fn collide<G: Stock>(game: &mut G, step: &mut Step<G>) {
    move_and_tell(game, step, SolidMove::Slide);
}

fn move_and_tell<G: Stock>(game: &mut G, step: &mut Step<G>, solid_move: SolidMove) {
    let mut found = game.world().move_bodies(solid_move);
    for contact in &found {
        let is_gone = |entity| step.has_despawned(entity);
        if contact.phase != Phase::End
            && (is_gone(contact.entity) || contact.other.is_some_and(is_gone))
        {
            game.world().forget(contact);
            continue;
        }
        game.world().contacts.send(*contact);
        for side in [Some(*contact), contact.flipped()].iter().flatten() {
            run(game, side.entity, |behaviour, game| behaviour.contact(side, game, step));
        }
    }
    found.clear();
    game.world().scratch.0.found = found;
}

/// The system that runs every [`Behaviour::late_step`].
pub fn late_update<G: Stock>(game: &mut G, step: &mut Step<G>) {
    run_all(game, |behaviour, me, game| behaviour.late_step(me, game, step));
}

fn run_all<G: Stock>(game: &mut G, mut hook: impl FnMut(&mut G::Behaviour, Entity, &mut G)) {
    let world = game.world();
    let mut actors = take(&mut world.scratch.0.actors);
    actors.extend(world.behaviours.of.iter().map(|(entity, _)| entity));
    for entity in actors.drain(..) {
        run(game, entity, |behaviour, game| hook(behaviour, entity, game));
    }
    game.world().scratch.0.actors = actors;
}

/// The behaviours are taken out while they run, so that each can be given the whole game.
fn run<G: Stock>(game: &mut G, entity: Entity, mut hook: impl FnMut(&mut G::Behaviour, &mut G)) {
    let Some(mut own) = game.world().behaviours.of.get_mut(entity).map(take) else { return };
    for behaviour in &mut own.0 {
        // A hook may have spawned something that evicted it.
        if game.world().entities.contains(entity) {
            hook(behaviour, game);
        }
    }
    if let Some(added) = game.world().behaviours.of.get_mut(entity) {
        own.0.append(&mut added.0);
        *added = own;
    }
}
