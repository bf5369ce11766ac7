include!("../game.rs");

bt! {
    struct Ai for Monster = with<prey: u32, from(target), task(Flee, out(prey = 1 + 1))>;
}

fn play(monster: &mut Monster) {
    let mut ai = bt!(with<prey: u32, from(target), task(Flee, out(prey = 1 + 1))>);
    ai.tick(monster);
    Ai::new().tick(monster);
}

fn main() {}
