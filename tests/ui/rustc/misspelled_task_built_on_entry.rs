include!("../game.rs");

bt! {
    struct Ai for Monster = with<prey: u32, from(target), task(Wlak(*prey))>;
}

fn play(monster: &mut Monster) {
    let mut ai = bt!(with<prey: u32, from(target), task(Wlak(*prey))>);
    ai.tick(monster);
    Ai::new().tick(monster);
}

fn main() {}
