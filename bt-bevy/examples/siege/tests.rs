use super::*;
use crate::enemies::Archer;
use crate::rules::{Aiming, Approach};

/// The hero's health and the brute's position after each of these frames.
fn story(app: &mut App, frames: u32) -> Vec<(u32, f32)> {
    let frame = |_| {
        app.update();
        (health(app), brute_position(app))
    };
    (0..frames).map(frame).collect()
}

fn game_after(frames: u32) -> App {
    let mut app = game();
    play(&mut app, frames);
    app
}

fn aiming(app: &App) -> u32 {
    app.world().resource::<Aiming>().0
}

#[test]
fn the_archer_shoots_after_two_seconds_and_the_brute_walks_up_and_swings() {
    let story = story(&mut game(), 25);
    assert_eq!(
        [story[0], story[19], story[20], story[23], story[24]],
        [(100, 9.5), (100, 1.0), (96, 1.0), (96, 1.0), (86, 1.0)]
    );
}

#[test]
fn a_stunned_brute_stands_still_and_then_walks_on() {
    let mut app = game_after(4);
    the::<Brute>(&mut app).insert(Stun(10 * STEP));
    let positions: Vec<_> = story(&mut app, 11).into_iter().map(|(_, position)| position).collect();
    assert_eq!(positions, [[8.0; 10].as_slice(), &[7.5]].concat());
}

#[test]
fn a_stun_puts_off_the_archers_shot_by_its_length() {
    let mut app = game_after(4);
    the::<Brute>(&mut app).despawn();
    the::<Archer>(&mut app).insert(Stun(10 * STEP));
    play(&mut app, 26);
    assert_eq!(health(&mut app), 100);
    app.update();
    assert_eq!(health(&mut app), 96);
}

#[test]
fn a_pause_changes_nothing_that_follows() {
    let mut app = game_after(10);
    go_to(&mut app, Mode::Paused);
    play(&mut app, 50);
    go_to(&mut app, Mode::Playing);
    assert_eq!(story(&mut app, 40), story(&mut game_after(10), 40));
}

#[test]
fn enemies_die_in_the_middle_of_their_tasks() {
    let mut app = game_after(4);
    assert!(aiming(&app) == 1 && the::<Brute>(&mut app).contains::<Approach>());
    the::<Brute>(&mut app).insert(Health(0));
    the::<Archer>(&mut app).insert(Health(0));
    app.update();
    let world = app.world_mut();
    assert_eq!((world.query::<&Health>().iter(world).count(), aiming(&app)), (1, 0));
}

#[test]
fn a_level_change_halts_the_old_enemies() {
    let mut app = game_after(4);
    go_to(&mut app, Level::Keep);
    app.update();
    assert_eq!((aiming(&app), brute_position(&mut app)), (1, 5.5));
}

#[test]
fn a_save_from_the_pause_menu_goes_on_with_new_entities() {
    let stunned_game = || {
        let mut app = game_after(4);
        the::<Archer>(&mut app).insert(Stun(10 * STEP));
        play(&mut app, 3);
        app
    };
    let mut old = stunned_game();
    go_to(&mut old, Mode::Paused);
    play(&mut old, 50);
    let file = save::write(old.world_mut()).unwrap();

    let mut new = game_after(13);
    save::read(new.world_mut(), &file).unwrap();
    assert_ne!(the::<Hero>(&mut new).id(), the::<Hero>(&mut old).id());
    assert_eq!(story(&mut new, 60), story(&mut stunned_game(), 60));
}
