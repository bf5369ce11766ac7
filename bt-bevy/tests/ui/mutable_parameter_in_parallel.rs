use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bt_bevy::prelude::*;

#[derive(Resource)]
struct Tuning;

fn context(_: Agent, _: &mut ResMut<Tuning>) {}

bt! {
    #[derive(Component)]
    struct Orc for () = running;
}

fn main() {
    App::new().add_plugins(TreePlugin::<Orc>::new(Update, context).parallel());
}
