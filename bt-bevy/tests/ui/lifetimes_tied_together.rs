use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bt_bevy::prelude::*;

fn context<'a>(_: Agent<'a>, _: &'a mut Query<'a, 'a, Entity>) {}

bt! {
    #[derive(Component)]
    struct Orc for () = running;
}

fn main() {
    App::new().add_plugins(TreePlugin::<Orc>::new(Update, context));
}
