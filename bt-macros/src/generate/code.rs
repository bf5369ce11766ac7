//! The user's code and parameters as calls for the flow to make.
//!
//! An inline tree stores the user's functions. A named tree cannot name their types, so it pastes
//! each into a function of its own.

use proc_macro2::{Delimiter, Ident, Literal, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};

use super::assemble::{Assembly, Fields, Held};
use super::purpose::{Purpose, Spelling};
use super::values::Values;
use super::{cases, code, generated, hidden, hidden_at, with_generated_braces};
use crate::kinds::Measure;
use crate::tokens::{Closure, has_word, is_list, is_whole_path, stream, unwrapped};
use crate::validate::{Parameter, Value};

/// How the flow calls some code.
pub struct Call {
    pub expression: TokenStream,
    /// What holds its future, if it makes one.
    pub future: Option<Held>,
}

impl Assembly<'_> {
    /// The expression that gives the value of a parameter.
    pub fn parameter(&mut self, parameter: &Parameter, fields: &mut Fields) -> TokenStream {
        let purpose = Purpose::Parameter(parameter.measure);
        let mut call = |spelling| self.call(&purpose, spelling, fields).expression;
        let value = match &parameter.value {
            Value::Count(count) => return count.to_token_stream(),
            Value::Forever => return u32::MAX.to_token_stream(),
            Value::Nanos(nanos) => return nanos.to_token_stream(),
            Value::Number(number) => return Literal::f32_suffixed(*number).to_token_stream(),
            Value::Path(path) => call(Spelling::Value(path.clone())),
            Value::Expression(block) => call(Spelling::Value(vec![with_generated_braces(block)])),
            Value::Kept(block) => self.kept(&purpose, &with_generated_braces(block), fields),
            Value::Function(tokens) => self.call(&purpose, self.function_or_variable(tokens), fields).expression,
        };
        if parameter.measure == Measure::Duration { quote!(#value.as_nanos()) } else { value }
    }

    /// The place of a parameter that is evaluated when the tree is built.
    fn kept(&mut self, purpose: &Purpose<'_>, block: &TokenTree, fields: &mut Fields) -> TokenStream {
        let span = generated(block.span());
        let (core, role) = (self.core.at(span), purpose.role(self.core, |ty| &ty.written, span));
        let (value, no_context) = (quote_spanned!(span=> #core::code::Value(#block)), self.core.no_context(span));
        let value = self.checked(purpose, &value, &quote!(()), &no_context, span);
        fields.push(code!(<#role as Role>::Value), code!(#core::code::Gives::<#role>::give(#value.0)))
    }

    /// A bare name that is in scope stands for its value, not for a function.
    pub fn function_or_variable(&self, tokens: &[TokenTree]) -> Spelling {
        match unwrapped(tokens).as_slice() {
            [TokenTree::Ident(name)] if self.in_scope(name).is_some() => Spelling::Value(tokens.to_vec()),
            _ => Spelling::function(tokens),
        }
    }

    /// The source of a `for_each`.
    pub fn function_or_list(&self, tokens: &[TokenTree]) -> Spelling {
        if is_list(tokens) { Spelling::Value(tokens.to_vec()) } else { self.function_or_variable(tokens) }
    }

    /// Whether `function` is called from a closure over the written context, where Rust adapts it to that context.
    fn needs_closure(&self, purpose: &Purpose<'_>, function: &[TokenTree]) -> bool {
        let Some(context) = self.checks.context.as_ref().filter(|_| is_whole_path(function)) else { return false };
        // As a value, a method of `Ctx<'a>` is tied to one `'a`, and so to one frame.
        let may_be_stored_method = !self.is_named && function.len() > 1;
        // A `fn(&dyn Trait)` takes the context only by coercion, as does a source of `with` that takes it by `&`.
        // The subject of a `switch` may borrow from the context, so it is matched before the call returns.
        may_be_stored_method || context.is_object || matches!(purpose, Purpose::Value(_) | Purpose::Subject(..))
    }

    /// In `act(attack())`, checks `attack` before the call, so that parentheses typed from habit are one error.
    fn with_checked_call(&self, spelling: Spelling) -> Spelling {
        let span = generated(spelling.span());
        match &spelling {
            Spelling::Function(tokens)
                if let [path @ .., TokenTree::Group(arguments)] = tokens.as_slice()
                    && is_whole_path(path)
                    && arguments.delimiter() == Delimiter::Parenthesis
                    && arguments.stream().is_empty() =>
            {
                let factory = self.core.check_alone("Factory", &quote!(_,), &stream(path), span);
                Spelling::Function(quote!(#factory #arguments).into_iter().collect())
            }
            _ => spelling,
        }
    }

    /// A `function` whose expression is evaluated for each call, and which therefore must keep no state.
    fn stateless(&self, function: &TokenStream, written: &[TokenTree], span: Span) -> TokenStream {
        let is_made = matches!(unwrapped(written).last(), Some(TokenTree::Group(_)));
        if is_made { self.core.check_alone("Stateless", &quote!(_, _,), function, span) } else { function.clone() }
    }

    /// A `function` whose result must not borrow the context, as that of an `async fn` would.
    fn lending_nothing(&self, function: &TokenStream, span: Span) -> TokenStream {
        let (core, in_core) = (self.core.at(span), self.core.at(span).span());
        let verdict = quote_spanned!(in_core=> { use #core::check::infer::*; (&&&Function(&__bt_maker)).verdict() });
        let check = self.core.check_alone("LendsNothing", &quote!(), &verdict, span);
        quote_spanned!(in_core=> match #function { __bt_maker => #core::check::both(#check, __bt_maker) })
    }

    pub fn call(&mut self, purpose: &Purpose<'_>, spelling: Spelling, fields: &mut Fields) -> Call {
        let spelling = self.with_checked_call(spelling);
        let (values, span) = (self.values(purpose, &spelling), generated(spelling.span()));
        if self.is_named {
            return self.pasted(purpose, spelling, &values, fields);
        }
        let (core, context, fault) = (self.core, &self.context.ty, self.fault_in_impls());
        let (role, arguments, in_impls) =
            (purpose.role(core, |ty| &ty.in_impls, span), &values.arguments, &values.ty.in_impls);
        let (is_open, mut value) = (leaves_error_open(&spelling), self.stored_function(purpose, spelling, &values));
        let (witness, ty) =
            (self.checks.witness(span).unwrap_or_else(|| code!(#core::check::Context::NEW)), &values.ty.written);
        if !purpose.may_fail() {
            if let (Purpose::Builder(..), Some(built)) = (purpose, &fields.built) {
                value = code!(#built.made_by::<_, #ty, _>(#witness, #value));
            }
            let bound = quote!(for<'__bt> #core::code::Read<#context, #in_impls, #role>);
            let place = self.hold(fields, quote!(_), value, bound).place;
            return Call { expression: code!(Read::read(&mut #place, __bt_ctx, #arguments)), future: None };
        }
        let mut bound = quote!(for<'__bt> #core::code::Run<#context, #in_impls, #role, #fault>);
        let is_future = matches!(purpose, Purpose::Future(..));
        if is_future {
            value = code!(#witness.awaited::<#ty, _, _>(#value));
            bound = code!(#core::code::Cancel + #bound);
        }
        let role = purpose.role(core, |ty| &ty.written, span);
        let teller = self.teller(&code!(#witness.faults::<#ty, #role, _>(&__bt_code)), is_open, span);
        let value = code!(match #value { __bt_code => #core::code::Told(#teller, __bt_code) });
        let held = self.hold(fields, quote!(_), value, bound);
        let place = &held.place;
        let expression = code!(Run::run(&mut #place, __bt_ctx, #arguments, __bt_watch, &mut __bt_tick.fault));
        Call { expression, future: is_future.then_some(held) }
    }

    /// The teller for these `faults`, which a tree with an error type checks, and helps to infer if that `is_open`.
    fn teller(&self, faults: &TokenStream, is_open: bool, span: Span) -> TokenStream {
        let Some(fault) = &self.checks.fault else { return code!(#faults.teller()) };
        let faults = if is_open { code!(#faults.assuming::<#fault>().faults()) } else { faults.clone() };
        let faults = quote_spanned!(self.core.at(span).span()=> match #faults { faults => faults });
        let checked = self.core.check_alone("Converts", &quote!(#fault,), &faults, span);
        code!(#checked.teller())
    }

    /// The value that an inline tree keeps for the code.
    fn stored_function(&self, purpose: &Purpose<'_>, spelling: Spelling, values: &Values) -> TokenStream {
        let span = generated(spelling.span());
        let (core, tuple, bindings, ty) = (self.core.at(span), hidden("values"), &values.bindings, &values.ty.written);
        let has_values = values.count > 0;
        let value = match (purpose, spelling) {
            (_, Spelling::Function(function)) if !has_values && self.needs_closure(purpose, &function) => {
                self.closure(purpose, Spelling::Function(function), &quote!(), &quote!())
            }
            // The one value is the position.
            (Purpose::List(_), Spelling::Function(list))
                if values.count == 1 && !self.needs_closure(purpose, &list) =>
            {
                quote_spanned!(span=> #core::code::Nth(#(#list)*))
            }
            (Purpose::Subject(..), Spelling::Function(subject)) if !has_values => {
                let value = hidden_at("value", span);
                let arms = self.refined(purpose, &value.to_token_stream(), false, span);
                let subject = stream(&subject);
                let checked = |witness| self.core.check("SubjectFunction", &quote!(_,), &witness, &subject, span);
                let subject = self.checks.witness(span).map_or(subject.clone(), checked);
                return quote_spanned!(span=> #core::code::Then::new(#subject, move |#value| #arms));
            }
            (_, Spelling::Function(function)) if !has_values && !purpose.is_refined() => stream(&function),
            (_, Spelling::Value(value)) if has_values => {
                let value = self.refined(purpose, &stream(&value), false, span);
                // A reference to a value would not outlive the closure.
                let given = match purpose {
                    Purpose::Parameter(_) => {
                        let role = purpose.role(self.core, |ty| &ty.written, span);
                        quote_spanned!(span=> #core::code::Gives::<#role>::give(#value))
                    }
                    _ => value,
                };
                quote_spanned!(span=> #core::code::FromValues(move |#tuple: #ty| { #bindings #given }))
            }
            (_, Spelling::Value(value)) => {
                let value = self.refined(purpose, &stream(&value), false, span);
                let value = quote_spanned!(span=> #core::code::Lazy(move || #value));
                if matches!(purpose, Purpose::Parameter(_)) {
                    return self.checked(purpose, &value, ty, &self.core.no_context(span), span);
                }
                value
            }
            (_, spelling) if has_values => {
                let closure = self.closure(purpose, spelling, &quote!(, #tuple: #ty), bindings);
                quote_spanned!(span=> #core::code::WithValues(#closure))
            }
            (_, spelling) => self.closure(purpose, spelling, &quote!(), &quote!()),
        };
        self.checks.witness(span).map_or(value.clone(), |witness| self.checked(purpose, &value, ty, &witness, span))
    }

    /// The call of a named tree's code.
    fn pasted(&mut self, purpose: &Purpose<'_>, spelling: Spelling, values: &Values, fields: &mut Fields) -> Call {
        let (span, is_open) = (generated(spelling.span()), leaves_error_open(&spelling));
        let (core, ctx, role) = (self.core.at(span), hidden("ctx"), purpose.role(self.core, |ty| &ty.written, span));
        let (witness, mut bindings) = (self.checks.witness(span).unwrap_or_default(), values.bindings.clone());
        let checked = |function| self.checked(purpose, &function, &quote!(()), &witness, span);
        let mut is_name = false;
        let mut call = match spelling {
            Spelling::Function(function) if !purpose.is_refined() && !self.needs_closure(purpose, &function) => {
                is_name = is_whole_path(&function) && purpose.may_fail() && values.count == 0;
                let function = self.stateless(&checked(stream(&function)), &function, span);
                quote_spanned!(span=> #function(#ctx))
            }
            Spelling::Value(value) => {
                let value = self.refined(purpose, &stream(&value), false, span);
                let function = checked(quote_spanned!(span=> #core::code::Lazy(|| #value)));
                quote_spanned!(span=> (#function.0)())
            }
            // A closure that captured a `&mut` binding could move it, and would then be only `FnOnce`.
            spelling => {
                let function = checked(self.closure(purpose, spelling, &quote!(), &std::mem::take(&mut bindings)));
                quote_spanned!(span=> #function(#ctx))
            }
        };
        let (names, fault, context) = (self.core.names(), self.fault_in_impls(), self.context.ty.clone());
        let (reference, tuple) = (purpose.reference(), &values.ty.written);
        let (mut parameters, mut arguments) = (vec![code!(__bt_ctx: #reference #context)], vec![code!(__bt_ctx)]);
        if values.count > 0 {
            parameters.push(code!(__bt_values: #tuple));
            arguments.push(values.arguments.clone());
        }
        let mut future = None;
        if let Purpose::Future(_, ty) = purpose {
            let ty = ty.map_or(code!(#names::Unnamed<#role, #fault>), |ty| stream(ty));
            let (ty, idle) = (code!(#names::Awaiting<#ty>), code!(#names::Awaiting::IDLE));
            let held = self.hold(fields, ty.clone(), idle, code!(#names::Cancel + #names::BorrowMut<#ty>));
            let place = &future.insert(held).place;
            parameters.push(code!(__bt_future: &mut #ty));
            arguments.push(code!(BorrowMut::borrow_mut(&mut #place)));
            call = code!(__bt_future.poll(|| #call));
        }
        let mut given = code!(#core::code::Gives::<#role>::give(#call));
        if purpose.may_fail() {
            let caught = if is_name { code!(&mut __bt_tick.fault) } else { code!(__bt_caught) };
            let teller = self.teller(&code!(__bt_faults), is_open, span);
            given = code! {
                match #core::code::Faults::beside::<#role, _>(#call) {
                    (__bt_faults, __bt_result) => #teller.take::<#role, _>(__bt_result, __bt_watch, #caught),
                }
            };
            parameters.push(code!(__bt_watch: &mut impl #names::Watch, __bt_caught: &mut #names::Option<#fault>));
            arguments.push(code!(__bt_watch, &mut __bt_tick.fault));
        }
        // A function for each would add a fifth to the build time. Closures need one, to keep their types' names short.
        if is_name {
            return Call { expression: code!((#given)), future };
        }
        let name = hidden(&format!("code{}", self.fresh_name()));
        let (generics, predicates, explicit) = (&self.context.generics, &self.own.predicates, &self.context.explicit);
        self.functions.extend(code! {
            #[inline(always)]
            fn #name<#generics>(#(#parameters),*) -> <#role as #names::Role>::Value where #predicates {
                #[allow(unused_imports)]
                use #names::Teller as _;
                #bindings
                #given
            }
        });
        Call { expression: code!(#name::<#explicit>(#(#arguments),*)), future }
    }

    /// A closure over the context, with `more` parameters, that starts with `bindings`.
    fn closure(
        &self,
        purpose: &Purpose<'_>,
        spelling: Spelling,
        more: &TokenStream,
        bindings: &TokenStream,
    ) -> TokenStream {
        let (span, is_open, reference) =
            (generated(spelling.span()), leaves_error_open(&spelling), purpose.reference());
        let context = self.checks.context.as_ref().map(|context| &context.ty);
        let annotation = context
            .map_or(quote_spanned!(span=> : #reference _), |context| quote_spanned!(span=> : #reference #context));
        let closure = match spelling {
            Spelling::Closure(closure) => closure,
            Spelling::Function(function) | Spelling::Value(function) => {
                // See `Core::call` for why the closure has the hygiene of `core`.
                let (ctx, in_core) = (hidden_at("ctx", span), self.core.at(span).span());
                let mut function = self.stateless(&stream(&function), &function, span);
                if matches!(purpose, Purpose::Future(..)) {
                    function = self.lending_nothing(&function, span);
                }
                let body = self.refined(purpose, &quote_spanned!(in_core=> (#function)(#ctx)), is_open, span);
                let capture = (!self.is_named).then(|| quote_spanned!(in_core=> move));
                return quote_spanned!(in_core=> #capture |#ctx #annotation #more| { #bindings #body });
            }
        };
        let lacks_type = closure.lacks_type();
        let Closure { open, parameter, close, output, body } = closure;
        let infers = lacks_type && context.is_none() && more.is_empty();
        let annotation = (lacks_type && !infers).then_some(annotation);
        let rest = if purpose.is_refined() {
            let body = match output.filter(|_| purpose.writes()) {
                Some(ty) => code!({ let __bt_future: #(#ty)* = #(#body)*; __bt_future }),
                None => stream(&body),
            };
            let body = self.refined(purpose, &body, is_open, span);
            quote_spanned!(span=> { #bindings #body })
        } else {
            let output = output.map(|output| quote_spanned!(span=> -> #(#output)*));
            if bindings.is_empty() {
                quote!(#output #(#body)*)
            } else {
                quote_spanned!(span=> #output { #bindings #(#body)* })
            }
        };
        let closure = quote!(#(#open)* #(#parameter)* #annotation #more #close #rest);
        match self.checks.witness(span) {
            Some(witness) if infers => {
                let method = Ident::new(if purpose.writes() { "writing" } else { "reading" }, span);
                self.core.call(&quote_spanned!(span=> check::Context::#method), &quote!(#witness, #closure), span)
            }
            _ => closure,
        }
    }

    /// Turns the subject of a `switch` into an arm, the list of a `for_each` into an item, and a future into one to keep.
    fn refined(&self, purpose: &Purpose<'_>, value: &TokenStream, is_open: bool, span: Span) -> TokenStream {
        let core = self.core.at(span);
        match purpose {
            Purpose::Subject(switch, _) => cases::choice(self.core, switch, value, span),
            Purpose::List(ty) => {
                let ty = &ty.written;
                let (index, list) = (hidden("index"), self.core.check_alone("IsList", &quote!(#ty,), value, span));
                quote_spanned!(span=> #core::code::nth::<#ty>(#list, *#index))
            }
            Purpose::Future(_, ty) => {
                let role = purpose.role(self.core, |ty| &ty.written, span);
                let future = self.core.check_alone("IsFuture", &quote!(), value, span);
                let future = self.core.check_alone("FutureOutput", &quote!(#role,), &future, span);
                let pinning = code!(#core::code::Pinning::of(&__bt_future));
                let kept = match ty {
                    Some(_) => code!(__bt_future),
                    None if self.is_named => self.erased(&role, &pinning, is_open, span),
                    None => code!(#pinning.pin(__bt_future)),
                };
                code!(match #future { __bt_future => #kept })
            }
            _ => value.clone(),
        }
    }

    /// `__bt_future` in a box whose type a named tree can name.
    fn erased(&self, role: &TokenStream, pinning: &TokenStream, is_open: bool, span: Span) -> TokenStream {
        let (names, fault) = (self.core.names(), self.fault_in_impls());
        let verdict = quote_spanned!(self.core.at(span).span()=> match #pinning { pinning => pinning.verdict() });
        let may_be_boxed = self.core.check_alone("MayBeBoxed", &quote!(), &verdict, span);
        let teller = self.teller(&code!(#names::Faults::of(&__bt_answer)), is_open, span);
        let (core, in_core) = (self.core.at(span), self.core.at(span).span());
        let body = code! {
            let __bt_answer = #names::Answers::<#role>::answer(#names::Poll::Ready(__bt_future.await));
            #names::Erased::<_, #fault>::new(#teller, __bt_answer)
        };
        let boxed = quote_spanned!(span=> #core::code::Erased::boxed(async move { #body }));
        quote_spanned!(in_core=> { let () = #may_be_boxed; #boxed })
    }

    fn checked(
        &self,
        purpose: &Purpose<'_>,
        value: &TokenStream,
        values_ty: &TokenStream,
        witness: &TokenStream,
        span: Span,
    ) -> TokenStream {
        let (check, argument) = purpose.check(&self.core.at(span));
        let argument = argument.into_iter();
        self.core.check(check, &quote!(#values_ty, #(#argument,)*), witness, value, span)
    }
}

/// Whether the code may give a `Result` whose error type nothing in it decides.
fn leaves_error_open(spelling: &Spelling) -> bool {
    ["Ok", "Err"].iter().any(|word| has_word(spelling.body(), word))
}
