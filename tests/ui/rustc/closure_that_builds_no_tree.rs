include!("../game.rs");

bt! {
    struct Ai for Monster = tree(|_: &Monster| Flee);
}

fn play(monster: &mut Monster) {
    let mut ai = bt!(tree(|_: &Monster| Flee));
    ai.tick(monster);
    Ai::new().tick(monster);
}

fn main() {}
