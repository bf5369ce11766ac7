include!("../game.rs");

bt! {
    struct Ai for Monster = future(attack);
}

fn play(monster: &mut Monster) {
    let mut ai = bt!(future(attack));
    ai.tick(monster);
    Ai::new().tick(monster);
}

fn main() {}
