include!("../game.rs");

bt! {
    struct Ai(full: bool) for Monster = act(|_| *full = true);
}

fn play(monster: &mut Monster) {
    Ai::new(false).tick(monster);
}

fn main() {}
