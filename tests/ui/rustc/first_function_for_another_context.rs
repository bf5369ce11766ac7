include!("../game.rs");

bt! {
    struct Ai for Monster = sequence<act(open), cond(in_range), act(attack)>;
}

fn play(monster: &mut Monster) {
    let mut ai = bt!(sequence<act(open), cond(in_range), act(attack)>);
    ai.tick(monster);
    Ai::new().tick(monster);
}

fn main() {}
