include!("../game.rs");

async fn errand(_: &mut Monster) {}

bt! {
    struct Ai for Monster = future(errand);
}

fn play(monster: &mut Monster) {
    let mut ai = bt!(future(errand));
    ai.tick(monster);
    Ai::new().tick(monster);
}

fn main() {}
