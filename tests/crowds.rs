//! A crowd gives each agent exactly the tick that it would have had alone.

#[path = "crowds/budget.rs"]
mod budget;

use core::time::Duration;
use std::panic::{AssertUnwindSafe, catch_unwind};

use bt_core::prelude::*;
use bt_core::{Children, Composite, Recorder};
use fastrand::Rng;

#[derive(Clone, Debug, PartialEq)]
struct Agent {
    mood: u8,
    seed: u32,
    frame: u32,
    /// A hash of every call so far.
    story: u64,
}

impl Clock for Agent {
    fn now(&self) -> Duration {
        Duration::from_millis(100) * self.frame
    }
}

impl Random for Agent {
    fn next_u32(&mut self) -> u32 {
        self.seed = self.seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        self.seed
    }
}

fn mood<const MOOD: u8>(agent: &Agent) -> bool {
    agent.mood == MOOD
}

fn step<const STEP: u64>(agent: &mut Agent) {
    agent.story = agent.story.wrapping_mul(31).wrapping_add(STEP);
}

#[derive(Clone)]
struct Job;

impl Task<Agent> for Job {
    fn start(&mut self, agent: &mut Agent) {
        step::<1>(agent);
    }

    fn tick(&mut self, agent: &mut Agent) -> Status {
        step::<2>(agent);
        Status::Running
    }

    fn halt(&mut self, agent: &mut Agent) {
        step::<3>(agent);
    }
}

impl Composite<Agent> for Job {
    fn tick<H: Children<Agent>>(&mut self, children: &mut H) -> Status {
        step::<4>(children.ctx());
        children.tick(0)
    }
}

bt! {
    #[derive(Clone)]
    struct Brain for Agent = background<
        selector<
            sequence<cond(mood::<0>), task(Job)>,
            sequence<cond(mood::<1>), mem_sequence<act(step::<5>), wait_ticks<9>, repeat<2, act(step::<6>)>>>,
            sequence<cond(mood::<2>), timeout<900ms, custom<rule(Job), task(Job)>>>,
            sequence<cond(mood::<3>), random_selector<wait<2s>, finally<act(step::<7>), wait<3s>>>>,
            sequence<cond(mood::<4>), cooldown<5s, act(step::<8>)>>,
            sequence<cond(mood::<5>), invert<act(step::<9>)>>,
            act(step::<10>),
        >,
        success,
    >;
}

#[derive(Clone)]
struct Game {
    rng: Rng,
    trees: Vec<Brain>,
    agents: Vec<Agent>,
}

impl Game {
    fn new(agents: usize) -> Self {
        let mut game = Self { rng: Rng::with_seed(5), trees: Vec::new(), agents: Vec::new() };
        game.resize(agents);
        game
    }

    fn resize(&mut self, agents: usize) {
        self.trees.resize(agents, Brain::new());
        self.agents.resize_with(agents, || Agent {
            mood: self.rng.u8(..7),
            seed: self.rng.u32(..),
            frame: 0,
            story: 0,
        });
    }

    /// Passes time, and gives a share of the agents a new mood.
    fn advance(&mut self, change: f32) {
        for agent in &mut self.agents {
            agent.frame += 1;
            if self.rng.f32() < change {
                agent.mood = self.rng.u8(..7);
            }
        }
    }

    /// Adds, removes or reorders agents now and then.
    fn churn(&mut self) {
        let len = self.agents.len();
        match self.rng.u8(..12) {
            0 => self.resize(len + 1),
            1 => self.resize(len.saturating_sub(3)),
            2 => {
                let agents = [0, 7, 1_024, 1_500, 2_048, 2_500][self.rng.usize(..6)];
                self.resize(agents);
            }
            3 => {
                self.trees.reverse();
                self.agents.reverse();
            }
            _ => {}
        }
    }

    /// Ticks through `crowd`, and returns the positions in the order of their turns.
    fn order(&mut self, crowd: &mut Crowd) -> Vec<usize> {
        let mut order = Vec::new();
        crowd.tick_each(&mut self.trees, &mut self.agents, |turn, agent| {
            order.push(turn.index());
            turn.tick(agent)
        });
        order
    }

    /// The order of the last of several frames.
    fn play(&mut self, crowd: &mut Crowd, frames: usize, change: f32) -> Vec<usize> {
        let frame = |_| {
            self.advance(change);
            self.order(crowd)
        };
        (0..frames).map(frame).fold(Vec::new(), |_, order| order)
    }
}

type Form = fn(&mut Crowd, &mut Game);

const FORMS: [(&str, Form); 4] = [
    ("tick", |crowd, game| crowd.tick(&mut game.trees, &mut game.agents)),
    ("tick_each", |crowd, game| crowd.tick_each(&mut game.trees, &mut game.agents, |turn, agent| turn.tick(agent))),
    // A filter hides the length.
    ("tick_iter", |crowd, game| crowd.tick_iter(game.trees.iter_mut().zip(&mut game.agents).filter(|_| true))),
    ("par_tick", |crowd, game| crowd.par_tick(&mut game.trees, &mut game.agents)),
];

#[test]
fn every_form_matches_ticking_alone_while_agents_come_and_go() {
    for (name, form) in FORMS {
        let (mut crowd, mut game) = (Crowd::new(), Game::new(2_500));
        for frame in 0..120 {
            game.advance(0.03);
            game.churn();
            let mut alone = game.clone();
            let statuses: Vec<_> =
                alone.trees.iter_mut().zip(&mut alone.agents).map(|(tree, agent)| tree.tick(agent)).collect();
            form(&mut crowd, &mut game);
            assert!(game.agents == alone.agents && crowd.statuses() == statuses, "{name} differs in frame {frame}");
        }
    }
}

#[test]
fn it_groups_while_that_pays_and_stops_when_it_does_not() {
    let (mut crowd, mut game) = (Crowd::new(), Game::new(1_000));
    assert!(!game.play(&mut crowd, 5, 0.03).is_sorted(), "steady, mixed agents are grouped");
    assert!(game.play(&mut crowd, 15, 1.0).is_sorted(), "restless agents are not");
    assert!(!game.play(&mut crowd, 15, 0.03).is_sorted(), "grouping comes back");
    game.agents.iter_mut().for_each(|agent| agent.mood = 6);
    assert!(game.play(&mut crowd, 35, 0.0).is_sorted(), "agents on one path are not grouped");
    assert!(Game::new(100).play(&mut Crowd::new(), 2, 0.03).is_sorted(), "nor is a small crowd");
}

#[test]
fn a_budget_rotates_through_every_agent() {
    for (name, form) in FORMS {
        for (agents, budget) in [(10_usize, 3), (10, 10), (10, 99), (2_500, 1_500), (4_096, 1_024), (3_000, 700)] {
            let (mut crowd, mut game) = (Crowd::new(), Game::new(agents));
            crowd.set_budget(Some(budget));
            for rotation in 0..5 {
                let mut alone = game.clone();
                Crowd::new().tick(&mut alone.trees, &mut alone.agents);
                for _ in 0..agents.div_ceil(budget) {
                    let before = game.agents.clone();
                    form(&mut crowd, &mut game);
                    assert!(
                        before.iter().zip(&game.agents).filter(|(before, after)| before != after).count() <= budget
                    );
                }
                assert!(game.agents == alone.agents, "{name}, {budget} of {agents}, rotation {rotation}");
            }
        }
    }
}

#[test]
fn a_budget_of_zero_still_moves_and_a_shrunken_crowd_starts_over() {
    let (mut crowd, mut game) = (Crowd::new(), Game::new(3));
    crowd.set_budget(Some(0));
    assert_eq!([game.order(&mut crowd), game.order(&mut crowd)], [[0], [1]]);
    game.resize(2);
    assert_eq!(game.order(&mut crowd), [0]);
    crowd.set_budget(None);
    assert_eq!(game.order(&mut crowd), [0, 1]);
}

#[test]
fn an_iterator_that_shrinks_below_the_next_turn_starts_over() {
    let shrunken = || {
        let (mut crowd, mut game) = (Crowd::new(), Game::new(10));
        crowd.set_budget(Some(3));
        game.order(&mut crowd);
        game.resize(2);
        let mut alone = game.clone();
        Crowd::new().tick(&mut alone.trees, &mut alone.agents);
        (crowd, game, alone.agents)
    };
    let (mut crowd, mut game, ticked) = shrunken();
    crowd.tick_iter(game.trees.iter_mut().zip(&mut game.agents));
    assert_eq!(game.agents, ticked);

    // This one shows its length only by ending, which takes a call.
    let (mut crowd, mut game, ticked) = shrunken();
    for _ in 0..2 {
        let mut pairs = game.trees.iter_mut().zip(&mut game.agents);
        crowd.tick_iter(core::iter::from_fn(|| pairs.next()));
    }
    assert_eq!(game.agents, ticked);
}

#[test]
fn a_save_with_any_rotation_and_pace_gives_each_agent_one_tick() {
    let (mut crowd, mut game) = (Crowd::new(), Game::new(1_100));
    game.play(&mut crowd, 3, 0.03);
    let mut save = serde_json::to_value(&crowd).unwrap();
    // The short block first, so that neither fits its agents.
    save[4].as_array_mut().unwrap().reverse();
    for (count, position) in [(0, 0), (0, 1), (0, usize::MAX), (u32::MAX, usize::MAX)] {
        save[2] = serde_json::json!([usize::MAX, usize::MAX, position, position, u64::MAX]);
        save[3] = serde_json::json!([true, count, u32::MAX, position, [255]]);
        for (name, form) in FORMS {
            let (mut crowd, mut game) = (serde_json::from_value(save.clone()).unwrap(), game.clone());
            for _ in 0..3 {
                let mut alone = game.clone();
                Crowd::new().tick(&mut alone.trees, &mut alone.agents);
                form(&mut crowd, &mut game);
                assert!(game.agents == alone.agents, "{name}, countdown {count}, scout {position}");
            }
        }
    }
}

#[test]
fn grouping_starts_under_a_budget_that_cuts_the_first_block() {
    let (mut crowd, mut game) = (Crowd::new(), Game::new(6_000));
    crowd.set_budget(Some(1_000));
    game.play(&mut crowd, 1, 0.0);
    crowd.set_budget(Some(2_500));
    assert!((0..12).any(|_| !game.play(&mut crowd, 1, 0.01).is_sorted()));
}

#[test]
fn unequal_slices_panic_before_any_tick() {
    let mut game = Game::new(3);
    let before = game.agents.clone();
    let panic =
        catch_unwind(AssertUnwindSafe(|| Crowd::new().tick(&mut game.trees[1..], &mut game.agents))).unwrap_err();
    let message = "a crowd needs one tree for each agent, but got 2 trees and 3 agents";
    assert_eq!(panic.downcast_ref::<String>().unwrap(), message);
    assert_eq!(game.agents, before);
}

#[test]
fn no_agent_is_lost_after_a_leaf_panics() {
    let (mut crowd, mut game) = (Crowd::new(), Game::new(1_000));
    game.play(&mut crowd, 4, 0.03);
    let fail_midway = || {
        crowd.tick_each(&mut game.trees, &mut game.agents, |turn, agent| {
            assert_ne!(turn.index(), 500);
            turn.tick(agent)
        });
    };
    catch_unwind(AssertUnwindSafe(fail_midway)).unwrap_err();
    let mut order = game.order(&mut crowd);
    order.sort_unstable();
    assert!(order.into_iter().eq(0..1_000));
}

#[test]
fn nothing_is_allocated_once_the_crowd_has_its_size() {
    for (name, form) in &FORMS[..3] {
        let (mut crowd, mut game) = (Crowd::new(), Game::new(2_500));
        form(&mut crowd, &mut game);
        for agents in [2_500, 100, 1_100, 2_500].into_iter().flat_map(|agents| [agents; 6]) {
            game.resize(agents);
            assert_eq!(allocation_counter::measure(|| form(&mut crowd, &mut game)).count_total, 0, "{name}");
        }
    }
}

#[test]
fn a_cloned_or_loaded_crowd_repeats_the_order() {
    for frames in [0, 1, 2, 7] {
        let (mut crowd, mut game) = (Crowd::new(), Game::new(1_500));
        game.play(&mut crowd, frames, 0.03);
        let json = serde_json::from_str(&serde_json::to_string(&crowd).unwrap()).unwrap();
        let postcard = postcard::from_bytes(&postcard::to_allocvec(&crowd).unwrap()).unwrap();
        let future = |mut crowd: Crowd| {
            let (statuses, mut game) = (crowd.statuses().to_vec(), game.clone());
            (statuses, (0..14).map(|_| game.play(&mut crowd, 1, 0.03)).collect::<Vec<_>>())
        };
        let expected = future(crowd);
        assert!(future(json) == expected && future(postcard) == expected, "after {frames} frames");
    }
}

#[test]
fn the_saved_format_is_pinned_and_checked() {
    let load = |save: &str| serde_json::from_str::<Crowd>(save).map_err(|error| error.to_string());
    let save = r#"[2,"SFR",[2,2,6,3,7],[false,0,0,0,[]],[[[2,0],[0,0],[1,9]]]]"#;
    let mut crowd = load(save).unwrap();
    assert_eq!(serde_json::to_string(&crowd).unwrap(), save);
    assert_eq!(crowd.statuses(), [Status::Success, Status::Failure, Status::Running]);
    assert_eq!(Game::new(3).order(&mut crowd), [2]);

    assert!(load(&save.replacen('2', "3", 1)).unwrap_err().contains("saved in format 3"));
    assert!(load(&save.replacen('2', "1", 1)).is_err(), "format 1 has a shorter rotation");
    assert!(load(r#"[2,"SFR"]"#).unwrap_err().contains("damaged"));
    for (good, bad) in [("[0,0]", "[2,0]"), ("[1,9]", "[3,9]"), ("SFR", "SXR"), ("SFR", ""), ("[2,2,", "[0,2,")] {
        assert!(load(&save.replace(good, bad)).unwrap_err().contains("damaged"), "{bad}");
    }
}

#[test]
fn watching_one_agent_records_it_and_leaves_the_order_alone() {
    let (mut crowd, mut game) = (Crowd::new(), Game::new(1_000));
    game.agents[42].mood = 0;
    let (mut plain_crowd, mut plain_game) = (crowd.clone(), game.clone());
    let mut recorder = Recorder::new(10);
    for _ in 0..6 {
        let mut order = Vec::new();
        crowd.tick_each(&mut game.trees, &mut game.agents, |turn, agent| {
            order.push(turn.index());
            let mut observer = (turn.index() == 42).then_some(&mut recorder);
            turn.tick_with(agent, &mut observer)
        });
        assert_eq!(order, plain_game.order(&mut plain_crowd));
    }
    assert_eq!(recorder.active_path().to_string(), "background > selector > sequence > Job");
}

/// Both files hold one crowd of 1,100 agents, in the middle of a rotation and of a survey.
#[test]
fn a_save_of_format_1_loads_whole() {
    let json = include_str!("crowds/format-1.json");
    let old: serde_json::Value = serde_json::from_str(json).unwrap();
    let postcard = postcard::from_bytes(include_bytes!("crowds/format-1.postcard")).unwrap();
    for mut crowd in [serde_json::from_str::<Crowd>(json).unwrap(), postcard] {
        let new = serde_json::to_value(&crowd).unwrap();
        for part in ["/1", "/2/0", "/2/1", "/3", "/4"] {
            assert_eq!(new.pointer(part), old.pointer(part), "{part}");
        }
        let mut game = Game::new(1_100);
        for block in [1, 0] {
            let members = old[4][block].as_array().unwrap().iter();
            let order = members.map(|member| block * 1_024 + member[0].as_u64().unwrap() as usize);
            assert!(game.order(&mut crowd).into_iter().eq(order), "block {block}");
        }
    }
}
