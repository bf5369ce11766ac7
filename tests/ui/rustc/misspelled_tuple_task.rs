include!("../game.rs");

bt! {
    struct Ai for Monster = sequence<cond(in_range), task(Wlak(3))>;
}

fn play(monster: &mut Monster) {
    let mut ai = bt!(sequence<cond(in_range), task(Wlak(3))>);
    ai.tick(monster);
    Ai::new().tick(monster);
}

fn main() {}
