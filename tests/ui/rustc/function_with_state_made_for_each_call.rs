include!("../game.rs");

fn after(mut calls: u32) -> impl FnMut(&mut Monster) {
    move |monster| (monster.health, calls) = (calls, calls - 1)
}

bt! {
    struct Ai for Monster = with<prey: u32, from(target), act(after(*prey))>;
}

fn play(monster: &mut Monster) {
    let mut ai = bt!(with<prey: u32, from(target), act(after(*prey))>);
    ai.tick(monster);
    Ai::new().tick(monster);
}

fn main() {}
