include!("../game.rs");

bt! {
    struct Ai for Monster = with<prey: u32, from(target), task(Flee, out(prey))>;
}

fn play(monster: &mut Monster) {
    let mut ai = bt!(for Monster = with<prey: u32, from(target), task(Flee, out(prey))>);
    ai.tick(monster);
    Ai::new().tick(monster);
}

fn main() {}
