include!("../game.rs");

fn play(monster: &mut Monster) {
    let mut ai = bt!(act(attack));
    _ = ai.try_tick(monster);
}

fn main() {}
