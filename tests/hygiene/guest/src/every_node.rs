// Every node, and every form of tree and of parameter. Modules include this in odd surroundings.

use crate::game::{Game, Job, PAUSE, ROUNDS, assert_works, posts, work, yes};

::bt_facade::behavior! {
    /// A subtree for any context.
    #[derive(Clone, Copy, Default)]
    pub(crate) struct Nap for impl ::bt_facade::ai::Clock = wait<0s>;

    /// A named tree.
    #[derive(Clone, Copy, Debug)]
    pub(crate) struct Named(rounds: i16) for Game<'_> = mem_sequence<"all of them",
        sequence<cond(yes), cond(!|game| *game.0 > 99), act(work), task(Job), task(|_| Job), tree(Nap::new())>,
        selector<failure, mem_selector<invert<success>, resume_sequence<wait<PAUSE>, random_wait<0s, 0ms>>>>,
        random_sequence<weight<2, wait_ticks<0>>, weight<{ |game| *game.0 }, random_selector<act(work), failure>>>,
        eager_sequence<parallel<all<any<at_least<ROUNDS, race<running, background<act(work), force_running<failure>>>>>>>>,
        utility<margin = 0.1, score<{ |game| *game.0 }, guard<cond(yes), act(work)>>, score<0.5, failure>>,
        if_else<cond(yes), force_success<force_failure<act(work)>>, repeat<forever, wait_ticks<300>>>,
        switch<on(yes), case<true, repeat<rounds, retry<{ ROUNDS + 1 }, custom<rule(Job), act(work)>>>>, case<false, failure>>,
        switch<on(|game| *game.0), case<count if count > 0, success>, case<_, repeat_while<cond(yes), until_failure<act(work)>>>>,
        timeout<1.5s, limiter<{ |_| PAUSE }, delay<PAUSE, cooldown<2min, once<limit<70000, chance<0.5, act(work)>>>>>>>,
        service<1s, act(work), finally<act(work), task(Job)>>,
        with<sum: u16, from(|_| 0), for_each<post: u16, from(posts), for_each<step: u16, from(|_| 1..2),
            sequence<act(|_| *sum += *post + *step), cond(|_| *sum == 2), act(work)>,
        >>>,
        all<act(work), act(work), act(work)>,
        resumable<afresh<uninterruptible<throttle<1s, mem_if_else<cond(yes), success, failure>>>>>,
        race<every<PAUSE, success>, cooldown<1s, from = start, cooldown<PAUSE, from = finish, success>>>,
        on_event<post: u16, from(|game| posts(game).first().copied()), guard<cond(|_| *post == 1), success>>,
    >;

    /// An enum of trees.
    #[derive(Clone, Copy, Debug)]
    pub(crate) enum Either for Game<'_> { Nap, Busy(Named) }
}

#[test]
fn every_form_works() {
    let rounds = ROUNDS;
    assert_works(Named::new(1));
    assert_works(Either::Busy(Named::new(1)));
    assert_works(::bt_facade::behavior!(mem_sequence<"all of them",
        sequence<cond(yes), cond(!|game: &Game<'_>| *game.0 > 99), act(work), task(Job), task(|_: &Game<'_>| Job), tree(Either::Nap(Nap::new()))>,
        selector<failure, mem_selector<invert<success>, resume_sequence<wait<PAUSE>, random_wait<0s, 0ms>>>>,
        random_sequence<weight<2, wait_ticks<0>>, weight<{ |game: &Game<'_>| *game.0 }, random_selector<act(work), failure>>>,
        eager_sequence<parallel<all<any<at_least<ROUNDS, race<running, background<act(work), force_running<failure>>>>>>>>,
        utility<margin = 0.1, score<{ |game: &Game<'_>| *game.0 }, guard<cond(yes), act(work)>>, score<0.5, failure>>,
        if_else<cond(yes), force_success<force_failure<act(work)>>, repeat<forever, wait_ticks<300>>>,
        switch<on(yes), case<true, repeat<rounds, retry<{ ROUNDS + 1 }, custom<rule(Job), act(work)>>>>, case<false, failure>>,
        switch<on(|game: &Game<'_>| *game.0), case<count if count > 0, success>, case<_, repeat_while<cond(yes), until_failure<act(work)>>>>,
        timeout<1.5s, limiter<{ |_: &Game<'_>| PAUSE }, delay<PAUSE, cooldown<2min, once<limit<70000, chance<0.5, act(work)>>>>>>>,
        service<1s, act(work), finally<act(work), task(Job)>>,
        with<sum: u16, from(|_: &mut Game<'_>| 0), for_each<post: u16, from(posts), for_each<step: u16, from(|_: &Game<'_>| 1..2),
            sequence<act(|_: &mut Game<'_>| *sum += *post + *step), cond(|_: &Game<'_>| *sum == 2), act(work)>,
        >>>,
        all<act(work), act(work), act(work)>,
        resumable<afresh<uninterruptible<throttle<1s, mem_if_else<cond(yes), success, failure>>>>>,
        race<every<PAUSE, success>, cooldown<1s, from = start, cooldown<PAUSE, from = finish, success>>>,
        on_event<post: u16, from(|game: &mut Game<'_>| posts(game).first().copied()), guard<cond(|_: &Game<'_>| *post == 1), success>>,
    >));
    assert_works(::bt_facade::behavior!(for Game<'_> = mem_sequence<"all of them",
        sequence<cond(yes), cond(!|game| *game.0 > 99), act(work), task(Job), task(|_| Job), tree(Nap::new())>,
        selector<failure, mem_selector<invert<success>, resume_sequence<wait<PAUSE>, random_wait<0s, 0ms>>>>,
        random_sequence<weight<2, wait_ticks<0>>, weight<{ |game| *game.0 }, random_selector<act(work), failure>>>,
        eager_sequence<parallel<all<any<at_least<ROUNDS, race<running, background<act(work), force_running<failure>>>>>>>>,
        utility<margin = 0.1, score<{ |game| *game.0 }, guard<cond(yes), act(work)>>, score<0.5, failure>>,
        if_else<cond(yes), force_success<force_failure<act(work)>>, repeat<forever, wait_ticks<300>>>,
        switch<on(yes), case<true, repeat<rounds, retry<{ ROUNDS + 1 }, custom<rule(Job), act(work)>>>>, case<false, failure>>,
        switch<on(|game| *game.0), case<count if count > 0, success>, case<_, repeat_while<cond(yes), until_failure<act(work)>>>>,
        timeout<1.5s, limiter<{ |_| PAUSE }, delay<PAUSE, cooldown<2min, once<limit<70000, chance<0.5, act(work)>>>>>>>,
        service<1s, act(work), finally<act(work), task(Job)>>,
        with<sum: u16, from(|_| 0), for_each<post: u16, from(posts), for_each<step: u16, from(|_| 1..2),
            sequence<act(|_| *sum += *post + *step), cond(|_| *sum == 2), act(work)>,
        >>>,
        all<act(work), act(work), act(work)>,
        resumable<afresh<uninterruptible<throttle<1s, mem_if_else<cond(yes), success, failure>>>>>,
        race<every<PAUSE, success>, cooldown<1s, from = start, cooldown<PAUSE, from = finish, success>>>,
        on_event<post: u16, from(|game| posts(game).first().copied()), guard<cond(|_| *post == 1), success>>,
    >));
}
