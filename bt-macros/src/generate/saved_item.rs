//! The impls through which a save reaches a named tree or an enum of trees.
//!
//! Each has its needs as bounds, since only the compiler knows whether the user's types can be saved.

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{ToTokens, format_ident};

use super::assemble::Assembly;
use super::attributes::derives_serde;
use super::context::OwnGenerics;
use super::{Core, code, number, parameters};
use crate::kinds::Memory;
use crate::parse::{Body, Item, TreeParameter, Usage, Variant};
use crate::scope::uses;
use crate::tokens::stream;
use crate::validate::Node;

impl Core<'_> {
    /// The module that has all that the impls for saves name.
    pub(super) fn saves(self) -> TokenStream {
        code!(#self::save::__private)
    }
}

/// Something that a tree cannot be built without: a parameter, or the node that one has moved into.
struct Ingredient {
    name: String,
    ty: TokenStream,
    place: TokenStream,
    is_tree: bool,
    /// `None` for a node.
    usage: Option<Usage>,
}

/// In the order of `Blueprint::Given`.
fn ingredients(assembly: &Assembly<'_>, all: &[TreeParameter]) -> Vec<Ingredient> {
    let kept = all.iter().filter_map(|it| {
        let (name, ty, way) = (it.binding.name.to_string(), stream(&it.binding.ty), parameters::way(it)?);
        Some(Ingredient { name, ty, place: code!(__bt_state #way), is_tree: false, usage: Some(it.usage) })
    });
    let branches = assembly.machine.root.all().into_iter().filter(|branch| !branch.is_group());
    let given = branches.filter_map(|branch| Some((branch, branch.node.code.as_ref().filter(|code| code.is_given)?)));
    let nodes = given.zip(&assembly.given).map(|((branch, code), given)| {
        let moved = all.iter().filter(|it| it.usage == Usage::Moved && uses(&code.tokens, &it.binding.name));
        let (name, way) = (moved.map(|it| it.binding.name.to_string()).collect(), &given.way);
        let (ty, is_tree) = (assembly.value_type(branch).in_impls, branch.node.kind.row().memory == Memory::Tree);
        Ingredient { name, ty, place: code!(__bt_nodes #way), is_tree, usage: None }
    });
    kept.chain(nodes).collect()
}

pub fn named(
    assembly: &Assembly<'_>,
    item: &Item<Node>,
    parameters: &[TreeParameter],
    blueprint: &TokenStream,
) -> TokenStream {
    let (core, module, OwnGenerics { declared, predicates, .. }) = (assembly.core, &assembly.module, &assembly.own);
    let (names, saves, keys, parts) = (core.names(), core.saves(), assembly.keys(), assembly.part_saves());
    let leaves = assembly.machine.root.all().into_iter().filter(|it| it.node.kind.row().memory == Memory::Tree);
    let (leaves, subtrees): (Vec<_>, Vec<_>) =
        leaves.map(|leaf| (number(leaf.number), assembly.value_type(leaf).in_impls)).unzip();
    let this = code!(#blueprint where #predicates #(for<'__bt> #subtrees: #saves::Outlined,)*);
    let (seeds, notes) = (seeds(assembly, &ingredients(assembly, parameters), &this), assembly.notes.place());
    let notes = notes.unwrap_or(code!([]));
    let whole = Form { ty: code!(#names::Named<#blueprint>), variant: None };
    let whole = forwarding(core, item, &[whole]);
    code! {
        #core::__if_serde! {
            #parts
            #seeds
            #whole

            impl<#declared> #saves::Keyed for #this {
                const KEYS: &'static [#saves::Key] = { use {#names::{None, Some}, #saves::{Key, Role}}; &[#(#keys),*] };
                const SUBTREES: &'static [(#names::Number, #saves::Include)] =
                    &[#((#leaves, <#subtrees as #saves::Outlined>::include)),*];

                fn notes(__bt_state: &Self::State) -> &[#names::u8] {
                    &#notes
                }

                fn notes_mut(__bt_state: &mut Self::State) -> &mut [#names::u8] {
                    &mut #notes
                }

                fn clear(__bt_state: &mut Self::State) {
                    #names::State { at: __bt_state.at, polled: __bt_state.polled, slots: __bt_state.slots, fault: __bt_state.fault, .. } =
                        #module::idle(());
                }
            }
        }
    }
}

/// The impls that write and read the `ingredients`, for `this` blueprint.
fn seeds(assembly: &Assembly<'_>, ingredients: &[Ingredient], this: &TokenStream) -> TokenStream {
    let (names, saves, declared) = (assembly.core.names(), assembly.core.saves(), &assembly.own.declared);
    let [mut to_save, mut to_load, mut sown, mut grown, mut updates] = [const { Vec::new() }; 5];
    let all = ingredients.iter().map(|it| &it.name);
    let all = code!(&[#(#all),*]);
    for (nth, Ingredient { name, ty, place, is_tree, usage }) in ingredients.iter().enumerate() {
        let (method, save, load) = match is_tree {
            true => (code!(tree), code!(SaveTree), code!(LoadTree)),
            false => (code!(value), code!(Serialize), code!(DeserializeOwned)),
        };
        to_save.push(code!(for<'__bt> #ty: #saves::#save));
        to_load.push(code!(for<'__bt> #ty: #saves::#load));
        sown.push(code!(__bt_sower.#method(#name, &#place)?;));
        grown.push(code!(__bt_seed.#method(#all, #nth)?));
        // A node has a record of its own.
        let is_mut = usage.map(|usage| usage == Usage::Written);
        updates.extend(is_mut.map(|is_mut| code!(__bt_seed.update(#all, #nth, #is_mut, &mut #place)?;)));
    }
    let [nodes, state] = [code!(Nodes), code!(State)].map(|ty| code!(<Self as #names::Blueprint>::#ty));
    let state_in_impls = assembly.state_in_impls();
    code! {
        impl<#declared> #saves::SaveSeed for #this #(#to_save,)* for<'__bt> #nodes: #saves::Save<#state_in_impls> {
            fn sow(__bt_nodes: &#nodes, __bt_state: &#state, __bt_sower: &mut #saves::Sower<'_>) -> #saves::Done {
                #(#sown)*
                #names::Ok(())
            }
        }

        impl<#declared> #saves::LoadSeed for #this #(#to_load,)* for<'__bt> #nodes: #saves::Load<#state_in_impls> {
            fn grow(__bt_seed: #saves::Seed<'_>) -> #names::Result<#names::Named<Self>, #saves::Error> {
                #names::Ok(<Self as #names::Blueprint>::build((#(#grown,)*)))
            }

            fn replant(__bt_state: &mut #state, __bt_seed: #saves::Seed<'_>) -> #saves::Done {
                #(#updates)*
                #names::Ok(())
            }
        }
    }
}

/// Whether one of the variant's attributes for serde has a word that contains `part`.
fn tells_serde(variant: &Variant, part: &str) -> bool {
    let texts =
        variant.attributes.iter().filter(|it| !it.path().is_ident("doc")).map(|it| it.to_token_stream().to_string());
    texts.into_iter().any(|text| text.contains("serde") && text.split('"').step_by(2).any(|code| code.contains(part)))
}

fn adapter(item: &Item<Node>) -> Ident {
    format_ident!("__bt_{}", item.name, span = Span::call_site())
}

/// The impls for an enum, and the module through which serde reaches the trees in its variants.
pub fn enumeration(core: Core<'_>, item: &Item<Node>, variants: &[Variant]) -> (TokenStream, TokenStream) {
    let saved = variants.iter().filter(|variant| !tells_serde(variant, "skip"));
    let forms: Vec<_> = saved.map(|it| Form { ty: stream(&it.tree), variant: Some(&it.name) }).collect();
    let (impls, adapter, saves) = (forwarding(core, item, &forms), adapter(item), core.saves());
    let module = code! {
        #[allow(non_snake_case, unused_imports)]
        mod #adapter { #core::__if_serde! { pub(super) use #saves::{deserialize, serialize}; } }
    };
    (code!(#core::__if_serde! { #impls }), module)
}

/// The attribute that leads serde through that module, unless the user has said how the variant is saved.
pub fn adapted(item: &Item<Node>, variant: &Variant) -> Option<TokenStream> {
    let is_plain = item.generics.params.is_empty() && !tells_serde(variant, "skip") && !tells_serde(variant, "with");
    let (condition, adapter) = (derives_serde(item), adapter(item).to_string());
    is_plain.then(|| code!(#[cfg_attr(#condition, serde(with = #adapter))]))
}

/// A tree that an item may hold.
struct Form<'a> {
    ty: TokenStream,
    variant: Option<&'a Ident>,
}

/// The impls that pass each call to the one of its `forms` that the item holds.
fn forwarding(core: Core<'_>, item: &Item<Node>, forms: &[Form<'_>]) -> TokenStream {
    let (name, names, saves) = (&item.name, core.names(), core.saves());
    let OwnGenerics { declared, arguments, predicates, .. } = OwnGenerics::new(&item.generics);
    let types: Vec<_> = forms.iter().map(|form| &form.ty).collect();
    let constructors: Vec<_> =
        forms.iter().map(|it| it.variant.map_or(code!(Self), |name| code!(Self::#name))).collect();
    let counts: Vec<_> = types.iter().map(|ty| code!(<#ty as #saves::Outlined>::FORMS)).collect();
    let own_forms: Vec<_> =
        (0..forms.len()).map(|nth| &counts[..nth]).map(|before| code!(&__bt_forms[0 #(+ #before)*..])).collect();
    let words: Vec<_> = forms.iter().filter_map(|form| form.variant).map(Ident::to_string).collect();
    let (is_enum, nths) =
        (matches!(item.body, Body::Enum(_)), Vec::from_iter((0..forms.len()).map(Literal::usize_unsuffixed)));
    let skipped = is_enum.then(|| code!(_ => #names::Err(#saves::skipped_variant()),));
    let variant = code!(__bt_seed.variant(&[#(#words),*]));
    let [include, sow, grow, replant] = if is_enum {
        [
            code!(#(__bt_at.variant(#words, <#types as #saves::Outlined>::include);)*),
            code!(match self { #(#constructors(__bt_tree) => __bt_sower.tree(#words, __bt_tree),)* #skipped }),
            code! {
                match #variant? {
                    #((#nths, __bt_seed) => #saves::LoadTree::grow(__bt_seed).map(#constructors),)*
                    #skipped
                }
            },
            code! {
                match (&mut *self, #variant) {
                    #((#constructors(__bt_tree), #names::Ok((#nths, __bt_seed))) => #saves::LoadTree::replant(__bt_tree, __bt_seed),)*
                    _ => __bt_seed.regrow(self),
                }
            },
        ]
    } else {
        [
            code!(#(<#types as #saves::Outlined>::include(__bt_at);)*),
            code!(#saves::SaveTree::sow(&self.0, __bt_sower)),
            code!(#saves::LoadTree::grow(__bt_seed).map(Self)),
            code!(#saves::LoadTree::replant(&mut self.0, __bt_seed)),
        ]
    };
    let this = |name_of_trait: TokenStream| code!(#saves::#name_of_trait for #name<#arguments> where #predicates #(for<'__bt> #types: #saves::#name_of_trait,)*);
    let [outlined, saved, loaded] = [code!(Outlined), code!(SaveTree), code!(LoadTree)].map(this);
    code! {
        impl<#declared> #outlined {
            const FORMS: #names::usize = 0 #(+ #counts)*;
            const IS_ENUM: #names::bool = #is_enum;

            fn include(__bt_at: &mut #saves::Inclusion<'_>) {
                #include
            }
        }

        impl<#declared> #saved {
            fn sow(&self, __bt_sower: &mut #saves::Sower<'_>) -> #saves::Done {
                #sow
            }

            fn save(&self, __bt_writer: &mut #saves::Writer, __bt_forms: &[#names::usize]) -> #saves::Done {
                match self { #(#constructors(__bt_tree) => #saves::SaveTree::save(__bt_tree, __bt_writer, #own_forms),)* #skipped }
            }
        }

        impl<#declared> #loaded {
            fn grow(__bt_seed: #saves::Seed<'_>) -> #names::Result<Self, #saves::Error> {
                #grow
            }

            fn replant(&mut self, __bt_seed: #saves::Seed<'_>) -> #saves::Done {
                #replant
            }

            fn load(&mut self, __bt_loader: &mut #saves::Loader<'_>, __bt_forms: &[#names::usize]) -> #saves::Done {
                match self { #(#constructors(__bt_tree) => #saves::LoadTree::load(__bt_tree, __bt_loader, #own_forms),)* #skipped }
            }
        }
    }
}
