//! Every kind of node, one row each. No column has a default, so a missing fact does not compile.

use quote::quote;

use super::Argument::{Binding, Child, Children, Code, Leaf, Parameter};
use super::Measure::{Count, Duration, Probability, Rounds};
use super::{ANY, F, R, Row, S};
use crate::generate::flow::{choosing, concurrent, decorators, interrupts, leaves, loops, ordered, timed};
use crate::validate::Value;

macro_rules! kinds {
    ($($kind:ident $keyword:literal $usage:literal [$($argument:expr),*] $($synonym:literal)*
        => $children:ident, $memory:ident, $goes_on:expr, [$($class:tt)*], $flow:expr, $results:expr;)*) => {
        /// A kind of node. Its name is also that of its struct in `bt_core::nodes`.
        #[derive(Clone, Copy, PartialEq, Eq, Debug)]
        pub enum Kind {
            $($kind),*
        }

        impl Kind {
            pub const ALL: &[Self] = &[$(Self::$kind),*];

            pub fn named(word: &str) -> Option<Self> {
                match word {
                    $($keyword => Some(Self::$kind),)*
                    _ => None,
                }
            }

            pub fn row(self) -> Row {
                match self {$(
                    Self::$kind => Row {
                        keyword: $keyword,
                        usage: concat!($keyword, $usage),
                        arguments: &[$($argument),*],
                        synonyms: &[$($synonym),*],
                        children: super::Children::$children,
                        memory: super::Memory::$memory,
                        goes_on: $goes_on,
                        class: || quote!($($class)*),
                        flow: $flow,
                        results: $results,
                    },
                )*}
            }
        }
    };
}

kinds! {
    Cond "cond" "(function)" [] "condition" "check" "test" "predicate" "conditionnode" "conditionleaf" "btcondition"
        => InTurn, Nothing, ANY, [Condition], leaves::cond, |_| S | F;
    Act "act" "(function)" [] "do" "call" "run" "syncactionnode"
        => InTurn, Nothing, ANY, [Action], leaves::act, |_| ANY;
    TaskLeaf "task" "(value)" [] "statefulaction" "statefulactionnode"
        => InTurn, Task, ANY, [Task], leaves::task, |_| ANY;
    TryTaskLeaf "try_task" "(value)" []
        => InTurn, Task, ANY, [Task], leaves::task, |_| ANY;
    FutureLeaf "future" "(function)" [] "async" "await" "asyncaction" "threadedaction"
        => InTurn, Future, ANY, [Action], leaves::act, |_| ANY;
    Subtree "tree" "(value)" [] "subtree" "btsubtree" "runbehavior" "include"
        => InTurn, Tree, ANY, [Subtree], leaves::subtree, |_| ANY;
    Success "success" "" [] "alwayssuccess" "succeed"
        => InTurn, Nothing, ANY, [Plain], leaves::constant, |_| S;
    Failure "failure" "" [] "alwaysfailure" "fail" "btfail"
        => InTurn, Nothing, ANY, [Plain], leaves::constant, |_| F;
    Running "running" "" [] "alwaysrunning" "waitforever" "idle"
        => InTurn, Nothing, ANY, [Plain], leaves::constant, |_| R;
    Wait "wait" "<500ms>" [Parameter(Duration)] "sleep" "timer" "btwait"
        => InTurn, Timer, ANY, [Plain], leaves::wait, |it| S.only_if(it.due) | R.only_if(it.more);
    RandomWait "random_wait" "<1s, 3s>" [Parameter(Duration), Parameter(Duration)] "btrandomwait" "waitrandom" "waitbetween" "waitrange"
        => InTurn, DrawnTimer, ANY, [Plain], leaves::random_wait,
           // Computed bounds may come in either order.
           |it| S.only_if(it.due || !matches!(it.parameters.get(1), Some(Value::Nanos(_)))) | R;
    WaitTicks "wait_ticks" "<3>" [Parameter(Count)] "waitframes" "btwaitticks" "tickcounter"
        => InTurn, Ticks, ANY, [Plain], leaves::wait_ticks, |it| S.only_if(it.due) | R.only_if(it.more);

    Sequence "sequence" "<a, b>" [Children(1)] "reactivesequence" "sequencereactive" "dynamicsequence" "btdynamicsequence" "and"
        => Reactive, Nothing, S, [Reactive("use mem_sequence, or a parallel node to check beside the job")],
           ordered::reactive, |it| it.in_order(S);
    Selector "selector" "<a, b>" [Children(1)]
        "reactivefallback" "reactiveselector" "selectorreactive" "dynamicselector" "btdynamicselector" "priority" "or"
        => Reactive, Nothing, F, [Reactive("use mem_selector, or a parallel node to try beside the job")],
           ordered::reactive, |it| it.in_order(F);
    MemSequence "mem_sequence" "<a, b>" [Children(1)] "memorysequence" "btsequence" "sequencecomposite" "asyncsequence"
        => Resumed, Nothing, S, [Control], ordered::resumed, |it| it.in_order(S);
    MemSelector "mem_selector" "<a, b>" [Children(1)]
        "memoryselector" "memfallback" "btselector" "selectorcomposite" "asyncfallback"
        => Resumed, Nothing, F, [Control], ordered::resumed, |it| it.in_order(F);
    ResumeSequence "resume_sequence" "<a, b>" [Children(1)] "sequencestar" "sequencewithmemory" "sequencestarcomposite"
        => InTurn, Place, S, [Control], ordered::from_place, |it| it.in_order(S);
    RandomSequence "random_sequence" "<a, b>" [Children(1)] "shuffle" "sequencerandom" "btrandomsequence"
        => Drawn, Order, ANY, [Control], choosing::random_sequence, |it| it.unanimous(S) | S.only_if(it.is_weighted);
    RandomSelector "random_selector" "<a, b>" [Children(1)]
        "random" "selectorrandom" "btrandomselector" "probabilityselector" "btprobabilityselector" "randomfallback"
        => Drawn, Order, ANY, [Control], choosing::random_selector, |it| it.unanimous(F) | F.only_if(it.is_weighted);
    EagerSequence "eager_sequence" "<a, b>" [Children(1)]
        => Together, Nothing, S | R, [Control], concurrent::until_decided, |it| it.unanimous(S);
    Parallel "parallel" "<a, b>" [Children(1)] "parallelall" "concurrent"
        => UntilFinished, Flag, ANY, [Control], concurrent::parallel,
           |it| (it.union & R) | S.only_if(it.all_may(S)) | (it.union & F).only_if(it.all_may(S | F));
    All "all" "<a, b>" [Children(1)] "whenall" "join" "successonall"
        => UntilFinished, Nothing, S | R, [Control], concurrent::until_decided, |it| it.unanimous(S);
    Any "any" "<a, b>" [Children(1)] "whenany" "successonone"
        => UntilFinished, Nothing, F | R, [Control], concurrent::until_decided, |it| it.unanimous(F);
    AtLeast "at_least" "<2, a, b, c>" [Parameter(Count), Children(1)] "threshold" "quorum"
        => UntilFinished, Successes, ANY, [Control], concurrent::at_least,
           |it| (S | F).only_if(it.zero && it.more) | S.only_if(it.zero) | it.union.only_if(it.more);
    Race "race" "<a, b>" [Children(1)] "first"
        => Together, Nothing, R, [Control], concurrent::until_decided, |it| it.unanimous(R);
    Background "background" "<main, side>" [Child, Child] "simpleparallel"
        => Together, Nothing, R, [Control], concurrent::background, |it| it.children[0];
    Utility "utility" "<score<f, a>, score<g, b>>" [Children(1)] "utilityselector" "highest"
        => Ranked, Nothing, ANY, [Scoring], choosing::utility, |it| it.union | F;
    Guard "guard" "<cond(f), child>" [Leaf(Kind::Cond), Child] "eternalguard" "when"
        => Reactive, Nothing, S, [Control], ordered::reactive, |it| it.in_order(S);
    IfElse "if_else" "<cond(f), a, b>" [Leaf(Kind::Cond), Child, Child] "whiledoelse"
        => Chosen, Nothing, ANY, [Control], choosing::if_else, |it| it.children[1] | it.last;
    MemIfElse "mem_if_else" "<cond(f), a, b>" [Leaf(Kind::Cond), Child, Child] "ifthenelse"
        => Resumed, Nothing, ANY, [Control], choosing::mem_if_else, |it| it.children[1] | it.last;
    Switch "switch" "<on(f), case<pattern, child>, ...>" [Code("on"), Children(1)] "match" "switch2" "switch3" "switch4" "switch5" "switch6"
        => Chosen, Cases, ANY, [Matching], choosing::switch, |it| it.union;
    Custom "custom" "<rule(value), children...>" [Code("rule"), Children(0)] "decorator" "composite"
        => Ruled, Rule, ANY, [Custom], concurrent::custom, |_| ANY;

    Invert "invert" "<child>" [Child] "inverter" "not" "negate" "inverterdecorator" "btinvert"
        => InTurn, Nothing, ANY, [Control], decorators::mapped, |it| it.last.map(F, S);
    ForceSuccess "force_success" "<child>" [Child] "succeeder" "alwayssucceed" "btalwayssucceed" "failureissuccess" "optional"
        => InTurn, Nothing, ANY, [Control], decorators::mapped, |it| it.last.map(S, S);
    ForceFailure "force_failure" "<child>" [Child] "failer" "alwaysfail" "btalwaysfail" "successisfailure"
        => InTurn, Nothing, ANY, [Control], decorators::mapped, |it| it.last.map(F, F);
    ForceRunning "force_running" "<child>" [Child] "keeprunning"
        => InTurn, Nothing, ANY, [Control], decorators::mapped, |_| R;
    Repeat "repeat" "<3, child>" [Parameter(Rounds), Child] "repeater" "btrepeat" "loop" "times"
        => InTurn, Rounds, ANY, [Control], loops::repeat, |it| it.rounds(S);
    Retry "retry" "<3, child>" [Parameter(Rounds), Child] "retryuntilsuccessful"
        => InTurn, Rounds, ANY, [Control], loops::retry, |it| it.rounds(F);
    RepeatWhile "repeat_while" "<cond(f), child>" [Leaf(Kind::Cond), Child] "whileall" "conditionalloop"
        => Gated, Nothing, ANY, [Control], loops::repeat_while, |it| it.last.map(R, F) | S;
    UntilFailure "until_failure" "<child>" [Child] "untilfail" "repeatuntilfailure" "repeatuntilfail" "btrepeatuntilfailure"
        => InTurn, Nothing, ANY, [Control], decorators::mapped, |it| it.last.map(R, S);
    ForEach "for_each" "<item: Type, from(f), child>" [Binding, Code("from"), Child]
        "for" "each" "btforeach" "loopdouble" "loopstring"
        => InTurn, Item, ANY, [Control], loops::for_each, |it| it.last.map(R, F) | S;
    With "with" "<name: Type, from(f), child>" [Binding, Code("from"), Child] "let" "scope" "btnewscope" "blackboard" "setblackboard"
        => InTurn, Value, ANY, [Control], decorators::with, |it| it.last | F | R;
    Timeout "timeout" "<2s, child>" [Parameter(Duration), Child] "timelimit" "bttimelimit" "timelimiter"
        => InTurn, Timer, ANY, [Control], timed::timeout, |it| it.last | F.only_if(it.last.may(R) && it.due);
    Limiter "limiter" "<2s, child>" [Parameter(Duration), Child]
        => Gated, Timer, ANY, [Control], timed::limiter, |it| it.last;
    Delay "delay" "<500ms, child>" [Parameter(Duration), Child] "delayer" "btdelay"
        => Gated, Timer, ANY, [Control], timed::delay, |it| it.last.only_if(it.due) | R.only_if(it.more);
    Cooldown "cooldown" "<2s, child>" [Parameter(Duration), Child] "btcooldown"
        => InTurn, Cooling, ANY, [Gate("is cooling down", Some("was reset"))], timed::cooldown, |it| it.last | F;
    Throttle "throttle" "<200ms, child>" [Parameter(Duration), Child] "cache"
        => InTurn, Throttle, ANY, [Gate("kept its result", Some("was reset"))], timed::throttle, |it| it.last;
    Every "every" "<200ms, child>" [Parameter(Duration), Child] "interval" "periodic"
        => Gated, Timer, ANY, [Control], timed::every, |it| it.last.map(R, F) | R.only_if(!it.at_first);
    Once "once" "<child>" [Child] "runonce" "oneshot"
        => InTurn, Outcome, ANY, [Gate("has had its run", Some("was reset"))], decorators::once, |it| it.last;
    Limit "limit" "<3, child>" [Parameter(Count), Child] "runlimit" "btrunlimit"
        => InTurn, Total, ANY, [Gate("is used up", Some("let its child run again"))], decorators::limit, |it| it.last | F;
    Chance "chance" "<0.25, child>" [Parameter(Probability), Child] "probability" "btprobability"
        => InTurn, Draw, ANY, [Gate("lost its draw", Some("won its draw"))], decorators::chance, |it| it.last | F;
    Service "service" "<500ms, act(f), child>" [Parameter(Duration), Leaf(Kind::Act), Child]
        => InTurn, Timer, ANY, [Control], timed::service, |it| it.last;

    Finally "finally" "<exit, child>" [Child, Child] "cleanup" "defer" "onexit"
        => Exiting, Exit, ANY, [Exiting], interrupts::finally, |it| it.last | (it.children[0] & R);
    Uninterruptible "uninterruptible" "<child>" [Child] "atomic" "uninterruptable" "noninterruptible"
        => Gated, Hold, ANY, [Holding], interrupts::uninterruptible, |it| it.last | R;
    Resumable "resumable" "<child>" [Child] "resume" "history"
        => Paused, Nothing, ANY, [Control], interrupts::resumable, |it| it.last;
    Afresh "afresh" "<child>" [Child] "reset" "fresh"
        => InTurn, Entry, ANY, [Control], interrupts::afresh, |it| it.last;
    OnEvent "on_event" "<name: Type, from(f), child>" [Binding, Code("from"), Child] "event" "trigger"
        => Chosen, Event, ANY, [Event], interrupts::on_event, |it| it.last | F;
}
