//! A unit of a strategy game, whose orders are subtrees that it calls as functions.
//!
//! Arguments go in through `new`, results come out through `out`, and an error reaches the game through `try_tick`.
//! No path, target or load is passed through the world.

use std::collections::{BTreeMap, VecDeque};
use std::fmt;

use bt_core::prelude::*;
use serde::{Deserialize, Serialize};

type Tile = (usize, usize);
type Id = u32;

#[rustfmt::skip]
const MAP: [&str; 4] = [
    "..#...",
    "..#.#.",
    "....#.",
    "#####.",
];
const DEPOT: Tile = (0, 0);
const MINE: Tile = (5, 3);
const FULL_LOAD: u32 = 3;
const HUT_COST: u32 = 3;
const TILES_SEARCHED_IN_A_TICK: usize = 4;

#[derive(Clone, Copy, Serialize, Deserialize)]
enum Order {
    Gather(Tile),
    Build(Tile),
    Attack(Id),
}

struct Enemy {
    at: Tile,
    health: u32,
}

#[derive(Default)]
struct World {
    ore_in_mine: u32,
    ore_in_depot: u32,
    huts: Vec<Tile>,
    enemies: BTreeMap<Id, Enemy>,
}

struct Ctx<'a> {
    order: Order,
    at: &'a mut Tile,
    world: &'a mut World,
}

/// An order names an enemy that does not exist.
#[derive(Debug, PartialEq)]
struct NoSuchEnemy(Id);

impl fmt::Display for NoSuchEnemy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "there is no enemy {}", self.0)
    }
}

impl Ctx<'_> {
    fn enemy(&mut self, id: Id) -> Result<&mut Enemy, NoSuchEnemy> {
        self.world.enemies.get_mut(&id).ok_or(NoSuchEnemy(id))
    }

    fn dig(&mut self) -> Option<u32> {
        self.world.ore_in_mine = self.world.ore_in_mine.checked_sub(1)?;
        Some(1)
    }

    fn put_up_hut(&mut self, site: Tile) -> Option<()> {
        self.world.ore_in_depot = self.world.ore_in_depot.checked_sub(HUT_COST)?;
        self.world.huts.push(site);
        Some(())
    }
}

/// A breadth-first search that looks at a few tiles in each tick.
#[derive(Serialize, Deserialize)]
struct FindPath {
    goal: Tile,
    /// Each tile to look at, and the way to it.
    frontier: VecDeque<(Tile, Vec<Tile>)>,
    seen: Vec<Tile>,
    path: Vec<Tile>,
}

impl FindPath {
    fn new(from: Tile, goal: Tile) -> Self {
        Self { goal, frontier: [(from, Vec::new())].into(), seen: vec![from], path: Vec::new() }
    }
}

fn open_neighbours((x, y): Tile) -> impl Iterator<Item = Tile> {
    let is_open = |&(x, y): &Tile| MAP.get(y).and_then(|row| row.as_bytes().get(x)) == Some(&b'.');
    [(x + 1, y), (x, y + 1), (x.wrapping_sub(1), y), (x, y.wrapping_sub(1))].into_iter().filter(is_open)
}

impl Task<Ctx<'_>> for FindPath {
    fn tick(&mut self, _: &mut Ctx<'_>) -> Status {
        for _ in 0..TILES_SEARCHED_IN_A_TICK {
            let Some((tile, way)) = self.frontier.pop_front() else { return Status::Failure };
            if tile == self.goal {
                self.path = way;
                return Status::Success;
            }
            for next in open_neighbours(tile) {
                if !self.seen.contains(&next) {
                    self.seen.push(next);
                    self.frontier.push_back((next, [way.as_slice(), &[next]].concat()));
                }
            }
        }
        Status::Running
    }
}

bt! {
    #[derive(Serialize, Deserialize)]
    struct GoTo(goal: Tile) for Ctx<'_> = with<path: Vec<Tile>, from(|_| Vec::new()), mem_sequence<
        task(|ctx| FindPath::new(*ctx.at, *goal), out(path)),
        for_each<tile: Tile, from(path), act("step", |ctx| *ctx.at = *tile)>,
    >>;

    /// Goes to `place`, and does the `work` there.
    #[derive(Serialize, Deserialize)]
    struct At(place: Tile, work: impl Tree) for Ctx<'_> = mem_sequence<tree(GoTo::new(*place)), tree(work)>;

    /// Digs until its `load` is full or the mine is empty. Fails if it got nothing.
    #[derive(Serialize, Deserialize)]
    struct Dig(mine: Tile, mut load: u32) for Ctx<'_> = mem_sequence<
        tree(GoTo::new(*mine)),
        force_success<repeat<FULL_LOAD, act("dig", |ctx| ctx.dig().map(|ore| *load += ore))>>,
        cond(|_| *load > 0),
    >;

    #[derive(Serialize, Deserialize)]
    struct Unload(load: u32) for Ctx<'_> = act("unload", |ctx| ctx.world.ore_in_depot += *load);

    #[derive(Serialize, Deserialize)]
    struct Gather(mine: Tile) for Ctx<'_> = with<load: u32, from(|_| 0), mem_sequence<
        tree(Dig::new(*mine, 0), out(load)),
        tree(At::new(DEPOT, Unload::new(*load))),
    >>;

    #[derive(Serialize, Deserialize)]
    struct Hammer(site: Tile) for Ctx<'_> = mem_sequence<wait_ticks<2>, act(|ctx| ctx.put_up_hut(*site))>;

    #[derive(Serialize, Deserialize)]
    struct Build(site: Tile) for Ctx<'_> =
        guard<cond(|ctx| ctx.world.ore_in_depot >= HUT_COST), tree(At::new(*site, Hammer::new(*site)))>;

    #[derive(Serialize, Deserialize)]
    struct Attack(target: Id) for Ctx<'_> -> Result<Status, NoSuchEnemy> = mem_sequence<
        with<place: Tile, from(|ctx| ctx.enemy(*target).map(|enemy| enemy.at)), tree(GoTo::new(*place))>,
        retry<forever, act("strike", |ctx| {
            let enemy = ctx.enemy(*target)?;
            enemy.health = enemy.health.saturating_sub(1);
            Ok(enemy.health == 0)
        })>,
    >;

    /// A new order, even of the same kind, breaks off the old one.
    #[derive(Serialize, Deserialize)]
    struct Obey for Ctx<'_> -> Result<Status, NoSuchEnemy> = switch<on(|ctx| ctx.order),
        case<Order::Gather(mine), tree(Gather::new(*mine))>,
        case<Order::Build(site), tree(Build::new(*site))>,
        case<Order::Attack(target), tree(Attack::new(*target))>,
    >;
}

struct Game {
    unit: Obey,
    at: Tile,
    world: World,
}

impl Game {
    fn new() -> Self {
        let enemies = [(7, Enemy { at: (3, 0), health: 2 })].into();
        Self { unit: Obey::new(), at: DEPOT, world: World { ore_in_mine: 4, enemies, ..World::default() } }
    }

    fn tick(&mut self, order: Order) -> Result<Status, NoSuchEnemy> {
        self.unit.try_tick(&mut Ctx { order, at: &mut self.at, world: &mut self.world })
    }

    /// Gives the order's result, and the ticks that it took.
    fn carry_out(&mut self, order: Order) -> Result<(Status, u32), NoSuchEnemy> {
        let mut ticks = 1;
        loop {
            match self.tick(order)? {
                Status::Running => ticks += 1,
                status => return Ok((status, ticks)),
            }
        }
    }
}

fn main() {
    let mut game = Game::new();
    let orders = [
        ("gather", Order::Gather(MINE)),
        ("build", Order::Build((1, 1))),
        ("attack", Order::Attack(7)),
        ("attack", Order::Attack(8)),
    ];
    for (name, order) in orders {
        match game.carry_out(order) {
            Ok((status, ticks)) => println!("{name}: {status:?} after {ticks} ticks, at {:?}", game.at),
            Err(error) => println!("{name}: {error}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    impl Game {
        fn result(&mut self, order: Order) -> Status {
            self.carry_out(order).unwrap().0
        }

        /// Where the unit stands after each of some ticks.
        fn steps<const TICKS: usize>(&mut self, order: Order) -> [Tile; TICKS] {
            [(); TICKS].map(|()| self.tick(order).map(|_| self.at).unwrap())
        }
    }

    #[test]
    fn the_search_takes_ticks_and_its_path_leads_around_the_wall() {
        let steps = Game::new().steps(Order::Attack(7));
        assert_eq!(steps, [DEPOT, DEPOT, (1, 0), (1, 1), (1, 2), (2, 2), (3, 2), (3, 1), (3, 0)]);
    }

    #[test]
    fn each_trip_brings_what_was_dug() {
        let mut game = Game::new();
        let trips = [(); 3].map(|()| (game.result(Order::Gather(MINE)), game.world.ore_in_depot, game.at));
        assert_eq!(trips, [(Status::Success, 3, DEPOT), (Status::Success, 4, DEPOT), (Status::Failure, 4, MINE)]);
    }

    #[test]
    fn a_hut_needs_ore_and_a_way_to_its_site() {
        let mut game = Game::new();
        assert_eq!(game.result(Order::Build((1, 1))), Status::Failure);
        game.result(Order::Gather(MINE));
        assert_eq!([(2, 0), (1, 1)].map(|site| game.result(Order::Build(site))), [Status::Failure, Status::Success]);
        assert_eq!((game.world.huts, game.world.ore_in_depot), (vec![(1, 1)], 0));
    }

    #[test]
    fn an_order_with_another_argument_starts_anew() {
        let mut game = Game::new();
        game.steps::<6>(Order::Gather(MINE));
        let visits: [Tile; 20] = game.steps(Order::Gather((0, 2)));
        assert!(visits.contains(&(0, 2)) && !visits.contains(&MINE), "{visits:?}");
    }

    #[test]
    fn an_enemy_that_vanishes_is_an_error_and_the_unit_goes_on() {
        let mut game = Game::new();
        game.steps::<9>(Order::Attack(7));
        game.world.enemies.clear();
        assert_eq!(game.tick(Order::Attack(7)), Err(NoSuchEnemy(7)));
        assert_eq!(game.result(Order::Gather(MINE)), Status::Success);
    }

    #[test]
    fn a_save_in_any_tick_changes_nothing() {
        let (order, mut game) = (Order::Gather(MINE), Game::new());
        let mut ticks = 1;
        while game.tick(order) == Ok(Status::Running) {
            game.unit = serde_json::from_str(&serde_json::to_string(&game.unit).unwrap()).unwrap();
            ticks += 1;
        }
        assert_eq!((Game::new().carry_out(order), game.world.ore_in_depot), (Ok((Status::Success, ticks)), 3));
    }
}
