include!("../game.rs");

bt! {
    struct Ai for Monster = switch<on(|monster| monster.health.checked_sub(1)), case<Some(left), cond(|_| *left > 0)>, case<None, failure>>;
}

fn play(monster: &mut Monster) {
    Ai::new().tick(monster);
}

fn main() {}
