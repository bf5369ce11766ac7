include!("../game.rs");

bt! {
    struct Ai for Monster = future(|_| async { 3 });
}

fn play(monster: &mut Monster) {
    let mut ai = bt!(for Monster = future(|_| async { 3 }));
    ai.tick(monster);
    Ai::new().tick(monster);
}

fn main() {}
