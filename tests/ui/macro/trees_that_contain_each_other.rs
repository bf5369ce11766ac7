include!("../game.rs");

bt! {
    struct Ai for Monster = sequence<act(attack), tree(Any::from(Ai::new()))>;
    enum Any for Monster { Ai }
}

fn play(monster: &mut Monster) {
    Ai::new().tick(monster);
}

fn main() {}
