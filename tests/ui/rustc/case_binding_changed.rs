include!("../game.rs");

bt! {
    struct Ai for Monster = switch<on(health), case<left, left: u32, act(|_| *left = 0)>>;
}

fn play(monster: &mut Monster) {
    let mut ai = bt!(for Monster = switch<on(health), case<left, left: u32, act(|_| *left = 0)>>);
    ai.tick(monster);
    Ai::new().tick(monster);
}

fn main() {}
