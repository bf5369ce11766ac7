//! The expansion takes nothing from the names around it.

mod without_a_prelude {
    #![no_implicit_prelude]

    ::core::include!("every_node.rs");
}

mod beside_namesakes {
    #![allow(dead_code, non_camel_case_types, unused_macros)]

    macro_rules! namesakes {
        ($($name:ident)*) => {$(struct $name;)*};
    }

    namesakes!(Status Option Some None Result Ok Err Clone Copy Default Debug From Into Sized Send Fn FnMut PhantomData);
    namesakes!(Duration Tree Task Node Root Branch Leaf Sequence Source Describe Formatter C S T W Y R Context);
    namesakes!(bool u8 u32 u64 u128 usize f32 str);

    fn checked() {}
    fn ctx() {}
    fn scope() {}

    mod core {}
    mod std {}
    mod bt_core {}
    mod brains {}

    macro_rules! line {
        () => {};
    }
    macro_rules! file {
        () => {};
    }

    /// Offers methods that an expansion might call, on every type.
    trait Meddle {
        fn tick_at(&self) {}
        fn halt_at(&self) {}
        fn forget(&self) {}
        fn identity(&self) {}
        fn describe_at(&self) {}
        fn give(&self) {}
        fn fmt(&self) {}
        fn clone(&self) {}
    }

    impl<Any> Meddle for Any {}

    include!("every_node.rs");
}

mod with_the_user_s_names {
    use bt_facade::ai::prelude::*;

    #[test]
    fn variables_are_the_user_s() {
        let (ctx, scope, value, env) = (1, 20, 300, 4000);
        let mut tree = bt!(with<parameters: u32, from(|_: &mut u32| value),
            act(|sum: &mut u32| *sum = ctx + scope + *parameters + env),
        >);
        let mut sum = 0;
        tree.tick(&mut sum);
        assert_eq!(sum, 4321);
    }

    #[test]
    fn functions_may_be_named_as_nodes_and_types_as_the_expansion_s() {
        struct C(u32);
        fn wait(c: &mut C) {
            c.0 += 1;
        }
        fn success(c: &C) -> bool {
            c.0 == 1
        }
        bt! {
            struct S(ctx: u32, scope: u32) for C = sequence<act(wait), cond(success), act(|c| c.0 += ctx + scope)>;
            enum W for C { S }
        }
        let mut c = C(0);
        assert_eq!(W::from(S::new(20, 300)).tick(&mut c), Status::Success);
        assert_eq!(c.0, 321);
    }
}
