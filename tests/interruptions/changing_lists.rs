//! `for_each` over a list that changes while it runs.

use crate::forms::*;

#[derive(Default)]
struct Queue {
    jobs: Vec<u32>,
    done: Vec<u32>,
}

bt! {
    #[derive(Serialize, Deserialize)]
    struct Work for Queue = resumable<for_each<job: u32, from(|queue| &queue.jobs),
        mem_sequence<wait_ticks<1>, act(|queue| queue.done.push(*job))>,
    >>;
}

/// The jobs in the order in which they are done, if `edit` is given the list and the jobs done so far after each.
#[track_caller]
fn done(jobs: &[u32], edit: impl Fn(&mut Vec<u32>, &[u32])) -> Vec<u32> {
    let run = |tick: &mut dyn FnMut(&mut Queue) -> Status| {
        let mut queue = Queue { jobs: jobs.to_vec(), done: Vec::new() };
        while queue.done.len() < 20 {
            let count = queue.done.len();
            if !tick(&mut queue).is_running() {
                break;
            }
            if queue.done.len() > count {
                edit(&mut queue.jobs, &queue.done);
            }
        }
        queue.done
    };
    let mut inline = bt!(for Queue = for_each<job: u32, from(|queue| queue.jobs.iter()),
        act(|queue| queue.done.push(*job)),
    >);
    let expected = run(&mut |queue| inline.tick(queue));

    let mut named = Work::new();
    assert_eq!(run(&mut |queue| named.tick(queue)), expected, "named");

    let mut saved = Work::new();
    let mut reload_and_tick = |queue: &mut Queue| {
        saved = serde_json::from_str(&serde_json::to_string(&saved).unwrap()).unwrap();
        saved.tick(queue)
    };
    assert_eq!(run(&mut reload_and_tick), expected, "saved before each tick");
    expected
}

/// [`done`], where the list is replaced by `new` after that many rounds.
#[track_caller]
fn done_with_change(jobs: &[u32], rounds: usize, new: &[u32]) -> Vec<u32> {
    done(jobs, |jobs, done| {
        if done.len() == rounds {
            *jobs = new.to_vec();
        }
    })
}

#[test]
fn a_child_that_removes_each_job_does_them_all() {
    fn left(mut tree: impl Tree<Vec<u32>>) -> Vec<u32> {
        let mut jobs = Vec::from_iter(1..=6);
        let results = [(); 6].map(|()| tree.tick(&mut jobs));
        assert_eq!(results.iter().position(|status| !status.is_running()), Some(5));
        assert_eq!(results[5], Status::Success);
        jobs
    }

    bt! {
        struct Drain for Vec<u32> = for_each<job: u32, from(|jobs| jobs.iter()), act(|jobs| jobs.retain(|j| j != job))>;
    }
    assert!(left(Drain::new()).is_empty());
    let inline =
        bt!(for Vec<u32> = for_each<job: u32, from(|jobs| jobs.iter()), act(|jobs| jobs.retain(|j| j != job))>);
    assert!(left(inline).is_empty());
}

#[test]
fn jobs_may_be_removed_between_rounds() {
    assert_eq!(done(&[1, 2, 3, 4, 5, 6], |jobs, done| jobs.retain(|job| !done.contains(job))), [1, 2, 3, 4, 5, 6]);
    assert_eq!(done_with_change(&[1, 2, 3], 1, &[]), [1]);
}

/// Each way to remove some of six jobs and insert at most one, after each round, that leaves the round's job or a neighbour.
#[test]
fn no_job_that_stays_is_skipped_or_repeated() {
    let jobs = [1_u32, 2, 3, 4, 5, 6];
    let mut wrong = Vec::new();
    for rounds in 1..6 {
        for kept in 0..64 {
            let staying = Vec::from_iter(jobs.into_iter().filter(|job| kept >> (job - 1) & 1 == 1));
            if staying.iter().all(|job| job.abs_diff(rounds) > 1) {
                continue;
            }
            for insertion in (0..=staying.len()).map(Some).chain([None]) {
                let mut new = staying.clone();
                if let Some(at) = insertion {
                    new.insert(at, 9);
                }
                let mut order = done_with_change(&jobs, rounds as usize, &new);
                order.retain(|job| staying.contains(job));
                if order != staying {
                    wrong.push(format!("{new:?} after job {rounds} gave {order:?}"));
                }
            }
        }
    }
    assert!(wrong.is_empty(), "{} wrong: {wrong:#?}", wrong.len());
}

#[test]
fn a_new_job_is_done_if_it_is_ahead() {
    assert_eq!(done_with_change(&[1, 2, 3], 2, &[8, 9, 1, 2, 3]), [1, 2, 3]);
    assert_eq!(done_with_change(&[1, 2, 3], 2, &[1, 2, 8, 3, 9]), [1, 2, 8, 3, 9]);
}

#[test]
fn the_jobs_on_either_side_may_be_reordered() {
    assert_eq!(done_with_change(&[1, 2, 3, 4, 5], 3, &[2, 1, 3, 5, 4]), [1, 2, 3, 5, 4]);
}

#[test]
fn swap_remove_skips_no_job() {
    let mut order = done(&[1, 2, 3, 4, 5, 6], |jobs, done| {
        let at = jobs.iter().position(|job| Some(job) == done.last()).unwrap();
        jobs.swap_remove(at);
    });
    order.sort();
    assert_eq!(order, [1, 2, 3, 4, 5, 6]);
}

#[test]
fn equal_jobs_each_get_a_round() {
    for jobs in [&[7, 7, 7, 7][..], &[1, 1, 2, 2, 1], &[1, 2, 1, 2, 1]] {
        assert_eq!(done(jobs, |_, _| ()), jobs);
        assert_eq!(done(jobs, |jobs, _| _ = jobs.remove(0)), jobs);
    }
    assert_eq!(done_with_change(&[1, 2, 3], 2, &[1, 2, 3, 2]), [1, 2, 3, 2]);
    assert_eq!(done_with_change(&[1, 2, 3], 2, &[2, 1, 2, 3]), [1, 2, 3]);
}

#[test]
fn a_running_round_keeps_its_job() {
    let (mut work, mut queue) = (Work::new(), Queue { jobs: vec![1, 2, 3], done: Vec::new() });
    work.tick(&mut queue);
    queue.jobs = vec![2, 3];
    while work.tick(&mut queue).is_running() {}
    assert_eq!(queue.done, [1, 2, 3]);
}

#[test]
fn a_paused_round_finds_its_job_again() {
    for (new, expected) in [(vec![2, 3], &[1, 2, 3][..]), (vec![9, 1, 2, 3], &[1, 2, 3]), (vec![1, 3], &[1, 3])] {
        let (mut work, mut queue) = (Work::new(), Queue { jobs: vec![1, 2, 3], done: Vec::new() });
        for _ in 0..3 {
            work.tick(&mut queue);
        }
        work.halt(&mut queue);
        queue.jobs = new;
        while work.tick(&mut queue).is_running() {}
        assert_eq!(queue.done, expected, "with {:?}", queue.jobs);
    }
}

#[test]
fn a_pause_between_rounds_skips_no_job() {
    let (mut work, mut queue) = (Work::new(), Queue { jobs: vec![1, 2, 3, 4], done: Vec::new() });
    while work.tick(&mut queue).is_running() && work.tick(&mut queue).is_running() {
        work.halt(&mut queue);
        queue.jobs.remove(0);
        work = serde_json::from_str(&serde_json::to_string(&work).unwrap()).unwrap();
    }
    assert_eq!(queue.done, [1, 2, 3, 4]);
}

#[test]
fn items_that_cannot_be_compared_go_by_position() {
    #[derive(Clone)]
    struct Opaque(u32);

    let mut tree = bt!(for Queue = for_each<job: Opaque, from(|queue| queue.jobs.iter().copied().map(Opaque)),
        act(|queue| { queue.done.push(job.0); queue.jobs.remove(0); }),
    >);
    let mut queue = Queue { jobs: vec![1, 2, 3, 4], done: Vec::new() };
    while tree.tick(&mut queue).is_running() {}
    assert_eq!(queue.done, [1, 3]);
}
