include!("../game.rs");

impl Clock for Monster {
    fn now(&self) -> std::time::Duration {
        std::time::Duration::ZERO
    }
}

bt! {
    struct Ai for Monster = cooldown<2s, from = begin, act(chase)>;
}

fn main() {}
