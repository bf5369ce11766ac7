//! Whether a piece of the user's code uses a variable from outside it.

use proc_macro2::{Ident, TokenTree};
use quote::{ToTokens, quote};
use syn::parse::{ParseStream, Parser};
use syn::visit::{self, Visit};
use syn::{Expr, Token};

use crate::tokens::{Tokens, mentions, stream};

/// Whether the expression uses the variable `name`, and not only one of its own of that name.
///
/// Half-typed code, and a macro that takes something other than expressions, count as using what they mention.
pub fn uses(expression: &[TokenTree], name: &Ident) -> bool {
    mentions(expression, name) && search(expression, name).is_none_or(|search| search.is_used)
}

/// The first place where the expression assigns to `*name`.
pub fn assigned(expression: &[TokenTree], name: &Ident) -> Option<Ident> {
    mentions(expression, name).then(|| search(expression, name)?.assigned)?
}

fn search<'a>(expression: &[TokenTree], name: &'a Ident) -> Option<Search<'a>> {
    let mut search = Search { name, is_shadowed: false, is_in_macro: false, is_used: false, assigned: None };
    search.visit_expr(&syn::parse2(stream(expression)).ok()?);
    Some(search)
}

struct Search<'a> {
    name: &'a Ident,
    is_shadowed: bool,
    is_in_macro: bool,
    is_used: bool,
    assigned: Option<Ident>,
}

impl Search<'_> {
    fn assign(&mut self, place: &Expr) {
        if let Expr::Unary(syn::ExprUnary { op: syn::UnOp::Deref(_), expr, .. }) = place
            && let Expr::Path(path) = &**expr
            && path.path.is_ident(self.name)
            && !self.is_shadowed
        {
            self.assigned = self.assigned.take().or_else(|| path.path.get_ident().cloned());
        }
    }

    /// What is bound in `search` ends with it.
    fn scoped(&mut self, search: impl FnOnce(&mut Self)) {
        let was_shadowed = self.is_shadowed;
        search(self);
        self.is_shadowed = was_shadowed;
    }
}

impl Visit<'_> for Search<'_> {
    fn visit_expr_path(&mut self, path: &syn::ExprPath) {
        self.is_used |= !self.is_shadowed && path.path.is_ident(self.name);
    }

    fn visit_expr_assign(&mut self, assignment: &syn::ExprAssign) {
        self.assign(&assignment.left);
        visit::visit_expr_assign(self, assignment);
    }

    fn visit_expr_binary(&mut self, operation: &syn::ExprBinary) {
        let operator = operation.op.to_token_stream().to_string();
        if operator.ends_with('=') && !["==", "!=", "<=", ">="].contains(&operator.as_str()) {
            self.assign(&operation.left);
        }
        visit::visit_expr_binary(self, operation);
    }

    fn visit_lit_str(&mut self, format: &syn::LitStr) {
        self.is_used |= !self.is_shadowed && self.is_in_macro && mentions(&[format.token().into()], self.name);
    }

    fn visit_pat_ident(&mut self, pattern: &syn::PatIdent) {
        self.is_shadowed |= pattern.ident == *self.name;
        visit::visit_pat_ident(self, pattern);
    }

    fn visit_expr_closure(&mut self, closure: &syn::ExprClosure) {
        self.scoped(|search| visit::visit_expr_closure(search, closure));
    }

    fn visit_block(&mut self, block: &syn::Block) {
        self.scoped(|search| visit::visit_block(search, block));
    }

    fn visit_arm(&mut self, arm: &syn::Arm) {
        self.scoped(|search| visit::visit_arm(search, arm));
    }

    fn visit_expr_while(&mut self, repetition: &syn::ExprWhile) {
        self.scoped(|search| visit::visit_expr_while(search, repetition));
    }

    fn visit_expr_if(&mut self, choice: &syn::ExprIf) {
        self.scoped(|search| {
            search.visit_expr(&choice.cond);
            search.visit_block(&choice.then_branch);
        });
        choice.else_branch.iter().for_each(|(_, otherwise)| self.visit_expr(otherwise));
    }

    fn visit_expr_for_loop(&mut self, repetition: &syn::ExprForLoop) {
        self.visit_expr(&repetition.expr);
        self.scoped(|search| {
            search.visit_pat(&repetition.pat);
            search.visit_block(&repetition.body);
        });
    }

    fn visit_expr_let(&mut self, binding: &syn::ExprLet) {
        self.visit_expr(&binding.expr);
        self.visit_pat(&binding.pat);
    }

    fn visit_local(&mut self, binding: &syn::Local) {
        binding.init.iter().for_each(|value| self.visit_local_init(value));
        self.visit_pat(&binding.pat);
    }

    fn visit_item(&mut self, _: &syn::Item) {}

    fn visit_macro(&mut self, call: &syn::Macro) {
        let arguments = &call.tokens;
        let as_match = |input: ParseStream<'_>| {
            let (subject, _, pattern): (Expr, Token![,], proc_macro2::TokenStream) =
                (input.parse()?, input.parse()?, input.parse()?);
            syn::parse2(quote!(match #subject { #pattern => () }))
        };
        let parsed: syn::Result<Expr> = if call.path.is_ident("matches") {
            as_match.parse2(arguments.clone())
        } else {
            syn::parse2(quote!([#arguments]))
        };
        let Ok(expression) = parsed else {
            return self.is_used |= !self.is_shadowed && mentions(&Tokens::from_iter(arguments.clone()), self.name);
        };
        let was_in_macro = std::mem::replace(&mut self.is_in_macro, true);
        self.visit_expr(&expression);
        self.is_in_macro = was_in_macro;
    }
}

/// Whether the expression calls something, so that it may give another value each time.
pub fn has_calls(expression: &[TokenTree]) -> bool {
    struct Calls(bool);

    impl Visit<'_> for Calls {
        fn visit_expr(&mut self, expression: &Expr) {
            let is_duration = |function: &Expr| matches!(function, Expr::Path(path) if path.path.segments.iter().any(|it| it.ident == "Duration"));
            match expression {
                Expr::Const(_) => {}
                Expr::Call(call) if is_duration(&call.func) => visit::visit_expr(self, expression),
                Expr::Call(_) | Expr::MethodCall(_) | Expr::Macro(_) => self.0 = true,
                _ => visit::visit_expr(self, expression),
            }
        }
    }

    let mut calls = Calls(false);
    syn::parse2(stream(expression)).iter().for_each(|expression| calls.visit_expr(expression));
    calls.0
}
