include!("../game.rs");

bt! {
    struct Ai for Monster = try_task(Flee);
}

fn play(monster: &mut Monster) {
    let mut ai = bt!(for Monster = try_task(Flee));
    ai.tick(monster);
    Ai::new().tick(monster);
}

fn main() {}
