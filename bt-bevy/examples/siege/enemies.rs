//! Two kinds of enemy on one context.

use std::time::Duration;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bt_bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::rules::{Aiming, Approach, Health, Hero, Hit, Position, Terrain};

pub fn plugin(app: &mut App) {
    app.add_plugins((TreePlugin::<Brute>::new(FixedUpdate, context), TreePlugin::<Archer>::new(FixedUpdate, context)));
}

bt! {
    #[derive(Component, Clone, Serialize, Deserialize)]
    pub struct Brute for Ctx<'_> = selector<
        guard<cond(is_dead), act(die)>,
        with<hero: Entity, from(hero_in_sight), mem_sequence<
            task(ActionTask::<Approach>::new(Approach(*hero))),
            wait<"swing", 500ms>,
            act(|ctx| hit(ctx, *hero, 10)),
        >>,
    >;

    #[derive(Component, Clone, Serialize, Deserialize)]
    pub struct Archer(damage: u32) for Ctx<'_> = selector<
        guard<cond(is_dead), act(die)>,
        with<hero: Entity, from(hero_in_sight), mem_sequence<
            race<task(Aim), wait<2s>>,
            act(|ctx| hit(ctx, *hero, *damage)),
        >>,
    >;
}

type Heroes<'w, 's> = Query<'w, 's, (Entity, &'static Position), With<Hero>>;

pub struct Ctx<'a> {
    agent: Agent<'a, (&'static Position, &'static Health)>,
    heroes: &'a Heroes<'a, 'a>,
    terrain: &'a Terrain,
    aiming: Mut<'a, Aiming>,
}

fn context<'a>(
    agent: Agent<'a, (&'static Position, &'static Health)>,
    (heroes, terrain, aiming): &'a mut (Heroes, Res<Terrain>, ResMut<Aiming>),
) -> Ctx<'a> {
    Ctx { agent, heroes, terrain, aiming: aiming.reborrow() }
}

impl Clock for Ctx<'_> {
    fn now(&self) -> Duration {
        self.agent.now
    }
}

impl HasActions for Ctx<'_> {
    fn actions(&self) -> AgentActions<'_> {
        self.agent.actions
    }
}

fn is_dead(ctx: &Ctx) -> bool {
    ctx.agent.data.1.0 == 0
}

fn die(ctx: &mut Ctx) {
    ctx.agent.commands.entity(ctx.agent.entity).despawn();
}

fn hero_in_sight(ctx: &mut Ctx) -> Option<Entity> {
    let (hero, _) = ctx.heroes.iter().find(|(_, hero)| (hero.0 - ctx.agent.data.0.0).abs() <= ctx.terrain.sight)?;
    Some(hero)
}

fn hit(ctx: &mut Ctx, entity: Entity, damage: u32) {
    ctx.agent.commands.trigger(Hit { entity, damage });
}

/// Keeps the warning sign up. Each way in which an archer can go must halt it, or the sign would stay.
#[derive(Clone, Serialize, Deserialize)]
struct Aim;

impl Task<Ctx<'_>> for Aim {
    fn start(&mut self, ctx: &mut Ctx) {
        ctx.aiming.0 += 1;
    }

    fn tick(&mut self, _: &mut Ctx) -> Status {
        Status::Running
    }

    fn halt(&mut self, ctx: &mut Ctx) {
        ctx.aiming.0 -= 1;
    }
}
