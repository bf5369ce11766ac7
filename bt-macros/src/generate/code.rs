//! The user's code and parameters as calls for the flow to make.
//!
//! An inline tree stores the user's functions. A named tree cannot name their types, so it pastes
//! each into a function of its own.

use proc_macro2::{Delimiter, Group, Ident, Literal, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};

use super::assemble::{Assembly, Fields, InScope, ValueSource};
use super::{code, generated, hidden, hidden_at};
use crate::kinds::Measure;
use crate::parse::Binding;
use crate::tokens::{Closure, Tokens, is_list, is_whole_path, mentions, stream, unwrapped};
use crate::validate::{Parameter, Value};

/// What a piece of code is for.
pub enum Purpose<'a> {
    Condition,
    Action,
    Parameter(Measure),
    /// The subject of a `switch` with these patterns.
    Subject(Vec<&'a Tokens>),
    /// The source of a `with` value of this type.
    Value(&'a Tokens),
    /// The list of a `for_each` over this type.
    List(&'a Tokens),
    /// What builds a task, of this type if it is known.
    Task(Option<&'a Tokens>),
}

/// How code is written.
pub enum Spelling {
    /// It gives a function of the context.
    Function(Tokens),
    /// A closure over the context.
    Closure(Closure),
    /// It gives the value itself.
    Value(Tokens),
}

impl Spelling {
    pub fn function(tokens: &[TokenTree]) -> Self {
        Closure::of(tokens).map_or_else(|| Self::Function(tokens.to_vec()), Self::Closure)
    }

    fn span(&self) -> Span {
        let (Self::Function(tokens) | Self::Value(tokens) | Self::Closure(Closure { open: tokens, .. })) = self;
        tokens.first().map_or_else(Span::call_site, TokenTree::span)
    }

    fn mentions(&self, name: &Ident) -> bool {
        match self {
            Self::Function(tokens) | Self::Value(tokens) => mentions(tokens, name),
            Self::Closure(closure) => mentions(&closure.body, name) && !mentions(&closure.parameter, name),
        }
    }
}

impl Purpose<'_> {
    fn writes(&self) -> bool {
        matches!(self, Self::Action | Self::Value(_))
    }

    /// The names of its role in `bt_core::code` and its trait in `bt_core::check`, and their type argument.
    fn names(&self) -> (&'static str, &'static str, Option<TokenStream>) {
        match self {
            Self::Condition => ("Test", "Condition", None),
            Self::Action => ("Outcome", "Action", None),
            Self::Parameter(Measure::Count | Measure::Rounds) => ("Times", "CountParameter", None),
            Self::Parameter(Measure::Duration) => ("Time", "DurationParameter", None),
            Self::Parameter(Measure::Score) => ("Ratio", "Score", None),
            Self::Parameter(_) => ("Ratio", "NumberParameter", None),
            Self::Subject(_) => ("Arm", "Subject", None),
            Self::Value(ty) => ("Maybe", "ValueSource", Some(stream(ty))),
            Self::List(ty) => ("Maybe", "ListSource", Some(stream(ty))),
            Self::Task(Some(ty)) => ("Made", "TaskSource", Some(stream(ty))),
            Self::Task(None) => ("Made", "TaskBuilder", Some(quote!(_))),
        }
    }
}

impl Assembly<'_> {
    /// The expression that gives the value of a parameter.
    pub fn parameter(&mut self, parameter: &Parameter, fields: &mut Fields) -> TokenStream {
        let spelling = match &parameter.value {
            Value::Count(count) => return count.to_token_stream(),
            Value::Forever => return u32::MAX.to_token_stream(),
            Value::Nanos(nanos) => return nanos.to_token_stream(),
            Value::Number(number) => return Literal::f32_suffixed(*number).to_token_stream(),
            Value::Path(path) => Spelling::Value(path.clone()),
            Value::Expression(block) => Spelling::Value(vec![with_generated_braces(block)]),
            Value::Function(tokens) => self.function_or_variable(tokens),
        };
        let value = self.call(&Purpose::Parameter(parameter.measure), spelling, &quote!(), fields);
        if parameter.measure == Measure::Duration { quote!(#value.as_nanos()) } else { value }
    }

    /// A bare name that is in scope stands for its value, not for a function.
    pub fn function_or_variable(&self, tokens: &[TokenTree]) -> Spelling {
        let in_scope = |name: &Ident| self.scope.iter().any(|value| value.binding.name == *name);
        match unwrapped(tokens).as_slice() {
            [TokenTree::Ident(name)] if in_scope(name) => Spelling::Value(tokens.to_vec()),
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
        may_be_stored_method || context.is_object || matches!(purpose, Purpose::Value(_))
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

    /// The expression that calls the code, which gives a `ty` if its purpose has one.
    pub fn call(
        &mut self,
        purpose: &Purpose<'_>,
        spelling: Spelling,
        ty: &TokenStream,
        fields: &mut Fields,
    ) -> TokenStream {
        let spelling = self.with_checked_call(spelling);
        let (values, role) = (self.values(purpose, &spelling), self.role(purpose, ty, generated(spelling.span())));
        let arguments = &values.arguments;
        if self.is_named {
            return self.pasted(purpose, spelling, &values, &role);
        }
        let (core, context, in_impls) = (self.core, &self.context.ty, &values.in_impls);
        let (access, method) =
            if purpose.writes() { (quote!(Write), quote!(write)) } else { (quote!(Read), quote!(read)) };
        let bound = quote!(for<'__bt> #core::code::#access<#context, #in_impls, #role>);
        let value = self.stored_function(purpose, spelling, &values);
        let place = self.hold(fields, quote!(_), value, bound).place;
        code!(#access::#method(&mut #place, __bt_ctx, #arguments))
    }

    /// The value that an inline tree keeps for the code.
    fn stored_function(&self, purpose: &Purpose<'_>, spelling: Spelling, values: &Values) -> TokenStream {
        let span = generated(spelling.span());
        let (core, tuple, Values { bindings, ty, .. }) = (self.core.at(span), hidden("values"), values);
        let has_values = !bindings.is_empty();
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
            (Purpose::Subject(_), Spelling::Function(subject)) if !has_values => {
                let value = hidden_at("value", span);
                let arms = self.finished(purpose, &value.to_token_stream(), span);
                let subject = stream(&subject);
                let checked = |witness| self.core.check("SubjectFunction", &quote!(_,), &witness, &subject, span);
                let subject = self.checks.witness(span).map_or(subject.clone(), checked);
                return quote_spanned!(span=> #core::code::Then::new(#subject, move |#value| #arms));
            }
            (_, Spelling::Function(function)) if !has_values => stream(&function),
            (_, Spelling::Value(value)) if has_values => {
                let value = self.finished(purpose, &stream(&value), span);
                // A reference to a value would not outlive the closure.
                let given = match purpose {
                    Purpose::Parameter(_) => {
                        let role = self.role(purpose, &quote!(), span);
                        quote_spanned!(span=> #core::code::Gives::<#role>::give(#value))
                    }
                    _ => value,
                };
                quote_spanned!(span=> #core::code::FromValues(move |#tuple: #ty| { #bindings #given }))
            }
            (_, Spelling::Value(value)) => {
                let value = match value.as_slice() {
                    [TokenTree::Group(block)] => quote_spanned!(span=> #core::code::Value(#block)),
                    path => quote_spanned!(span=> #core::code::Lazy(move || #(#path)*)),
                };
                let no_context = quote_spanned!(span=> #core::check::Context::<()>::NEW);
                return self.checked(purpose, &value, ty, &no_context, span);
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
    fn pasted(
        &mut self,
        purpose: &Purpose<'_>,
        spelling: Spelling,
        values: &Values,
        role: &TokenStream,
    ) -> TokenStream {
        let span = generated(spelling.span());
        let (core, ctx) = (self.core.at(span), hidden("ctx"));
        let mut bindings = values.bindings.clone();
        let is_value = matches!(spelling, Spelling::Value(_));
        let is_name = matches!(&spelling, Spelling::Function(path) if is_whole_path(path) && !self.needs_closure(purpose, path))
            && matches!(purpose, Purpose::Condition | Purpose::Action)
            && values.count == 0;
        let function = match spelling {
            Spelling::Function(function)
                if !matches!(purpose, Purpose::Subject(_) | Purpose::List(_))
                    && !self.needs_closure(purpose, &function) =>
            {
                stream(&function)
            }
            Spelling::Value(value) => {
                let value = self.finished(purpose, &stream(&value), span);
                quote_spanned!(span=> #core::code::Lazy(|| #value))
            }
            // A closure that captured a `&mut` binding could move it, and would then be only `FnOnce`.
            spelling => self.closure(purpose, spelling, &quote!(), &std::mem::take(&mut bindings)),
        };
        let function =
            self.checked(purpose, &function, &quote!(()), &self.checks.witness(span).unwrap_or_default(), span);
        let call =
            if is_value { quote_spanned!(span=> (#function.0)()) } else { quote_spanned!(span=> #function(#ctx)) };
        let given = code!(#core::code::Gives::<#role>::give(#call));
        // A function for each would add a fifth to the build time. Closures need one, to keep their types' names short.
        if is_name {
            return given;
        }
        let name = hidden(&format!("code{}", self.fresh_name()));
        let (core, generics, context, reference) =
            (self.core, &self.context.generics, &self.context.ty, reference(purpose));
        let tuple = (values.count > 0).then_some(&values.ty).into_iter();
        self.functions.extend(code! {
            #[inline(always)]
            fn #name<#generics>(#ctx: #reference #context, #(__bt_values: #tuple)*) -> <#role as #core::code::Role>::Value {
                #bindings
                #given
            }
        });
        let arguments = (values.count > 0).then_some(&values.arguments);
        code!(#name(__bt_ctx, #arguments))
    }

    /// A closure over the context, with `more` parameters, that starts with `bindings`.
    fn closure(
        &self,
        purpose: &Purpose<'_>,
        spelling: Spelling,
        more: &TokenStream,
        bindings: &TokenStream,
    ) -> TokenStream {
        let span = generated(spelling.span());
        let reference = reference(purpose);
        let context = self.checks.context.as_ref().map(|context| &context.ty);
        let annotation = context
            .map_or(quote_spanned!(span=> : #reference _), |context| quote_spanned!(span=> : #reference #context));
        let closure = match spelling {
            Spelling::Closure(closure) => closure,
            Spelling::Function(function) | Spelling::Value(function) => {
                // See `Core::call` for why the closure has the hygiene of `core`.
                let (ctx, in_core) = (hidden_at("ctx", span), self.core.at(span).span());
                let body = self.finished(purpose, &quote_spanned!(in_core=> (#(#function)*)(#ctx)), span);
                let capture = (!self.is_named).then(|| quote_spanned!(in_core=> move));
                return quote_spanned!(in_core=> #capture |#ctx #annotation #more| { #bindings #body });
            }
        };
        let lacks_type = closure.lacks_type();
        let Closure { open, parameter, close, output, body } = closure;
        let infers = lacks_type && context.is_none() && more.is_empty();
        let annotation = (lacks_type && !infers).then_some(annotation);
        let rest = if matches!(purpose, Purpose::Subject(_) | Purpose::List(_)) {
            let body = self.finished(purpose, &stream(&body), span);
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

    /// Turns the subject of a `switch` into an arm, and the list of a `for_each` into an item.
    fn finished(&self, purpose: &Purpose<'_>, value: &TokenStream, span: Span) -> TokenStream {
        let core = self.core.at(span);
        match purpose {
            Purpose::Subject(patterns) => {
                let arms = patterns.iter().enumerate().map(|(arm, pattern)| quote!(#(#pattern)* => #arm,));
                // A last arm of another hygiene keeps the compiler from suggesting an edit inside `bt!` itself.
                quote_spanned!(span=> match (#value) { #(#arms)* _ if false => 0 })
            }
            Purpose::List(ty) => {
                let (index, list) = (hidden("index"), self.core.check_alone("IsList", &quote!(#(#ty)*,), value, span));
                quote_spanned!(span=> #core::code::nth::<#(#ty)*>(#list, *#index))
            }
            _ => value.clone(),
        }
    }

    /// The role of code that gives a `ty`, if it has a type to give.
    fn role(&self, purpose: &Purpose<'_>, ty: &TokenStream, span: Span) -> TokenStream {
        let (role, _, argument) = purpose.names();
        let (core, role, argument) = (self.core.at(span), Ident::new(role, span), argument.map(|_| ty).into_iter());
        if matches!(purpose, Purpose::List(_)) {
            return quote_spanned!(span=> #core::code::#role<(#ty, #core::__private::names::usize)>);
        }
        quote_spanned!(span=> #core::code::#role #(<#argument>)*)
    }

    fn checked(
        &self,
        purpose: &Purpose<'_>,
        value: &TokenStream,
        values_ty: &TokenStream,
        witness: &TokenStream,
        span: Span,
    ) -> TokenStream {
        let (_, check, argument) = purpose.names();
        let argument = argument.into_iter();
        self.core.check(check, &quote!(#values_ty, #(#argument,)*), witness, value, span)
    }

    /// The values in scope that the code uses. The last one of a list's is the position wanted.
    fn values(&self, purpose: &Purpose<'_>, spelling: &Spelling) -> Values {
        let in_patterns =
            |name| matches!(purpose, Purpose::Subject(patterns) if patterns.iter().any(|it| mentions(it, name)));
        let core = self.core;
        let (name, ty) = (hidden("index"), quote!(#core::__private::names::usize));
        let source = ValueSource::Place(name.to_token_stream());
        let index = InScope { binding: Binding { name, ty: ty.clone().into_iter().collect() }, ty, source };
        let used = self.scope.iter().filter(|it| spelling.mentions(&it.binding.name) || in_patterns(&it.binding.name));
        let (mut bindings, mut arguments, mut types, mut in_impls) =
            (TokenStream::new(), Vec::new(), Vec::new(), Vec::new());
        for InScope { binding, ty, source } in used.chain(matches!(purpose, Purpose::List(_)).then_some(&index)) {
            let mutable = (purpose.writes() && matches!(source, ValueSource::Slot(..))).then(|| quote!(mut));
            let (Binding { name, ty: written }, at) = (binding, Literal::usize_unsuffixed(types.len()));
            // Outer ones come first, so that inner ones shadow them.
            bindings.extend(code!(#[allow(unused_variables)] let #name = &#mutable *__bt_values.#at;));
            arguments.push(match source {
                ValueSource::Place(place) => quote!(&#place),
                ValueSource::Slot(slot, node) => self.value(*slot, *node, &quote!(&#mutable)),
            });
            types.push(quote!(&#mutable #(#written)*));
            in_impls.push(quote!(&'__bt #mutable #ty));
        }
        let count = types.len();
        let [arguments, ty, in_impls] = [arguments, types, in_impls].map(|each| quote!((#(#each,)*)));
        Values { count, bindings, arguments, ty, in_impls }
    }
}

/// The values in scope that some code uses, which it takes as a tuple of references.
struct Values {
    count: usize,
    /// A `let` for each.
    bindings: TokenStream,
    arguments: TokenStream,
    /// The tuple's type as it is written, and within the impls.
    ty: TokenStream,
    in_impls: TokenStream,
}

fn reference(purpose: &Purpose<'_>) -> TokenStream {
    if purpose.writes() { quote!(&mut) } else { quote!(&) }
}

/// The block with braces that count as generated, since the grammar needs them where Rust would warn.
fn with_generated_braces(block: &Group) -> TokenTree {
    let mut braced = Group::new(Delimiter::Brace, block.stream());
    braced.set_span(generated(block.span()));
    braced.into()
}
