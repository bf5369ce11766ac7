//! The Rust code in the parentheses of a leaf, or of an `on`, `from` or `rule`.

use proc_macro2::{Group, Ident, Span, TokenTree};
use quote::quote_spanned;

use super::args::Args;
use super::{Checker, Code, Node, type_name};
use crate::kinds::Kind;
use crate::parse::{self, Arg, Binding, Word};
use crate::scope::assigned;
use crate::tokens::{
    Closure, Tokens, code_len, follows_dot, inside, is_any_punct, is_list, is_punct, is_whole_path, is_word, path_len,
    starts_closure, starts_with_pair, stream, text, unwrapped,
};

impl Checker<'_> {
    pub fn leaf(&mut self, mut node: Node, group: Option<Group>, mut args: Args) -> Node {
        let Some(group) = group.filter(|_| args.rest.is_empty()) else {
            let problem = if args.rest.is_empty() { "needs its code" } else { "takes its code in parentheses" };
            args.report(node.span, problem, self.errors);
            return Node::stand_in(node.span, Vec::new());
        };
        let mut tokens = inside(&group);
        if let Some(label) = parse::literal(&tokens).and_then(|(literal, _)| literal.label())
            && is_punct(tokens.get(1), ',')
        {
            node.label = label;
            tokens.drain(..2);
        }
        if args.is_misspelled() {
            let code = self.silenced(Code::function(tokens));
            return Node { kind: Kind::Act, code: Some(code), stand_in: true, ..node };
        }
        if node.kind == Kind::Subtree
            && (self.is_named || self.value_in(&tokens).is_some())
            && let Some(inner) = inline_tree(&tokens)
        {
            // An inline tree's type has no name, and it could not keep a branch value. Its nodes can stand in its place.
            let (_, syntax) = parse::inline(&inside(&inner), inner.span(), self.depth, self.errors);
            return self.root(syntax);
        }
        let errors_before = self.errors.count();
        node.code = Some(self.code(node.kind.keyword(), &tokens, group.span()));
        Node { stand_in: self.errors.count() > errors_before, ..node }
    }

    /// The code of the `part(...)` that comes next.
    pub fn part(&mut self, part: &'static str, args: &mut Args) -> Code {
        // Code under another word is meant for this place, if a child is left without it.
        let is_spare = args.rest.len() > 1;
        let has_code = |arg: &Arg| matches!(arg, Arg::Word(word) if word.code.is_some());
        match args.take_if(|arg| arg.is_called(part) || arg.is_value() || is_spare && has_code(arg)) {
            Some(Arg::Word(Word { name, code: Some(group), .. })) if name == part => {
                self.code(part, &inside(&group), group.span())
            }
            other => {
                let span = other.map_or(args.name.span(), |arg| arg.span());
                args.report(span, &format!("needs `{part}(...)`"), self.errors);
                self.poisoned()
            }
        }
    }

    /// The code in the parentheses of `owner`, which are at `span`.
    fn code(&mut self, owner: &str, all: &[TokenTree], span: Span) -> Code {
        let is_value = matches!(owner, "task" | "try_task" | "tree" | "rule");
        let (tokens, mut after) = all.split_at(code_len(all));
        let mut results = Vec::new();
        if let [_, word, TokenTree::Group(list), rest @ ..] = after
            && is_word(Some(word), "out")
            && is_value
            && owner != "rule"
        {
            (results, after) = (self.results(list), rest);
        }
        let mut tokens = unwrapped(tokens);
        let mut bangs = Tokens::new();
        while is_punct(tokens.first(), '!') {
            bangs.push(tokens.remove(0));
            tokens = unwrapped(&tokens);
        }
        let after_path = &tokens[path_len(&tokens)..];
        let (culprit, problem) = if let [_, second, ..] = after {
            let advice = match parse::literal(&after[1..]).and_then(|(literal, _)| literal.label()) {
                Some(_) => "a label comes first",
                None if owner == "rule" => "build the value in one expression",
                None if is_value => "build the value in one expression, and take results with `out(...)`",
                None => "use a closure to pass more",
            };
            (vec![second.clone()], format!("`{owner}` takes one argument; {advice}"))
        } else if tokens.is_empty() {
            let noun = if is_value { "a value" } else { "a function" };
            self.errors.at(span, format!("`{owner}` needs {noun} in its parentheses"));
            return self.poisoned();
        } else if !bangs.is_empty() && owner != "cond" {
            (bangs, "only `cond` takes `!`; to swap success and failure write `invert<...>`".to_owned())
        } else if !starts_closure(&tokens) && ['&', '|'].iter().any(|&both| starts_with_pair(after_path, both, both)) {
            let problem =
                "functions do not combine; put them in a `sequence<...>` or a `selector<...>`, or write a closure";
            self.errors.on(stream(&after_path[..2]), problem);
            return self.poisoned();
        } else if let Some(dot) = dangling_dot(&tokens).filter(|_| syn::parse2::<syn::Expr>(stream(&tokens)).is_err()) {
            self.errors.on(dot, "expected a field or a method after this `.`");
            return self.poisoned();
        } else if owner == "cond" && is_comparison(&tokens) {
            self.errors.on(stream(&tokens), format!("`cond` takes a function; write `cond(|ctx| {})`", text(all)));
            return self.poisoned();
        } else if is_value {
            let on_entry =
                owner != "rule" && (self.value_in(&tokens).is_some() || starts_closure(&tokens) || !results.is_empty());
            return Code { on_entry, results, ..self.stored_value(owner, tokens) };
        } else if let Some(name) =
            self.parameters.iter().map(|it| &it.binding.name).find_map(|name| self.assignment(&tokens, name))
        {
            (vec![name.clone().into()], format!("to change the parameter `{name}`, declare it as `mut {name}`"))
        } else if owner == "future" {
            return self.future(tokens);
        } else {
            let is_parameter = matches!(tokens.as_slice(), [TokenTree::Ident(name)] if self.parameters.iter().any(|it| it.binding.name == *name));
            let is_fixed = (is_parameter || is_list(&tokens)) && self.value_in(&tokens).is_none();
            return Code { negated: bangs.len() % 2 == 1, is_fixed, ..Code::function(tokens) };
        };
        self.errors.on(stream(&culprit), problem);
        self.silenced(Code::function(tokens))
    }

    /// The entries of an `out(name = field, ...)`.
    fn results(&mut self, list: &Group) -> Vec<(Ident, TokenTree)> {
        let entries = inside(list);
        let result = |entry: &[TokenTree]| {
            let (name, field) = match entry {
                [field @ TokenTree::Ident(name)] => (name, field),
                [TokenTree::Ident(name), equals, field @ (TokenTree::Ident(_) | TokenTree::Literal(_))]
                    if is_punct(Some(equals), '=') =>
                {
                    (name, field)
                }
                _ => {
                    self.errors
                        .on(stream(entry), "a result is written `value = field`, or `name` where both have that name");
                    return None;
                }
            };
            if self.in_scope.iter().rfind(|(other, _)| other == name).is_some_and(|(_, is_mutable)| *is_mutable) {
                return Some((name.clone(), field.clone()));
            }
            let advice = format!(
                "put this node in a `with<{name}: Type, from(...), ...>`, or declare a parameter `mut {name}: Type`"
            );
            self.errors.on(name, format!("there is no `{name}` here that can take a result; {advice}"));
            None
        };
        entries.split(|token| is_punct(Some(token), ',')).filter(|entry| !entry.is_empty()).filter_map(result).collect()
    }

    /// Where `tokens` have `*parameter = ..`, if that is one that cannot change.
    fn assignment(&self, tokens: &[TokenTree], parameter: &Ident) -> Option<Ident> {
        assigned(tokens, parameter).filter(|_| self.in_scope.iter().all(|(name, _)| name != parameter))
    }

    fn future(&self, tokens: Tokens) -> Code {
        let ty = Closure::of(&tokens).and_then(|closure| closure.output).filter(|_| self.is_named);
        Code { ty, is_future: true, ..Code::function(tokens) }
    }

    /// The `code` in the `on`, `from` or `rule` of `node`, as that node takes it.
    pub fn source(&mut self, node: &Node, code: Code) -> Code {
        let Some(Binding { ty, .. }) = &node.binding else { return code };
        if let [word, TokenTree::Group(inner)] = code.tokens.as_slice()
            && is_word(Some(word), "future")
        {
            if node.kind == Kind::With {
                return self.code("future", &inside(inner), inner.span());
            }
            self.errors.on(word, "only `with` can wait for a future; put one around this node, and use its value");
            return self.poisoned();
        }
        // Either could also be the `None` of a `from` that has nothing to give.
        let is_option = ty.iter().take_while(|token| !is_punct(Some(token), '<')).any(|it| is_word(Some(it), "Option"));
        let is_initial = |body: String| body == "Default::default()" || body == "None" && is_option;
        match Closure::of(&code.tokens)
            .filter(|it| node.kind == Kind::With && is_initial(text(&it.body).replace(' ', "")))
        {
            Some(Closure { open, parameter, close, body, .. }) => {
                let typed =
                    quote_spanned!(Span::mixed_site()=> #(#open)* #(#parameter)* #close -> #(#ty)* { #(#body)* });
                Code::function(typed.into_iter().collect())
            }
            None => code,
        }
    }

    /// A task, subtree or composite, which lives in the tree.
    fn stored_value(&mut self, owner: &str, tokens: Tokens) -> Code {
        if let Some(name) = self.value_in(&tokens).filter(|_| owner == "rule") {
            let problem = format!(
                "a rule is built once, with the tree, so it cannot use `{name}`, which changes as the tree runs; \
                 have the rule read the context"
            );
            self.errors.on(stream(&tokens), problem);
            return self.poisoned();
        }
        if owner == "tree"
            && is_whole_path(&tokens)
            && type_name::of(&tokens).is_some_and(|ty| ty.len() == tokens.len())
        {
            let name = text(&tokens);
            let problem =
                format!("`{name}` is a type; for a named tree write `tree({name}::new())`, and for a task `task(...)`");
            self.errors.on(stream(&tokens), problem);
            return self.silenced(Code::function(tokens));
        }
        if !self.is_named {
            return Code::function(tokens);
        }
        let problem = match self.type_of(&tokens) {
            Some(ty) => return Code { ty: Some(ty), ..Code::function(tokens) },
            None if starts_closure(&tokens) => {
                format!(
                    "a named tree needs the type of this {}; write `|ctx| -> Type {{ ... }}`",
                    if owner == "tree" { "subtree" } else { "task" }
                )
            }
            None => format!("a named tree needs the type of this value; write `{owner}({} as Type)`", text(&tokens)),
        };
        self.errors.on(stream(&tokens), problem);
        self.silenced(Code::function(tokens))
    }

    /// Stands for code that is missing.
    fn poisoned(&self) -> Code {
        Code { ty: self.is_named.then(|| self.errors.poisoned_type()), ..Code::function(self.errors.poison()) }
    }

    /// `code` after an error: its names still count as used, but nothing is asked of its type.
    pub fn silenced(&self, code: Code) -> Code {
        let poisoned = self.poisoned();
        let (code, poison) = (&code.tokens, &poisoned.tokens);
        let block = quote_spanned!(Span::mixed_site()=> { let error = #(#poison)*; let _ = (#(#code)*); error });
        Code { tokens: block.into_iter().collect(), ..poisoned }
    }
}

/// A `.` that nothing follows. The compiler would report it, and then go on as if it were not there.
fn dangling_dot(tokens: &[TokenTree]) -> Option<TokenTree> {
    tokens.iter().enumerate().find_map(|(at, token)| match token {
        TokenTree::Group(group) => dangling_dot(&inside(group)),
        _ => (follows_dot(tokens, at + 1) && tokens.get(at + 1).is_none_or(|next| is_any_punct(Some(next), ",;")))
            .then(|| token.clone()),
    })
}

fn is_comparison(tokens: &[TokenTree]) -> bool {
    use syn::BinOp::{And, Eq, Ge, Gt, Le, Lt, Ne, Or};
    !starts_closure(tokens)
        && tokens.len() > 2
        && matches!(
            syn::parse2(stream(tokens)),
            Ok(syn::ExprBinary { op: Eq(_) | Ne(_) | Lt(_) | Le(_) | Gt(_) | Ge(_) | And(_) | Or(_), .. })
        )
}

/// The brackets of the `bt!(...)` that `tokens` are.
fn inline_tree(tokens: &[TokenTree]) -> Option<Group> {
    match unwrapped(&tokens[..code_len(tokens)]).as_slice() {
        [.., name, bang, TokenTree::Group(inner)] if is_word(Some(name), "bt") && is_punct(Some(bang), '!') => {
            Some(inner.clone())
        }
        _ => None,
    }
}
