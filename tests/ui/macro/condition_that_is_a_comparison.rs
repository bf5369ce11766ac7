include!("../game.rs");

bt! {
    struct Ai for Monster = sequence<cond(local.x > 0.0), act(attack)>;
}

fn play(monster: &mut Monster) {
    let mut ai = bt!(sequence<cond(local.x > 0.0), act(attack)>);
    ai.tick(monster);
    Ai::new().tick(monster);
}

fn main() {}
