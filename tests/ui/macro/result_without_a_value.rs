include!("../game.rs");

bt! {
    struct Ai for Monster = task(Flee, out(path));
}

fn play(monster: &mut Monster) {
    let mut ai = bt!(task(Flee, out(path)));
    ai.tick(monster);
    Ai::new().tick(monster);
}

fn main() {}
