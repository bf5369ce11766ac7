//! An error in a tree that declares an error type: what it halts, in which order, and what it leaves behind.

use crate::forms::*;

type Oops = &'static str;

/// Gives an error where its script has F.
fn x(stage: &mut Stage) -> Result<Status, Oops> {
    Some(stage.call("x")).filter(|&status| status != Status::Failure).ok_or("x broke")
}

/// The same as a condition, which is false where its script has R.
fn y(stage: &Stage) -> Result<bool, Oops> {
    Some(stage.call("y")).filter(|&status| status != Status::Failure).map(|it| it == Status::Success).ok_or("y broke")
}

/// Checks a declaring tree in three pieces. The middle one is also made a subtree: stored, in an enum and in a `custom`.
macro_rules! check_errors {
    ([$($open:tt)*] [$($inner:tt)*] [$($close:tt)*] $($scripts:literal => $trace:expr),+ $(,)?) => {{
        bt! {
            #[derive(Serialize, Deserialize)]
            struct Flat for Stage -> Result<Status, Oops> = $($open)* $($inner)* $($close)*;
            #[derive(Serialize, Deserialize)]
            struct Inner for Stage -> Result<Status, Oops> = $($inner)*;
            #[derive(Serialize, Deserialize)]
            enum Either for Stage -> Result<Status, Oops> { Inner }
            #[derive(Serialize, Deserialize)]
            struct Nested for Stage -> Result<Status, Oops> =
                $($open)* custom<rule(Forward), tree(Either::from(Inner::new()))> $($close)*;
        }
        for (scripts, trace) in [$(($scripts, $trace)),+] {
            play_as("inline", bt!(for Stage -> Result<Status, Oops> = $($open)* $($inner)* $($close)*), scripts, trace);
            play_as("subtree", bt!(for Stage -> Result<Status, Oops> = $($open)* tree(Inner::new()) $($close)*), scripts, trace);
            play_reloading(Flat::new, scripts, trace);
            play_reloading(Nested::new, scripts, trace);
        }
    }};
}

#[test]
fn all_that_runs_is_halted_from_left_to_right() {
    check_errors!([all<task(A),] [all<task(B), act(x)>] [, task(E)>]
        "x=RF" => "+a a +b b x +e e R / a b x !a !b !e F");
    check_errors!([all<task(A),] [sequence<cond(y), task(B)>] [>]
        "y=SF" => "+a a y +b b R / a y !a !b F / +a a y !a F");
    check_errors!([all<task(A),] [if_else<cond(y), task(B), task(E)>] [>] "y=RF" => "+a a y +e e R / a y !a !e F");
}

#[test]
fn an_exit_has_its_one_tick_in_its_turn() {
    check_errors!([all<task(A),] [finally<task(E), act(x)>] [, task(B)>]
        "x=RF" => "+a a x +b b R / a x !a +e e !e !b F");
    check_errors!([all<task(A),] [sequence<cond(y), finally<task(E), task(B)>>] [>]
        "y=SF" => "+a a y +b b R / a y !a !b +e e !e F");
}

#[test]
fn an_error_in_an_exit_ends_that_exit_and_no_other() {
    check_errors!([finally<act(e),] [finally<sequence<invert<act(x)>, act(a)>, sequence<cond(y), running>>] [>]
        "y=SF x=F" => "y R / y x e F",
        "y=S x=F" => "y R / halt: x e");
}

#[test]
fn a_node_whose_halt_meets_an_error_has_no_result_to_keep() {
    check_errors!([once<timeout<100ms,] [finally<act(x), act(a)>] [>>] "x=F" => "a R / a x F / a R");
    check_errors!([once<race<act(b),] [finally<act(x), running>] [>>] "b=RSR x=F" => "b R / b x F / b R");
    check_errors!([throttle<1s, guard<cond(c),] [finally<act(x), running>] [>>] "c=SFS x=F" => "c R / c x F / c R");
    check_errors!([selector<limit<{ |stage| n(stage) },] [finally<act(x), running>] [>, act(a)>]
        "n=1,0 x=F" => "R / x F / a R");
}

#[test]
fn a_resumable_keeps_the_place_of_the_branch_that_was_running() {
    check_errors!([resumable<] [sequence<cond(y), mem_sequence<act(a), task(B)>>] [>]
        "y=SFS a=S" => "y a +b b R / y !b F / y +b b R");
    // The two loops count in one slot.
    check_errors!([resumable<] [sequence<retry<3, cond(y)>, repeat<3, act(a)>>] [>]
        "y=SSFS a=S" => "y a R / y a R / y F / y a S");
}

#[test]
fn a_resumable_goes_on_from_the_node_that_gave_the_error() {
    check_errors!([resumable<] [with<_seat: i64, from(claim), mem_sequence<act(a), cond(y), act(b)>>] [>]
        "n=1 a=S y=FS b=S" => "claim a y F / claim y b S");
    check_errors!([resumable<] [mem_sequence<act(a), if_else<cond(y), success, failure>>] [>]
        "a=S y=FS" => "a y F / y S",
        "a=S y=FS" => "a y F / reset: / a y S");
}

bt! {
    struct Calm for Stage = all<task(A), act(b)>;
    struct Brittle for Stage -> Result<Status, Oops> = all<task(A), act(x)>;
    enum Hiding for Stage { Brittle }
}

#[test]
fn an_error_in_the_exit_of_a_rival_stops_a_subtree_of_any_kind() {
    fn check(new: impl Tree<Stage>) {
        let tree =
            bt!(for Stage -> Result<Status, Oops> = selector<guard<cond(c), tree(new)>, finally<act(x), running>>);
        play_as("subtree", tree, "c=FS x=F", "c R / c x F");
    }
    check(Calm::new());
    check(Brittle::new());
    check(Box::new(Calm::new()) as Boxed);
    check(bt!(sequence<force_success<timeout<0s, task(A)>>, act(b)>));
}

#[test]
fn a_subtree_whose_error_is_hidden_halts_itself_and_fails() {
    fn opaque() -> impl Tree<Stage> {
        Brittle::new()
    }
    let (scripts, trace) = ("x=RF", "+a a x R / a x !a e R");
    play_as("plain", bt!(for Stage = mem_selector<tree(Brittle::new()), act(e)>), scripts, trace);
    play_as("opaque", bt!(for Stage -> Result<Status, Oops> = mem_selector<tree(opaque()), act(e)>), scripts, trace);
    let (hiding, boxed) = (Hiding::from(Brittle::new()), Box::new(Brittle::new()) as Boxed);
    play_as("enum", bt!(for Stage -> Result<Status, Oops> = mem_selector<tree(hiding), act(e)>), scripts, trace);
    play_as("boxed", bt!(for Stage -> Result<Status, Oops> = mem_selector<tree(boxed), act(e)>), scripts, trace);
}
