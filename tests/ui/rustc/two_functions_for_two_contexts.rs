include!("../game.rs");

fn play(monster: &mut Monster) {
    let mut ai = bt!(sequence<act(open), act(attack)>);
    ai.tick(monster);
}

fn main() {}
