include!("../game.rs");

bt! {
    #[derive(Clone, PartialEq)]
    struct Ai for Monster = act(attack);
}

fn play(monster: &mut Monster) {
    Ai::new().clone().tick(monster);
}

fn main() {}
