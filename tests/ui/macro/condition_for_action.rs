include!("../game.rs");

impl Clock for Monster {
    fn now(&self) -> std::time::Duration {
        std::time::Duration::ZERO
    }
}

bt! {
    struct Ai for Monster = service<1s, cond(in_range), act(chase)>;
}

fn play(monster: &mut Monster) {
    let mut ai = bt!(service<1s, cond(in_range), act(chase)>);
    ai.tick(monster);
    Ai::new().tick(monster);
}

fn main() {}
