include!("../game.rs");

bt! {
    struct Ai for Monster -> u8 = act(attack);
}

fn play(monster: &mut Monster) {
    let mut ai = bt!(for Monster -> u8 = act(attack));
    ai.tick(monster);
    Ai::new().tick(monster);
}

fn main() {}
