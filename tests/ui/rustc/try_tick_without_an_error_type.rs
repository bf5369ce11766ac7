include!("../game.rs");

bt! {
    struct Ai for Monster = act(attack);
}

fn play(monster: &mut Monster) {
    let mut ai = bt!(act(attack));
    _ = ai.try_tick(monster);
    _ = Ai::new().try_tick(monster);
}

fn main() {}
