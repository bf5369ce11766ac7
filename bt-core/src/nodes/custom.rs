//! The node that the user's own rule directs.

nodes! {
    /// `custom<rule(value), children...>`: your own leaf, decorator or composite. [`Composite`](crate::Composite) has an example.
    #[doc(alias = "rule")]
    Custom
}
