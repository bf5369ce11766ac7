include!("../game.rs");

bt!(struct Hunt(prey: u32) for Monster = success;);

bt! {
    struct Ai for Monster = with<prey: u32, from(target), tree(Hunt::new(prey))>;
}

fn play(monster: &mut Monster) {
    let mut ai = bt!(with<prey: u32, from(target), tree(Hunt::new(prey))>);
    ai.tick(monster);
    Ai::new().tick(monster);
}

fn main() {}
