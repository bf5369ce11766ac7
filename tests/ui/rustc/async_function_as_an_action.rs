include!("../game.rs");

async fn errand(_: &mut Monster) {}

bt! {
    struct Ai for Monster = act(errand);
}

fn play(monster: &mut Monster) {
    let mut ai = bt!(act(errand));
    ai.tick(monster);
    Ai::new().tick(monster);
}

fn main() {}
