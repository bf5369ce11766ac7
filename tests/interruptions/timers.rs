//! `every`, `throttle`, and what a `cooldown` counts from.

use crate::forms::*;

#[test]
fn every_starts_its_child_without_drift() {
    check!([every<250ms, act(a)>]
        "a=S" => "a R / R / R / a R / R / a R / R / R / a R",
        "a=SF" => "a R / R / R / a F / a F",
        "a=S" => "a R / R / halt: / a R / R / R / a R",
    );
}

#[test]
fn starts_that_pile_up_become_one() {
    check!([every<200ms, task(A)>]
        "a=S" => "+a a R / @1100 +a a R / +a a R / R",
        "a=RRS" => "+a a R / @500 a R / @610 a R / @620 +a a R / @630 R / @800 +a a R",
    );
}

#[test]
fn every_has_the_same_rate_at_any_frame_rate() {
    #[derive(Default)]
    struct Gun {
        now: Duration,
        shots: u32,
    }

    impl Clock for Gun {
        fn now(&self) -> Duration {
            self.now
        }
    }

    fn shots_in_an_hour(mut tree: impl Tree<Gun>, fps: u32) -> u32 {
        let mut gun = Gun::default();
        for frame in 0..3600 * fps {
            gun.now = Duration::from_secs(frame.into()) / fps;
            tree.tick(&mut gun);
        }
        gun.shots
    }

    bt! { struct Fire for Gun = every<90ms, act(|gun| gun.shots += 1)>; }
    for fps in [30, 60, 144] {
        assert_eq!(shots_in_an_hour(Fire::new(), fps), 40_000, "at {fps} fps");
        assert_eq!(shots_in_an_hour(bt!(for Gun = every<200ms, act(|gun| gun.shots += 1)>), fps), 18_000);
    }
}

#[test]
fn throttle_repeats_the_last_result() {
    check!([throttle<200ms, task(A)>]
        "a=SF" => "+a a S / S / +a a F / F / +a a F",
        "a=RRS" => "+a a R / a R / a S / S / +a a S",
        "a=FS" => "+a a F / halt: / F / +a a S / reset: / +a a S",
        "" => "+a a R / halt: !a / +a a R",
    );
}

#[test]
fn a_throttled_check_leaves_the_job_running() {
    check_nested!([sequence<] [throttle<300ms, cond(c)>] [, task(A)>]
        "c=SF" => "c +a a R / a R / a R / c !a F / F",
    );
}

#[test]
fn a_cooldown_from_success_ignores_failures_and_halts() {
    check!([cooldown<200ms, from = success, task(A)>]
        "a=FRS" => "+a a F / +a a R / halt: !a / +a a S / F / +a a S",
    );
}

#[test]
fn a_cooldown_from_finish_counts_failures() {
    check!([cooldown<200ms, from = finish, task(A)>]
        "a=RFS" => "+a a R / a F / F / +a a S / F",
        "" => "+a a R / halt: !a / +a a R",
    );
}

#[test]
fn a_cooldown_from_start_counts_interrupted_runs_and_cuts_none_short() {
    check!([cooldown<300ms, from = start, task(A)>]
        "" => "+a a R / halt: !a / F / F / +a a R / reset: !a / +a a R",
        "a=RS" => "+a a R / a S / F / +a a S",
        "a=RRRRS" => "+a a R / a R / a R / a R / a S / +a a S",
    );
}

#[test]
fn a_start_that_is_put_off_does_not_use_up_a_cooldown() {
    check!([selector<guard<cond(c), cooldown<9s, from = start, task(B)>>, finally<task(E), task(A)>>]
        "c=FS e=RS" => "c +a a R / c !a +e e R / e R / c +b b R",
    );
}

#[test]
fn a_throttled_task_leaves_a_later_branch_running() {
    check!([selector<throttle<200ms, task(B)>, task(A)>]
        "b=F" => "+b b +a a R / a R / +b b a R",
    );
}
