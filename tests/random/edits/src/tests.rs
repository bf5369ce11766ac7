//! Each release of a random tree loads the saves of each other one. `docs/testing.md` says how to run more.

mod games;
mod plan;
mod referee;
mod world;

use std::collections::BTreeSet;

use bt_core::Recorder;
use bt_core::prelude::*;
use bt_core::save::{Fate, LoadError, Saved, with_losses};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::plan::Plan;
use crate::referee::{Referee, path};
use crate::world::{Call, World};

trait Subject {
    /// Ticks the tree, or in one step of twelve halts it.
    fn step(&mut self, world: &mut World, recorder: Option<&mut Recorder>) -> Option<Status>;
    fn reset(&mut self, world: &mut World);
    fn save(&self) -> Vec<u8>;
}

impl<T: Tree<World> + Serialize> Subject for T {
    fn step(&mut self, world: &mut World, recorder: Option<&mut Recorder>) -> Option<Status> {
        (world.step, world.log) = (world.step + 1, Vec::new());
        if world.roll(999, 12) == 0 {
            self.halt(world);
            return None;
        }
        Some(recorder.map(|recorder| self.tick_with(world, recorder)).unwrap_or_else(|| self.tick(world)))
    }

    fn reset(&mut self, world: &mut World) {
        Tree::reset(self, world);
    }

    fn save(&self) -> Vec<u8> {
        postcard::to_allocvec(self).unwrap()
    }
}

type Loaded = Result<Box<dyn Subject>, LoadError>;

struct Release {
    new: fn() -> Box<dyn Subject>,
    load: fn(&[u8]) -> Loaded,
    source: &'static str,
}

impl Release {
    const fn of<T: Subject + Default + DeserializeOwned + 'static>(source: &'static str) -> Self {
        Self {
            new: || Box::new(T::default()),
            load: |save| Ok(Box::new(postcard::from_bytes::<Saved<T>>(save).unwrap().0?)),
            source,
        }
    }
}

/// A game at the moment of its save.
#[derive(Clone, Default)]
struct Moment {
    world: World,
    referee: Referee,
    rewards: BTreeSet<u32>,
}

struct Trial<'a> {
    seed: u64,
    old: (&'a Release, &'a Plan),
    new: (&'a Release, &'a Plan),
    moment: &'a Moment,
    save: &'a [u8],
}

/// Says which trees a failed assertion was about.
impl Drop for Trial<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            let (seed, World { seed: world, step, .. }) = (self.seed, &self.moment.world);
            eprintln!("BT_EDIT_SEEDS={seed}..{}, saved after step {step} in world {world} by:", seed + 1);
            eprintln!("{}\nand loaded by:\n{}", self.old.0.source, self.new.0.source);
        }
    }
}

fn rewards(world: &World) -> impl Iterator<Item = u32> {
    world.log.iter().filter(|(_, call)| *call == Call::Reward).map(|(node, _)| *node)
}

/// Calls `check` for the saves of the first steps of each release, with each release.
fn for_each_trial(mut check: impl FnMut(&Trial<'_>)) {
    for &(seed, releases) in games::GAMES {
        let plans = plan::releases(seed);
        for (old, world) in releases.iter().zip(&plans).flat_map(|old| (0..6).map(move |world| (old, world))) {
            let (mut tree, mut moment) = ((old.0.new)(), Moment::default());
            moment.world.seed = seed * 6 + world;
            for _ in 0..10 {
                let result = tree.step(&mut moment.world, None);
                moment.referee.follow(old.1, &moment.world.log, result);
                moment.rewards.extend(rewards(&moment.world));
                let save = &tree.save();
                releases.iter().zip(&plans).for_each(|new| check(&Trial { seed, old, new, moment: &moment, save }));
            }
        }
    }
}

/// Whether the node is in the tree, with none of these `kinds` at or above it.
fn is_clear_of(plan: &Plan, id: u32, kinds: &[&str]) -> bool {
    path(plan, id).is_some_and(|path| path.iter().all(|node| !kinds.contains(&node.kind)))
}

/// The result of a step, and its calls.
type Step = (Option<Status>, Vec<(u32, Call)>);

fn future(mut tree: Box<dyn Subject>, mut world: World) -> Vec<Step> {
    Vec::from_iter((0..8).map(|_| (tree.step(&mut world, None), world.log.clone())))
}

#[test]
fn a_load_is_seldom_refused_and_only_for_a_doubt() {
    let (mut all, mut refused) = (0, 0);
    for_each_trial(|trial| {
        all += 1;
        if let Err(error) = (trial.new.0.load)(trial.save) {
            assert!(error.to_string().contains("cannot tell whether"), "{error}");
            refused += 1;
        }
    });
    assert!(refused * 50 < all, "{refused} of {all}");
}

#[test]
fn rules_1_2_and_4_hold_afterwards() {
    let mut halts = 0;
    for_each_trial(|trial| {
        let (Ok(mut tree), losses) = with_losses(|| (trial.new.0.load)(trial.save)) else { return };
        let (Moment { mut world, mut referee, .. }, plan) = (trial.moment.clone(), trial.new.1);
        let abandoned = losses.iter().filter(|loss| loss.fate == Fate::Abandoned && loss.node.contains("task")).count();
        halts += losses.iter().filter(|loss| loss.fate == Fate::Halted).count();
        let mut recorder = world.seed.is_multiple_of(2).then(Recorder::default);
        for step in 0..8 {
            let result = tree.step(&mut world, recorder.as_mut());
            let missed = referee.follow(plan, &world.log, result);
            assert_eq!(missed.len(), if step == 0 { abandoned } else { 0 }, "{missed:?} in step {step}: {losses:?}");
            let is_still_there = |&&task: &&u32| {
                is_clear_of(plan, task, &["task on entry"])
                    && path(plan, task).map(|it| it[it.len() - 1].name)
                        == path(trial.old.1, task).map(|it| it[it.len() - 1].name)
            };
            assert_eq!(missed.iter().find(is_still_there), None, "{losses:?}");
        }
    });
    assert!(halts > 0);
}

#[test]
fn rule_3_after_a_reset_the_tree_is_as_good_as_new() {
    for_each_trial(|trial| {
        let (Ok(mut tree), mut world) = ((trial.new.0.load)(trial.save), trial.moment.world.clone()) else { return };
        tree.reset(&mut world);
        // A task that has replaced another has that one's field, which is its id.
        let is_replaced = |&(node, _): &(u32, Call)| path(trial.new.1, node).is_none();
        let [loaded, new] = [tree, (trial.new.0.new)()].map(|tree| future(tree, world.clone()));
        let [results, expected] = [&loaded, &new].map(|steps| Vec::from_iter(steps.iter().map(|step| step.0)));
        assert!(results == expected || loaded.iter().any(|step| step.1.iter().any(is_replaced)), "{loaded:?}\n{new:?}");
    });
}

#[test]
fn no_reward_that_is_still_there_is_given_again() {
    let mut guarded = 0;
    for_each_trial(|trial| {
        let (Ok(mut tree), mut world) = ((trial.new.0.load)(trial.save), trial.moment.world.clone()) else { return };
        let lasts = |id: &&u32| {
            [trial.old.1, trial.new.1].iter().all(|plan| is_clear_of(plan, **id, &["afresh", "tree on entry"]))
        };
        let given = Vec::from_iter(trial.moment.rewards.iter().filter(lasts));
        guarded += given.len();
        for _ in 0..12 {
            tree.step(&mut world, None);
            assert_eq!(rewards(&world).find(|reward| given.contains(&reward)), None);
        }
    });
    assert!(guarded > 0);
}

#[test]
fn saved_again_at_once_it_loads_and_goes_on_alike() {
    for_each_trial(|trial| {
        let Ok(tree) = (trial.new.0.load)(trial.save) else { return };
        let (again, losses) = with_losses(|| (trial.new.0.load)(&tree.save()).unwrap());
        assert!(losses.iter().all(|loss| matches!(loss.fate, Fate::Halted | Fate::Restarted)), "{losses:?}");
        assert_eq!(future(again, trial.moment.world.clone()), future(tree, trial.moment.world.clone()));
    });
}
