//! The arena, played without a window.

use std::time::Duration;

use arena::Doing::{Attack, Chase, Flee, Investigate, Patrol};
use arena::{Doing, Game, Input, PILLARS, SIZE};
use glam::{Vec2, vec2};

const FRAME: Duration = Duration::from_millis(20);
const STRIKE: Input = Input { walk: Vec2::ZERO, strike: true, throw: None };

/// One guard, who stays at `post` and faces right.
fn duel(post: Vec2, player: Vec2) -> Game {
    let mut game = Game::new(1);
    game.player.position = player;
    let guard = game.spawn_at(post);
    (guard.facing, guard.route) = (Vec2::X, [post; 3]);
    game
}

/// What the first guard does while the player stands still, without repeats.
fn play(game: &mut Game, seconds: f32) -> Vec<Doing> {
    let frames = (seconds / FRAME.as_secs_f32()) as u32;
    let mut doings = Vec::from_iter((0..frames).map(|_| {
        game.update(Input::default(), FRAME);
        game.guards()[0].doing
    }));
    doings.dedup();
    doings
}

fn throw(game: &mut Game, to: Vec2) {
    game.update(Input { throw: Some(to), ..Input::default() }, FRAME);
}

#[test]
fn a_patrol_reaches_each_post_even_through_a_pillar() {
    let (pillar, mut game) = (PILLARS[0].centre, Game::new(1));
    let route = [pillar + vec2(90.0, 0.0), pillar + vec2(0.0, 90.0), pillar - vec2(0.0, 90.0)];
    game.player.position = SIZE;
    game.spawn_at(pillar - vec2(90.0, 0.0)).route = route;
    for post in route.iter().chain(&route) {
        let arrives =
            (0..100).any(|_| play(&mut game, 0.1) == [Patrol] && game.guards()[0].position.distance(*post) < 7.0);
        assert!(arrives, "{post}");
    }
}

#[test]
fn a_guard_chases_and_hits_a_player_in_sight() {
    let mut game = duel(vec2(300.0, 360.0), vec2(420.0, 360.0));
    assert_eq!(play(&mut game, 1.5), [Chase, Attack]);
    assert_eq!(game.player.health, 0.875);
}

#[test]
fn a_player_behind_a_guard_or_a_pillar_goes_unseen() {
    let pillar = PILLARS[0].centre;
    for (post, player) in
        [(vec2(400.0, 360.0), vec2(320.0, 360.0)), (pillar - vec2(65.0, 0.0), pillar + vec2(65.0, 0.0))]
    {
        assert_eq!(play(&mut duel(post, player), 2.0), [Patrol]);
    }
}

#[test]
fn a_guard_looks_into_a_noise_in_earshot_and_goes_back() {
    let mut game = duel(vec2(200.0, 360.0), SIZE);
    throw(&mut game, vec2(500.0, 360.0));
    assert_eq!(play(&mut game, 1.0), [Patrol]);
    throw(&mut game, vec2(350.0, 360.0));
    assert_eq!(play(&mut game, 2.5), [Investigate]);
    assert!(game.guards()[0].position.distance(vec2(350.0, 360.0)) < 55.0);
    assert_eq!(play(&mut game, 3.0), [Investigate, Patrol]);
}

#[test]
fn a_guard_who_loses_the_player_searches_and_gives_up() {
    let mut game = duel(vec2(100.0, 360.0), vec2(220.0, 360.0));
    play(&mut game, 0.1);
    game.player.position = vec2(800.0, 360.0);
    play(&mut game, 1.6);
    game.player.position = vec2(20.0, 20.0);
    assert_eq!(play(&mut game, 12.0), [Investigate, Patrol]);
}

#[test]
fn a_wounded_guard_drops_its_swing_and_stays_away_until_healed() {
    let mut game = duel(vec2(430.0, 360.0), vec2(450.0, 360.0));
    assert_eq!(play(&mut game, 0.2), [Attack]);
    game.update(STRIKE, FRAME);
    assert!(game.guards()[0].swing > 0.0);
    game.update(STRIKE, FRAME);
    assert_eq!((game.guards()[0].swing, game.player.health), (0.0, 1.0));

    assert_eq!(play(&mut game, 4.0), [Flee]);
    assert!(game.guards()[0].health > 0.5 && game.guards()[0].position.distance(game.player.position) > 180.0);
    assert_eq!(play(&mut game, 2.0)[..2], [Flee, Investigate]);
    assert_eq!(game.guards()[0].health, 1.0);
}

#[test]
fn a_beaten_player_starts_again() {
    let mut game = duel(vec2(80.0, 360.0), vec2(100.0, 360.0));
    play(&mut game, 7.0);
    assert_eq!((game.player.defeats, game.player.health, game.player.position), (1, 1.0, SIZE / 2.0));
}

#[test]
fn the_watched_guard_has_a_path_and_a_replay() {
    let mut game = duel(vec2(300.0, 360.0), vec2(420.0, 360.0));
    game.spawn(3);
    game.watch_at(vec2(305.0, 365.0));
    play(&mut game, 0.1);
    let watch = game.watch().unwrap();
    assert_eq!((watch.guard, watch.recorder.active_path().as_str()), (0, r#"selector > "fight" > selector > chase"#));
    assert!(watch.recorder.to_html().contains("distance"));

    game.keep(0);
    assert!(game.watch().is_none());
}

#[test]
fn a_mob_does_everything_stays_on_the_floor_and_replays_exactly() {
    let positions_after_brawl = |watched: bool| {
        let (mut game, mut seen) = (Game::new(7), Vec::new());
        game.spawn(500);
        if watched {
            game.watch_at(game.guards()[9].position);
        }
        for frame in 0..300 {
            let walk = Vec2::from_angle(frame as f32 / 50.0);
            // Frames as slow as after a stall.
            game.update(Input { walk, strike: frame % 20 == 0, throw: None }, FRAME * (1 + frame % 2 * 100));
            for guard in game.guards() {
                assert!(guard.position.cmpgt(Vec2::ZERO).all() && guard.position.cmplt(SIZE).all());
                assert!(PILLARS.iter().all(|pillar| guard.position.distance(pillar.centre) > pillar.radius));
                if !seen.contains(&guard.doing) {
                    seen.push(guard.doing);
                }
            }
        }
        assert_eq!(seen.len(), 5, "{seen:?}");
        Vec::from_iter(game.guards().iter().map(|guard| guard.position))
    };
    assert_eq!(positions_after_brawl(false), positions_after_brawl(true));
}

#[test]
fn reporting_to_the_debugger_changes_nothing() {
    let [plain, reporting] = [None, Some(bt_core::Live::start().unwrap())].map(|live| {
        let mut game = duel(vec2(300.0, 300.0), vec2(400.0, 300.0));
        game.live = live;
        (play(&mut game, 5.0), game.guards()[0].position)
    });
    assert!(plain.0.contains(&Attack));
    assert_eq!(plain, reporting);
}
