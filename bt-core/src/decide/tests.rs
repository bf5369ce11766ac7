use core::time::Duration;

use super::{Count, Nanos, Order, Quorum, Scores, Timer, Width};
use crate::Random;
use crate::Status::{Failure, Running, Success};

const NANO: Duration = Duration::from_nanos(1);
const SECOND: Duration = Duration::from_secs(1);
const YEAR: Duration = Duration::from_secs(365 * 24 * 60 * 60);

/// The first time that a timer does not keep exactly.
const LATE: Duration = Duration::from_nanos(1 << 63);

/// Times at which a clock may start, some of them just before a timer's bits wrap.
const ORIGINS: [Duration; 7] = [
    Duration::ZERO,
    YEAR.saturating_mul(57),
    LATE.saturating_sub(NANO),
    LATE,
    Duration::from_nanos(u64::MAX),
    YEAR.saturating_mul(2000),
    Duration::MAX.saturating_sub(YEAR),
];

fn millis(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

/// Always draws this fraction of its range.
struct Dice(f64);

impl Random for Dice {
    fn next_u32(&mut self) -> u32 {
        (self.0 * (1_u64 << 32) as f64) as u32
    }
}

#[test]
fn a_timer_is_due_to_the_nanosecond_from_any_origin() {
    for origin in ORIGINS {
        let mut timer = Timer::at(origin);
        assert!(timer.is_due(origin, 0));
        let times = [Duration::ZERO, SECOND - NANO, SECOND, YEAR];
        let due = times.map(|time| timer.is_due(origin + time, SECOND.as_nanos()));
        assert_eq!(due, [false, false, true, true], "from {origin:?}");
    }
}

#[test]
fn a_clock_that_is_set_back_restarts_a_timer() {
    for origin in ORIGINS {
        for step in [NANO, SECOND * 60] {
            let mut timer = Timer::at(origin + step);
            let times = [Duration::ZERO, SECOND - NANO, SECOND];
            let due = times.map(|time| timer.is_due(origin + time, SECOND.as_nanos()));
            assert_eq!(due, [false, false, true], "back by {step:?} to {origin:?}");
        }
    }
}

#[test]
fn a_late_clock_that_is_set_back_to_zero_restarts_a_timer() {
    for origin in &ORIGINS[1..] {
        let mut timer = Timer::at(*origin);
        let due = [Duration::ZERO, SECOND - NANO, SECOND].map(|now| timer.is_due(now, SECOND.as_nanos()));
        assert_eq!(due, [false, false, true], "from {origin:?}");
    }
}

#[test]
fn the_longest_span_passes_only_at_the_end_of_time() {
    let mut timer = Timer::at(Duration::ZERO);
    let times = [YEAR, LATE, Duration::MAX - NANO, Duration::MAX];
    assert_eq!(times.map(|now| timer.is_due(now, Duration::MAX.as_nanos())), [false, false, false, true]);
}

#[test]
fn no_time_passes_on_a_clock_that_is_stuck_at_its_end() {
    let mut timer = Timer::at(Duration::MAX);
    assert_eq!([0, 1].map(|span| timer.is_due(Duration::MAX, span)), [true, false]);
}

#[test]
fn every_time_sets_a_timer_and_can_be_read_back() {
    assert!(!Timer::IDLE.is_set());
    assert_eq!(Timer::at(LATE - NANO).time(), LATE - NANO);
    for now in ORIGINS.into_iter().chain([Duration::MAX]) {
        let timer = Timer::at(now);
        assert!(timer.is_set(), "at {now:?}");
        assert_eq!(Timer::at(timer.time()).time(), timer.time());
    }
}

#[test]
fn a_timer_is_nearly_due_a_frame_early() {
    for origin in &ORIGINS[..2] {
        let timer = Timer::at(*origin);
        let nearly = [0, 980, 984, 2000].map(|time| timer.is_nearly_due(*origin + millis(time), SECOND.as_nanos()));
        assert_eq!(nearly, [false, false, true, true]);
    }
}

#[test]
fn laps_do_not_drift() {
    for origin in ORIGINS {
        let mut timer = Timer::at(origin);
        for now in (30..30_000).step_by(30) {
            let has_lapped = timer.has_lapped(origin + millis(now), millis(100).as_nanos());
            assert_eq!(has_lapped, now % 100 < 30, "{now} ms after {origin:?}");
        }
    }
}

#[test]
fn missed_laps_count_as_one_and_keep_the_beat() {
    for origin in ORIGINS {
        let mut timer = Timer::at(origin);
        let times = [200, 200, 1050, 1099, 1100];
        let laps = times.map(|time| timer.has_lapped(origin + millis(time), millis(100).as_nanos()));
        assert_eq!(laps, [true, false, true, false, true], "from {origin:?}");
    }
}

#[test]
fn a_period_of_zero_always_laps_and_the_longest_never_does() {
    for origin in ORIGINS {
        for (period, laps) in [(0, true), (Duration::MAX.as_nanos(), false)] {
            let mut timer = Timer::at(origin);
            assert_eq!([origin, origin + SECOND].map(|now| timer.has_lapped(now, period)), [laps; 2]);
        }
    }
}

#[test]
fn laps_count_from_where_the_clock_was_set_back_to() {
    let mut timer = Timer::at(millis(500));
    let laps = [30, 129, 130].map(|now| timer.has_lapped(millis(now), millis(100).as_nanos()));
    assert_eq!(laps, [false, false, true]);
}

#[test]
fn a_span_is_drawn_between_bounds_in_either_order() {
    for (fraction, span) in [(0.0, 100), (0.25, 200), (1.0, 499)] {
        assert_eq!(Timer::draw_span(100, 500, &mut Dice(fraction)), span);
        assert_eq!(Timer::draw_span(500, 100, &mut Dice(fraction)), span);
        assert_eq!(Timer::draw_span(7, 7, &mut Dice(fraction)), 7);
    }
    let longest = Duration::MAX.as_nanos();
    assert_eq!(Timer::draw_span(0, longest, &mut Dice(0.5)), longest / 2);
}

#[test]
fn a_span_is_kept_exactly_or_to_two_seconds() {
    for span in [0, 1, LATE.as_nanos() - 1] {
        assert_eq!(Timer::of_span(span).span(), span);
    }
    for span in [LATE, YEAR * 2000 + NANO, Duration::MAX].map(|span| span.as_nanos()) {
        let lost: Nanos = span - Timer::of_span(span).span();
        assert!(lost < 1 << 31, "{lost} ns of {span}");
    }
}

#[test]
fn a_count_stops_at_its_limit() {
    let mut count = Count::<u8>::IDLE;
    assert!(!count.advance(0));
    assert_eq!([2, 2, 2].map(|limit| count.advance(limit)), [true, true, false]);
    assert!(!count.advance(1));
    assert_eq!(count.get(), 2);
}

#[test]
fn a_count_fills_its_width_and_does_not_wrap() {
    macro_rules! check {
        ($($width:ty),*) => {$(
            let most = u32::from(<$width>::MAX);
            assert_eq!((<$width>::MOST, <$width>::of(most).get()), (most, most));
            let mut count = Count(<$width>::MAX - 1);
            assert_eq!([count.advance(most), count.advance(most)], [true, false]);
            assert_eq!(count.get(), most);
        )*};
    }
    check!(u8, u16, u32);
}

#[test]
fn a_count_of_no_bytes_stays_at_zero() {
    let mut count = Count::<()>::IDLE;
    assert!(!count.advance(<()>::MOST));
    assert_eq!((count.get(), size_of_val(&count)), (0, 0));
}

/// The children in the order of their turns, each of which `draw` gives.
fn turns<const N: usize>(order: &mut Order<u8, N>, draw: impl Fn(&mut Order<u8, N>)) -> [usize; N] {
    order.begin();
    core::array::from_fn(|turn| {
        if turn > 0 {
            order.advance();
        }
        draw(order);
        assert_eq!(order.has_more(), turn + 1 < N);
        order.current()
    })
}

fn weighted<const N: usize>(weights: [f32; N], fraction: f64) -> [usize; N] {
    let mut order = Order::IDLE;
    turns(&mut order, |order| assert!(order.draw_by(weights, &mut Dice(fraction))))
}

#[test]
fn an_order_gives_each_child_one_turn_whatever_the_last_order_was() {
    let mut order = Order::IDLE;
    for (fraction, expected) in [(0.9, [3, 0, 1, 2]), (0.4, [1, 2, 0, 3]), (0.0, [0, 1, 2, 3])] {
        assert_eq!(turns(&mut order, |order| order.draw_evenly(&mut Dice(fraction))), expected);
    }
}

#[test]
fn an_order_of_256_children_fits_in_bytes() {
    let mut children = weighted([1.0; 256], 0.7);
    children.sort_unstable();
    assert!(children.into_iter().eq(0..256));
}

#[test]
fn a_child_has_the_share_of_its_weight_among_the_untried() {
    let firsts = [0.0, 0.124, 0.125, 0.499, 0.5, 1.0].map(|fraction| weighted([1.0, 3.0, 4.0], fraction)[0]);
    assert_eq!(firsts, [0, 0, 1, 1, 2, 2]);
    assert_eq!([0.74, 0.75].map(|fraction| weighted([1.0, 3.0, 4.0], fraction)), [[2, 1, 0], [2, 0, 1]]);
}

#[test]
fn a_child_without_weight_gets_no_turn() {
    for none in [0.0, -1.0, f32::NAN, f32::NEG_INFINITY] {
        let (mut order, weights) = (Order::<u8, 3>::IDLE, [none, 0.1, none]);
        order.begin();
        assert_eq!((order.draw_by(weights, &mut Dice(1.0)), order.current()), (true, 1));
        order.advance();
        assert!(!order.draw_by(weights, &mut Dice(0.0)));
    }
}

#[test]
fn infinite_weights_share_the_draw() {
    let firsts = [0.01, 0.49, 0.51].map(|fraction| weighted([1.0, f32::INFINITY, f32::INFINITY], fraction)[0]);
    assert_eq!(firsts, [1, 1, 2]);
}

#[test]
fn a_quorum_is_decided_as_soon_as_the_rest_cannot_matter() {
    for (children, expected) in [
        ([Success, Success, Failure], [Running, Success, Success]),
        ([Failure, Failure, Success], [Running, Failure, Failure]),
        ([Success, Failure, Success], [Running, Running, Success]),
        ([Success, Failure, Failure], [Running, Running, Failure]),
        ([Success, Failure, Running], [Running, Running, Running]),
    ] {
        let mut quorum = Quorum::new(2, 0, 3);
        for (child, expected) in children.into_iter().zip(expected) {
            quorum.add(child);
            assert_eq!((quorum.status(), quorum.is_decided()), (expected, expected != Running), "{children:?}");
        }
    }
}

#[test]
fn a_quorum_counts_the_successes_of_earlier_ticks() {
    let mut quorum = Quorum::new(3, 2, 1);
    assert_eq!(quorum.status(), Running);
    quorum.add(Success);
    assert_eq!((quorum.status(), quorum.successes), (Success, 3));
}

#[test]
fn a_quorum_of_none_or_of_too_many_is_decided_at_once() {
    assert_eq!([0, 4, u32::MAX].map(|needed| Quorum::new(needed, 0, 3).status()), [Success, Failure, Failure]);
}

#[test]
fn the_best_score_is_the_first_of_the_highest() {
    assert_eq!(Scores([1.0, 3.0, 3.0, 2.0]).best(), 1);
    assert_eq!(Scores([-2.0, -1.0]).best(), 1);
    assert_eq!(Scores([-0.0, 0.0]).best(), 0);
    assert_eq!(Scores([f32::NAN, f32::NEG_INFINITY, f32::NAN]).best(), 1);
    assert_eq!(Scores([f32::NAN; 2]).best(), 2);
}

#[test]
fn ruling_out_the_best_leads_down_the_scores() {
    let mut scores = Scores([1.0, f32::NEG_INFINITY, f32::INFINITY]);
    for expected in [2, 0, 1] {
        assert_eq!(scores.best(), expected);
        scores.rule_out(expected);
    }
    assert_eq!(scores.best(), 3);
}

#[test]
fn a_margin_is_added_unless_that_gives_nan() {
    for (score, margin, expected) in
        [(1.0, 0.5, 1.5), (1.0, -2.0, -1.0), (1.0, f32::NAN, 1.0), (f32::INFINITY, f32::NEG_INFINITY, f32::INFINITY)]
    {
        let mut scores = Scores([0.0, score]);
        scores.raise(1, margin);
        assert_eq!(scores.0, [0.0, expected]);
    }
    let mut ruled_out = Scores([f32::NAN]);
    ruled_out.raise(0, 1.0);
    assert_eq!(ruled_out.best(), 1);
}
