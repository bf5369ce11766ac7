//! A named tree.

use proc_macro2::TokenStream;

use super::assemble::Assembly;
use super::attributes::{attributes, may_save};
use super::checks::Checks;
use super::context::{Context, OwnGenerics};
use super::notes::Notes;
use super::parameters::{self, Parameters};
use super::tree_impls::{Forwarding, tree_impls};
use super::{Core, code, fingerprint, saved_item, source};
use crate::lower;
use crate::parse::{Item, TreeParameter, Usage};
use crate::tokens::stream;
use crate::validate::Node;

pub fn named_tree(
    core: Core<'_>,
    item: &Item<Node>,
    parameters: &[TreeParameter],
    tree: &Node,
    is_const: bool,
) -> TokenStream {
    let Item { visibility, name, generics: as_written, signature, .. } = item;
    let (machine, own) = (lower::tree(tree, item.signature.output.is_some()), OwnGenerics::new(as_written));
    let context = || Context::for_impls(core, &signature.context, &own);
    let checks = Checks::new(core, Some(context()), core.fault(signature), own.clone());
    let mut assembly = Assembly::new(&machine, checks, context(), Some(name));
    assembly.scope.extend(parameters.iter().filter_map(parameters::in_scope));
    let may_save = may_save(item);
    if may_save {
        assembly.notes = Notes::of(&machine);
    }
    let nodes = assembly.nodes();

    let (module, OwnGenerics { arguments, predicates, .. }) = (&assembly.module, &own);
    let marker = code! {
        #[allow(dead_code)]
        pub(super) struct Blueprint<Tree>(PhantomData<Tree>);
        pub(super) type Inner<Tree> = Named<Blueprint<Tree>>;
    };
    let (module_item, impls) = (assembly.module(&marker), assembly.impls());
    let blueprint = code!(#module::Blueprint<#name<#arguments>>);
    let building = building(&assembly, item, parameters, nodes, &blueprint, is_const);
    let saves = may_save.then(|| saved_item::named(&assembly, item, parameters, &blueprint));
    let provided: &[_] = if parameters.is_empty() { &["Debug", "Default"] } else { &["Debug"] };
    let (attributes, conditions) = attributes(item, provided, &[code!(#module::Inner<#name<#arguments>>)]);
    let (outline, named) = (format!("\n{}", source::outline(tree)), code!(#core::engine::Named<#blueprint>));
    let running = running(&assembly, item, parameters, &named);
    code! {
        #attributes
        #[doc = #outline]
        #visibility struct #name #as_written(#named) where #predicates;

        #conditions
        #module_item

        #conditions
        #[allow(private_bounds, type_alias_bounds)]
        const _: () = {
            #building
            #impls
            #saves
            #running
        };
    }
}

/// `new`, and the other items that build the tree of these `nodes`.
fn building(
    assembly: &Assembly<'_>,
    item: &Item<Node>,
    parameters: &[TreeParameter],
    (nodes_ty, nodes): (TokenStream, TokenStream),
    blueprint: &TokenStream,
    is_const: bool,
) -> TokenStream {
    let (Item { visibility, name, .. }, Assembly { core, module, machine, given, .. }) = (item, assembly);
    let (OwnGenerics { declared, arguments, predicates, .. }, std) = (&assembly.own, core.std());
    let Parameters { items, ty: parameters_ty, value } = assembly.parameters(item, parameters);
    let those = |wanted: fn(Usage) -> bool| -> (Vec<_>, Vec<_>) {
        parameters.iter().filter(|it| wanted(it.usage)).map(|it| (&it.binding.name, stream(&it.binding.ty))).unzip()
    };
    let ((names, types), (mut kept, mut kept_types)) = (those(|_| true), those(|usage| usage != Usage::Moved));
    kept.extend(given.iter().map(|it| &it.variable));
    kept_types.extend(given.iter().map(|it| it.ty.clone()));
    let (variables, values): (Vec<_>, Vec<_>) = given.iter().map(|it| (&it.variable, &it.value)).unzip();
    let (fixed, _) = those(|usage| usage == Usage::Fixed);
    let borrows = code!(#(#[allow(unused_variables)] let #fixed = &#fixed;)*);

    let (constness, named) = (is_const.then(|| code!(const)), code!(#core::engine::Named<#blueprint>));
    let (state, this) = (assembly.state_arguments(&parameters_ty), code!(#name<#arguments> where #predicates));
    let (source, fingerprint) =
        (source::constant(*core, &name.to_string(), machine), fingerprint::of(parameters, machine.root.node));
    let default = parameters.is_empty().then(|| {
        code! {
            impl<#declared> #std::default::Default for #this {
                #[inline]
                fn default() -> Self {
                    Self::new()
                }
            }
        }
    });
    code! {
        #items

        type __BtState<#declared> = #module::TreeState<#state>;

        #[allow(clippy::too_many_arguments)]
        impl<#declared> #blueprint where #predicates {
            #[inline]
            #constness fn __bt_new(#(#names: #types),*) -> #named {
                #(let #variables = { #borrows #values };)*
                Self::__bt_build(#(#kept),*)
            }

            #[inline]
            #constness fn __bt_build(#(#kept: #kept_types),*) -> #named {
                #core::engine::Root::new({ #borrows #nodes }, #module::idle(#value))
            }
        }

        impl<#declared> #this {
            /// The tree, with nothing running.
            #[inline]
            #[must_use]
            #[allow(dead_code, clippy::too_many_arguments)]
            #visibility #constness fn new(#(#names: #types),*) -> Self {
                Self(<#blueprint>::__bt_new(#(#names),*))
            }
        }

        #default

        impl<#declared> #core::engine::HasSource for #blueprint where #predicates { #source }

        impl<#declared> #core::engine::Blueprint for #blueprint where #predicates {
            const FINGERPRINT: #core::__private::names::u64 = #fingerprint;
            type Nodes = #nodes_ty;
            type State = __BtState<#arguments>;
            type Arguments = (#(#types,)*);
            type Given = (#(#kept_types,)*);

            #[inline]
            fn new((#(#names,)*): Self::Arguments) -> #named {
                Self::__bt_new(#(#names),*)
            }

            #[inline]
            fn build((#(#kept,)*): Self::Given) -> #named {
                Self::__bt_build(#(#kept),*)
            }
        }
    }
}

/// The impls that pass each call on to the tree of the type `named`.
fn running(
    assembly: &Assembly<'_>,
    item: &Item<Node>,
    parameters: &[TreeParameter],
    named: &TokenStream,
) -> TokenStream {
    let Assembly { core, context: Context { ty: context, generics, .. }, checks, own, .. } = assembly;
    let (OwnGenerics { arguments, predicates, .. }, Checks { described, assumed, .. }) = (own, checks);
    let forwarding = Forwarding {
        extent: code!(<#named as #core::AnyTree>::EXTENT),
        holds: code!(<#named as #core::AnyTree>::HOLDS),
        idle_identity: code!(<#named as #core::AnyTree>::idle_identity()),
        describe_idle: code!(<#named as #core::AnyTree>::describe_idle(__bt_root, __bt_visit);),
        describe_at: code!(#core::Describe::describe_at(&self.0, __bt_root, __bt_visit);),
        swap_polled: code!(#core::Describe::swap_polled(&mut self.0, __bt_bits)),
        visit_kept: assembly.visit_named(parameters),
        ask: &|method| code!(#core::Describe::#method(&self.0)),
        run: &|method, more, _| code!(#core::Tree::<#context>::#method(__BtChecked::<#context, _>::__bt_checked(self), #more)),
        described,
        assumed,
    };
    let (name, fault, impls, checked) =
        (&item.name, assembly.fault(), tree_impls(*core, item, &forwarding), checks.gate(code!(&mut self.0)));
    code! {
        // The one place that proves the tree fit for its context, so that a failure is one error.
        // Unlike a function, an impl for the context may assume that its lifetimes outlive each other as it needs.
        trait __BtChecked<C: ?#core::__private::names::Sized, F> {
            fn __bt_checked<'a>(&'a mut self) -> &'a mut (impl #core::Tree<C, Fault = F> + 'a);
        }

        impl<#generics> __BtChecked<#context, #fault> for #name<#arguments> where #predicates #(#described,)* #(#assumed,)* {
            #[inline(always)]
            fn __bt_checked<'__bt>(&'__bt mut self) -> &'__bt mut (impl #core::Tree<#context, Fault = #fault> + '__bt) {
                #checked
            }
        }

        #impls
    }
}
