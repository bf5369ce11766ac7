include!("../game.rs");

struct Look(bool);

impl Task<Monster> for Look {
    fn tick(&mut self, _: &mut Monster) -> Status {
        Status::Success
    }
}

bt! {
    struct Ai for Monster = with<prey: u32, from(target), task(Look(true), out(prey = 0))>;
}

fn play(monster: &mut Monster) {
    let mut ai = bt!(for Monster = with<prey: u32, from(target), task(Look(true), out(prey = 0))>);
    ai.tick(monster);
    Ai::new().tick(monster);
}

fn main() {}
