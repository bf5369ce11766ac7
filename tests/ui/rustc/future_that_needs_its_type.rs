include!("../game.rs");

bt! {
    struct Ai for Monster = future(|_| core::future::ready(true));
}

fn play(monster: &mut Monster) {
    Ai::new().tick(monster);
}

fn main() {}
