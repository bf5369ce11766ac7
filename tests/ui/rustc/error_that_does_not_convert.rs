include!("../game.rs");

fn pick(_: &mut Monster) -> Result<(), Door> {
    Err(Door)
}

bt! {
    struct Ai for Monster -> Result<Status, u8> = act(pick);
}

fn play(monster: &mut Monster) {
    let mut ai = bt!(for Monster -> Result<Status, u8> = act(pick));
    ai.tick(monster);
    Ai::new().tick(monster);
}

fn main() {}
