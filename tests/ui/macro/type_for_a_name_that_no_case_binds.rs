include!("../game.rs");

bt! {
    struct Ai for Monster = switch<on(mood), case<_, left: u32, success>>;
}

fn play(monster: &mut Monster) {
    let mut ai = bt!(switch<on(mood), case<_, left: u32, success>>);
    ai.tick(monster);
    Ai::new().tick(monster);
}

fn main() {}
