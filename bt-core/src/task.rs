use core::fmt::Display;

use crate::Status;

/// An action with fields of its own, which is told when it starts and when it is interrupted.
///
/// Each `start` is followed by exactly one ending: a `tick` that finishes, or a `halt`.
/// A task that this one replaces is halted before this one starts.
///
/// ```
/// use bt_core::prelude::*;
///
/// struct Gun { ammo: u32, reloading: bool }
/// struct Reload { frames_left: u8 }
///
/// impl Task<Gun> for Reload {
///     fn can_start(&self, gun: &Gun) -> bool { gun.ammo < 6 }
///     fn start(&mut self, gun: &mut Gun) { self.frames_left = 2; gun.reloading = true }
///     fn tick(&mut self, gun: &mut Gun) -> Status {
///         self.frames_left -= 1;
///         if self.frames_left > 0 { return Status::Running }
///         *gun = Gun { ammo: 6, reloading: false };
///         Status::Success
///     }
///     fn halt(&mut self, gun: &mut Gun) { gun.reloading = false }
/// }
///
/// let mut gun = Gun { ammo: 0, reloading: false };
/// let mut ai = bt!(task(Reload { frames_left: 0 }));
/// assert_eq!(ai.tick(&mut gun), Status::Running);
/// ai.halt(&mut gun);
/// assert!(!gun.reloading);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a task for the context `{C}`",
    label = "not a task",
    note = "add `impl Task<{C}> for {Self}`, or use `act(...)` for a function"
)]
#[allow(unused_variables)]
pub trait Task<C: ?Sized> {
    /// Asked before each start. If false, the task fails and nothing that is running is disturbed.
    #[inline]
    fn can_start(&self, ctx: &C) -> bool {
        true
    }

    /// Begins a run. `tick` follows in the same tick.
    #[inline]
    fn start(&mut self, ctx: &mut C) {}

    /// Does one tick's work.
    fn tick(&mut self, ctx: &mut C) -> Status;

    /// Cleans up after a run that was interrupted. A run that finishes is not halted.
    #[inline]
    fn halt(&mut self, ctx: &mut C) {}
}

/// A [`Task`] whose `tick` can give an error, used as `try_task(value)`.
///
/// An `Err` finishes the run, so no `halt` follows. It is an error of the tree as that of an `act` is.
///
/// ```
/// use bt_core::prelude::*;
///
/// struct Aim;
///
/// impl TryTask<Option<u32>> for Aim {
///     type Error = &'static str;
///
///     fn tick(&mut self, target: &mut Option<u32>) -> Result<Status, Self::Error> {
///         target.ok_or("the target is gone")?;
///         Ok(Status::Running)
///     }
/// }
///
/// let mut ai = bt!(for Option<u32> -> Result<Status, String> = try_task(Aim));
/// assert_eq!(ai.try_tick(&mut Some(7)), Ok(Status::Running));
/// assert_eq!(ai.try_tick(&mut None), Err("the target is gone".to_owned()));
/// ```
#[allow(unused_variables)]
pub trait TryTask<C: ?Sized> {
    /// What can go wrong. Observers show its text.
    type Error: Display;

    /// As [`Task::can_start`].
    #[inline]
    fn can_start(&self, ctx: &C) -> bool {
        true
    }

    /// As [`Task::start`].
    #[inline]
    fn start(&mut self, ctx: &mut C) {}

    /// Does one tick's work.
    ///
    /// # Errors
    /// Whatever the task cannot go on from.
    fn tick(&mut self, ctx: &mut C) -> Result<Status, Self::Error>;

    /// As [`Task::halt`].
    #[inline]
    fn halt(&mut self, ctx: &mut C) {}
}
