include!("../game.rs");

bt! {
    struct Ai for Monster = sequence<#[inline] act(attack), act(chase)>;
}

fn play(monster: &mut Monster) {
    let mut ai = bt!(sequence<#[inline] act(attack), act(chase)>);
    ai.tick(monster);
    Ai::new().tick(monster);
}

fn main() {}
