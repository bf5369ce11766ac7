include!("../game.rs");

bt! {
    struct Ai for Monster = sequence<cond(in_range), act(|monster| monster.)>;
}

fn play(monster: &mut Monster) {
    let mut ai = bt!(sequence<cond(in_range), act(|monster| monster.)>);
    ai.tick(monster);
    Ai::new().tick(monster);
}

fn main() {}
