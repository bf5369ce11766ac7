include!("../game.rs");

bt!(struct Pick for Monster -> Result<Status, Door> = success;);

bt! {
    struct Ai for Monster -> Result<Status, u8> = tree(Pick::new());
}

fn play(monster: &mut Monster) {
    let mut ai = bt!(for Monster -> Result<Status, u8> = tree(Pick::new()));
    ai.tick(monster);
    Ai::new().tick(monster);
}

fn main() {}
