//! A boss in three phases: a sword combo, a ritual and a rage. Heavy blows stagger it.
//!
//! The context holds only facts about the world. Whether the boss is in mid-swing, how far the ritual has come and
//! whether it has roared yet is all kept by the tree.

use std::time::Duration;

use bt_core::prelude::*;

const FRAME: Duration = Duration::from_millis(100);
const FULL_HEALTH: u32 = 90;

struct Arena {
    now: Duration,
    player_is_inside: bool,
    boss_health: u32,
    /// A heavy blow that the boss has not felt yet, as the time for which it staggers.
    blow: Option<Duration>,
    /// The animations that were played, each with its time in milliseconds.
    played: Vec<(u128, &'static str)>,
}

impl Clock for Arena {
    fn now(&self) -> Duration {
        self.now
    }
}

enum Phase {
    Sword,
    Ritual,
    Rage,
    Dead,
}

impl Arena {
    fn phase(&self) -> Phase {
        match self.boss_health {
            61.. => Phase::Sword,
            31.. => Phase::Ritual,
            1.. => Phase::Rage,
            0 => Phase::Dead,
        }
    }

    fn play(&mut self, animation: &'static str) {
        self.played.push((self.now.as_millis(), animation));
    }
}

bt! {
    /// Plays an animation and waits for its end.
    struct Play(animation: &'static str, millis: u64) for Arena = mem_sequence<
        act(|arena| arena.play(animation)),
        wait<{ Duration::from_millis(*millis) }>,
    >;

    /// A swing that has begun always lands.
    struct Swing(animation: &'static str) for Arena = uninterruptible<
        mem_sequence<tree(Play::new(animation, 300)), act(|arena| arena.play("impact"))>,
    >;

    /// Anything may break it between two swings.
    struct Combo for Arena = mem_sequence<
        tree(Swing::new("slash")),
        tree(Swing::new("backhand")),
        tree(Swing::new("overhead")),
        tree(Play::new("rest", 500)),
    >;

    /// A second blow starts it again.
    struct Stagger for Arena = on_event<length: Duration, from(|arena| arena.blow.take()),
        mem_sequence<act(|arena| arena.play("stagger")), wait<length>>,
    >;

    /// The stagger is inside the `finally`, so only the end of the phase puts the sword away.
    struct SwordPhase for Arena = finally<
        tree(Play::new("sheathe", 400)),
        mem_sequence<
            tree(Play::new("draw", 200)),
            force_running<selector<tree(Stagger::new()), tree(Combo::new())>>,
        >,
    >;

    /// A stagger delays the ritual, but the candles that burn stay lit.
    struct RitualPhase for Arena = force_running<selector<
        tree(Stagger::new()),
        resumable<mem_sequence<
            for_each<candle: &'static str, from(["red candle", "green candle", "blue candle"]), mem_sequence<
                wait<300ms>,
                act(|arena| arena.play(candle)),
            >>,
            tree(Play::new("meteor", 1000)),
        >>,
    >>;

    struct RagePhase for Arena = force_running<selector<
        tree(Stagger::new()),
        sequence<
            once<uninterruptible<tree(Play::new("roar", 500))>>,
            every<250ms, act(|arena| arena.play("fireball"))>,
        >,
    >>;

    /// Each visit of the player is a new fight.
    struct Boss for Arena = guard<cond(|arena| arena.player_is_inside), afresh<switch<on(Arena::phase),
        case<Phase::Sword, tree(SwordPhase::new())>,
        case<Phase::Ritual, tree(RitualPhase::new())>,
        case<Phase::Rage, tree(RagePhase::new())>,
        case<Phase::Dead, uninterruptible<tree(Play::new("collapse", 1000))>>,
    >>>;
}

struct Fight {
    boss: Boss,
    arena: Arena,
}

impl Fight {
    fn new(boss_health: u32) -> Self {
        let arena = Arena { now: Duration::ZERO, player_is_inside: true, boss_health, blow: None, played: Vec::new() };
        Self { boss: Boss::new(), arena }
    }

    /// Gives `Success` once the boss has died.
    fn frame(&mut self) -> Status {
        let status = self.boss.tick(&mut self.arena);
        self.arena.now += FRAME;
        status
    }

    fn strike(&mut self, damage: u32) {
        self.arena.boss_health = self.arena.boss_health.saturating_sub(damage);
        if damage >= 10 {
            self.arena.blow = Some(Duration::from_millis(40) * damage);
        }
    }
}

fn main() {
    let mut fight = Fight::new(FULL_HEALTH);
    for frame in 1.. {
        // Every third strike of the player is a heavy one.
        if frame % 7 == 0 {
            fight.strike(if frame % 3 == 0 { 10 } else { 4 });
        }
        let status = fight.frame();
        for (millis, animation) in fight.arena.played.drain(..) {
            println!("{millis:5} ms  health {:2}  {animation}", fight.arena.boss_health);
        }
        if status == Status::Success {
            break;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    impl Fight {
        /// What is played in the frames before `millis`.
        fn until(&mut self, millis: u128) -> String {
            while self.arena.now.as_millis() < millis {
                self.frame();
            }
            Vec::from_iter(self.arena.played.drain(..).map(|(at, animation)| format!("{at} {animation}"))).join(", ")
        }
    }

    #[test]
    fn the_combo_has_three_swings_and_repeats() {
        let mut fight = Fight::new(FULL_HEALTH);
        assert_eq!(fight.until(1000), "0 draw, 200 slash, 500 impact, 600 backhand, 900 impact");
        assert_eq!(fight.until(2000), "1000 overhead, 1300 impact, 1300 rest, 1900 slash");
    }

    #[test]
    fn a_blow_breaks_the_combo_only_after_the_swing() {
        let mut fight = Fight::new(FULL_HEALTH);
        fight.until(300);
        fight.strike(10);
        assert_eq!(fight.until(1200), "500 impact, 600 stagger, 1100 slash");
    }

    #[test]
    fn a_second_blow_restarts_the_stagger() {
        let mut fight = Fight::new(FULL_HEALTH);
        fight.strike(10);
        assert_eq!(fight.until(400), "0 draw, 200 stagger");
        fight.strike(15);
        assert_eq!(fight.until(1200), "400 stagger, 1100 slash");
    }

    #[test]
    fn the_swing_lands_and_the_sword_is_sheathed_before_the_ritual() {
        let mut fight = Fight::new(61);
        fight.until(300);
        fight.strike(1);
        assert_eq!(fight.until(1500), "500 impact, 600 sheathe, 1400 red candle");
    }

    #[test]
    fn the_ritual_goes_on_after_a_stagger() {
        let mut fight = Fight::new(60);
        assert_eq!(fight.until(500), "300 red candle");
        fight.strike(10);
        assert_eq!(fight.until(1800), "500 stagger, 1300 green candle, 1700 blue candle, 1700 meteor");
    }

    #[test]
    fn the_boss_roars_once_per_fight() {
        let mut fight = Fight::new(30);
        assert_eq!(fight.until(1100), "0 roar, 500 fireball, 800 fireball, 1000 fireball");
        fight.strike(10);
        assert_eq!(fight.until(1700), "1100 stagger, 1600 fireball");
        fight.arena.player_is_inside = false;
        assert_eq!(fight.until(2000), "");
        fight.arena.player_is_inside = true;
        assert_eq!(fight.until(2600), "2000 roar, 2500 fireball");
    }

    #[test]
    fn the_boss_collapses_even_if_the_player_leaves() {
        let mut fight = Fight::new(1);
        fight.until(600);
        fight.strike(1);
        assert_eq!(fight.until(700), "600 collapse");
        fight.arena.player_is_inside = false;
        fight.until(1600);
        assert_eq!(fight.frame(), Status::Success);
    }

    #[test]
    fn the_whole_fight_ends() {
        main();
    }
}
