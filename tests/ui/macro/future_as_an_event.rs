include!("../game.rs");

bt! {
    struct Ai for Monster = on_event<prey: u32, from(future(target)), act(attack)>;
}

fn play(monster: &mut Monster) {
    let mut ai = bt!(on_event<prey: u32, from(future(target)), act(attack)>);
    ai.tick(monster);
    Ai::new().tick(monster);
}

fn main() {}
