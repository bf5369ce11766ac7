//! Trees that declare an error type, in each way that an error can be written.

use std::num::ParseIntError;
use std::task::Poll;

use bt_core::Recorder;
use bt_core::prelude::*;

use crate::frame::*;

#[derive(Debug, PartialEq)]
enum GameError {
    Stale,
    Parse(ParseIntError),
}

/// Has neither `Display` nor `Debug`.
struct Stale;

impl From<Stale> for GameError {
    fn from(_: Stale) -> Self {
        Self::Stale
    }
}

impl From<ParseIntError> for GameError {
    fn from(error: ParseIntError) -> Self {
        Self::Parse(error)
    }
}

fn is_dead(frame: &Frame<'_>) -> Result<bool, Stale> {
    if frame.alarm { Err(Stale) } else { Ok(false) }
}

fn number(frame: &mut Frame<'_>) -> Result<u32, ParseIntError> {
    if frame.alarm { "" } else { "7" }.parse()
}

fn empty() -> GameError {
    "".parse::<u32>().unwrap_err().into()
}

struct Aim;

impl TryTask<Frame<'_>> for Aim {
    type Error = ParseIntError;

    fn tick(&mut self, frame: &mut Frame<'_>) -> Result<Status, ParseIntError> {
        number(frame).map(|_| Status::Running)
    }

    fn halt(&mut self, frame: &mut Frame<'_>) {
        frame.note("!aim");
    }
}

bt! {
    struct Inner for Frame<'_> -> Result<Status, Stale> = guard<cond(!is_dead), running>;
    struct Lenient for Frame<'_> = invert<tree(Inner::new())>;
    enum Any for Frame<'_> -> Result<Status, GameError> { Inner, Lenient }
}

/// Ticks calmly, and then with the alarm on. Gives the second result and log.
fn second_tick(mut tree: impl for<'a> TryTree<Frame<'a>, GameError>) -> (Result<Status, GameError>, String) {
    let mut result = Ok(Status::Failure);
    logged(false, |frame| assert_eq!(tree.try_tick(frame), Ok(Status::Running)));
    let log = logged(true, |frame| result = tree.try_tick(frame));
    (result, log)
}

macro_rules! ends_the_tick {
    ($($test:ident: [$($node:tt)*] => $error:expr;)*) => {$(
        #[test]
        fn $test() {
            bt! {
                struct Named for Frame<'_> -> Result<Status, GameError> =
                    parallel<task(Doing("a")), force_running<$($node)*>, task(Doing("b"))>;
            }
            let inline = bt!(for Frame<'_> -> Result<Status, GameError> =
                parallel<task(Doing("a")), force_running<$($node)*>, task(Doing("b"))>);
            assert_eq!(second_tick(Named::new()), (Err($error), "a !a !b".into()));
            assert_eq!(second_tick(inline), (Err($error), "a !a !b".into()));
        }
    )*};
}

ends_the_tick! {
    a_condition: [cond(is_dead)] => GameError::Stale;
    a_negated_condition: [cond(!is_dead)] => GameError::Stale;
    a_condition_of_a_guard: [guard<cond(!is_dead), running>] => GameError::Stale;
    an_action: [invert<act(|frame| is_dead(frame))>] => GameError::Stale;
    a_closure_with_question_marks: [act(|frame| { is_dead(frame)?; number(frame)?; Ok(()) })] => GameError::Stale;
    a_source: [with<_n: u32, from(number), success>] => empty();
    a_source_that_takes_time: [with<_n: u32, from(|frame| Poll::Ready(number(frame))), success>] => empty();
    an_event: [on_event<_n: u32, from(number), running>] => empty();
    a_task: [try_task(Aim)] => empty();
    a_task_built_on_entry: [try_task(|_| Aim)] => empty();
    a_subtree: [tree(Inner::new())] => GameError::Stale;
    a_subtree_built_on_entry: [tree(|_| Inner::new())] => GameError::Stale;
    an_enum: [tree(Any::Inner(Inner::new()))] => GameError::Stale;
    a_future: [future(|frame| { let number = number(frame); async move { number.map(|_| ()) } })] => empty();
}

#[test]
fn tick_gives_a_failure_and_the_next_one_starts_afresh() {
    let mut tree = bt!(for Frame<'_> -> Result<Status, GameError> = selector<cond(is_dead), task(Doing("a"))>);
    assert_eq!(play(&mut tree, "-A-"), "+a a R / !a F / +a a R");
}

#[test]
fn an_error_is_a_failure_in_a_tree_that_declares_none() {
    assert_eq!(play(&mut Lenient::new(), "-A"), "R / S");
    assert_eq!(second_tick(Any::from(Lenient::new())).0, Ok(Status::Success));
    assert_eq!(
        play(&mut bt!(for Frame<'_> = selector<try_task(Aim), cond(!is_dead), task(Doing("a"))>), "-A"),
        "R / +a a R"
    );
}

#[test]
fn a_type_that_hides_the_error_makes_it_a_failure() {
    fn hidden() -> impl for<'a> Tree<Frame<'a>> {
        Inner::new()
    }
    fn kept() -> impl for<'a> TryTree<Frame<'a>, Stale> {
        Inner::new()
    }
    assert_eq!(second_tick(bt!(for Frame<'_> -> Result<Status, GameError> = tree(hidden()))).0, Ok(Status::Failure));
    assert_eq!(second_tick(bt!(for Frame<'_> -> Result<Status, GameError> = tree(kept()))).0, Err(GameError::Stale));
}

#[test]
fn the_error_may_be_a_box_and_the_result_an_alias() {
    type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;
    bt! { struct Parse for String -> Result<Status> = cond(|text| text.parse::<u8>().map(|number| number > 5)); }

    assert_eq!(Parse::new().try_tick(&mut "9".to_owned()).unwrap(), Status::Success);
    assert_eq!(Parse::new().try_tick(&mut "x".to_owned()).unwrap_err().to_string(), "invalid digit found in string");
}

#[test]
fn observers_get_the_best_text_that_an_error_has() {
    let mut tree = bt!(for Frame<'_> = selector<
        with<_n: u32, from(number), success>,
        act(|_| Err::<(), _>(GameError::Stale)),
        cond(is_dead),
    >);
    let mut recorder = Recorder::new(1);
    logged(true, |frame| tree.tick_with(frame, &mut recorder));
    let texts: Vec<_> = recorder.errors().into_iter().map(|error| error.text).collect();
    assert_eq!(texts, ["cannot parse integer from empty string", "Stale", "reuse::errors::Stale"]);
}
