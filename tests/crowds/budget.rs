//! No agent starves under a budget, however the agents move.

use bt_core::prelude::*;

bt! {
    #[derive(Clone)]
    struct Count for u32 = act(|turns| *turns += 1);
}

type Form = fn(&mut Crowd, &mut [Count], &mut [u32]);

const FORMS: [(&str, Form); 4] = [
    ("slices", |crowd, trees, turns| crowd.tick(trees, turns)),
    ("par_tick", |crowd, trees, turns| crowd.par_tick(trees, turns)),
    ("an exact iterator", |crowd, trees, turns| crowd.tick_iter(trees.iter_mut().zip(turns))),
    ("an iterator of unknown length", |crowd, trees, turns| {
        let mut pairs = trees.iter_mut().zip(turns);
        crowd.tick_iter(core::iter::from_fn(|| pairs.next()));
    }),
];

fn with_budget(budget: usize) -> Crowd {
    let mut crowd = Crowd::new();
    crowd.set_budget(Some(budget));
    crowd
}

/// Whether each of this many agents is ticked by one call.
fn call(form: Form, crowd: &mut Crowd, agents: usize) -> Vec<bool> {
    let mut turns = vec![0; agents];
    form(crowd, &mut vec![Count::new(); agents], &mut turns);
    turns.iter().map(|turns| *turns > 0).collect()
}

/// The most calls that any of the first agents needed for a turn, while `change` moves their numbers about.
fn longest_wait(
    form: Form,
    (agents, budget): (usize, usize),
    calls: usize,
    mut change: impl FnMut(&mut Vec<Option<usize>>),
) -> usize {
    let (mut crowd, mut order) = (with_budget(budget), (0..agents).map(Some).collect::<Vec<_>>());
    let (mut last, mut longest) = (vec![0; agents], 0);
    for now in 1..=calls {
        let ticked = call(form, &mut crowd, order.len());
        assert!(ticked.iter().filter(|ticked| **ticked).count() <= budget);
        for (agent, ticked) in order.iter().zip(ticked) {
            let Some(agent) = *agent else { continue };
            longest = longest.max(now - last[agent]);
            if ticked {
                last[agent] = now;
            }
        }
        change(&mut order);
    }
    longest
}

#[test]
fn a_detour_is_rare_and_delays_steady_agents_by_one_call() {
    for (name, form) in FORMS {
        for (agents, budget) in [(2_usize, 1), (10, 3), (12, 2), (5, 4)] {
            let shares = agents.div_ceil(budget);
            assert_eq!(longest_wait(form, (agents, budget), 16 * shares, |_| {}), shares, "{name}");
            assert_eq!(longest_wait(form, (agents, budget), 2_000, |_| {}), shares + 1, "{name}");
        }
        assert_eq!(longest_wait(form, (4, 4), 100, |_| {}), 1, "{name}");
    }
}

#[test]
fn agents_that_move_in_step_with_the_rotation_have_turns() {
    for (name, form) in FORMS {
        for (agents, budget) in [(2_usize, 1), (3, 1), (8, 2), (7, 3), (6, 1)] {
            let bound = 17 * agents.div_ceil(budget).pow(2);
            for by in 1..agents {
                let wait = longest_wait(form, (agents, budget), 3 * bound, |order| order.rotate_right(by));
                assert!(wait <= bound, "{name}: {agents} agents, moved by {by}, waited {wait}");
            }
            let wait = longest_wait(form, (agents, budget), 3 * bound, |order| order.reverse());
            assert!(wait <= bound, "{name}: {agents} agents, reversed, waited {wait}");
        }
    }
}

#[test]
fn a_rotation_ends_however_fast_agents_are_appended() {
    for (name, form) in FORMS {
        for growth in [2, 3] {
            let (mut crowd, mut starts) = (with_budget(2), 0);
            for now in 0..200 {
                starts += usize::from(call(form, &mut crowd, 4 + growth * now)[0]);
            }
            assert!(starts >= 4, "{name}, growing by {growth}");
        }
    }
}

#[test]
fn a_rotation_follows_agents_that_insertions_push_back() {
    for (name, form) in FORMS {
        let wait = longest_wait(form, (40, 4), 200, |order| order.insert(0, None));
        assert!(wait <= 240 / 4, "{name} waited {wait}");
    }
}

#[test]
fn a_crowd_that_has_grown_at_once_finishes_its_rotation() {
    for (name, form) in FORMS {
        let mut crowd = with_budget(1);
        call(form, &mut crowd, 2);
        assert!((1..20).all(|at| call(form, &mut crowd, 20)[at]), "{name}");
    }
}

#[test]
fn agents_have_turns_while_others_are_removed_and_come_back() {
    for (name, form) in FORMS {
        // The last agent is always just behind the share, or beyond it.
        let wait = longest_wait(form, (3, 1), 1_500, |order| match order.len() {
            3 => order.retain(|agent| *agent != Some(0)),
            _ => order.insert(0, Some(0)),
        });
        assert!(wait < 500, "{name} waited {wait}");
    }
}

#[test]
fn slices_that_share_a_crowd_all_have_turns() {
    for (name, form) in FORMS {
        for lengths in [&[10, 1][..], &[10, 4], &[8, 8], &[3, 9, 6], &[4, 4, 4, 4, 4, 8]] {
            let mut crowd = with_budget(2);
            let mut slices: Vec<_> = lengths.iter().map(|len| (vec![Count::new(); *len], vec![0; *len])).collect();
            for _ in 0..5_000 {
                slices.iter_mut().for_each(|(trees, turns)| form(&mut crowd, trees, turns));
            }
            assert!(slices.iter().flat_map(|(_, turns)| turns).all(|turns| *turns >= 10), "{name}, {lengths:?}");
        }
    }
}

#[test]
fn a_slice_that_fits_the_budget_leaves_the_rotation_alone() {
    for (name, form) in &FORMS[..3] {
        let mut crowd = with_budget(2);
        for at in [0, 2, 4, 6, 0] {
            assert!(call(*form, &mut crowd, 8)[at], "{name}");
            assert_eq!(call(*form, &mut crowd, 2), [true; 2], "{name}");
        }
    }
}

#[test]
fn a_cloned_or_loaded_crowd_takes_the_same_detours() {
    let (_, form) = FORMS[3];
    let future = |mut crowd| (0..150).map(|now| call(form, &mut crowd, 3 + now % 9)).collect::<Vec<_>>();
    let mut crowd = with_budget(1);
    for now in 0..120 {
        call(form, &mut crowd, 2 + now % 5);
        let json = serde_json::from_str(&serde_json::to_string(&crowd).unwrap()).unwrap();
        let postcard = postcard::from_bytes(&postcard::to_allocvec(&crowd).unwrap()).unwrap();
        let expected = future(crowd.clone());
        assert!(future(json) == expected && future(postcard) == expected, "after {now} calls");
    }
}

#[test]
fn a_save_with_any_rotation_goes_on() {
    for (name, form) in FORMS {
        for (position, drift) in [(0, 0), (0, u64::MAX), (usize::MAX, 0), (usize::MAX, u64::MAX)] {
            let save = serde_json::json!([2, "", [2, position, position, position, drift], [false, 0, 0, 0, []], []]);
            let mut crowd = serde_json::from_value(save).unwrap();
            let calls: Vec<_> = (0..5).map(|_| call(form, &mut crowd, 5)).collect();
            assert!((0..5).all(|at| calls.iter().any(|ticked| ticked[at])), "{name}, {position}, {drift}");
        }
    }
}

#[test]
fn a_detour_allocates_nothing() {
    for (name, form) in [FORMS[0], FORMS[2], FORMS[3]] {
        let (mut crowd, mut trees, mut turns) = (with_budget(2), vec![Count::new(); 5], [0; 5]);
        form(&mut crowd, &mut trees, &mut turns);
        let calls = || (0..200).for_each(|_| form(&mut crowd, &mut trees, &mut turns));
        assert_eq!(allocation_counter::measure(calls).count_total, 0, "{name}");
    }
}
