include!("../game.rs");

bt! {
    struct Wait(ticks: u32) for Monster = wait_ticks<ticks>;
    struct Ai(ticks: u32) for Monster = tree(Wait::new(*ticks));
}

fn play(ai: &mut Ai) {
    ai.ticks = 2;
}

fn main() {}
