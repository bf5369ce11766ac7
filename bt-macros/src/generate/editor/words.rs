//! Each keyword of a tree as an import of its node, and each piece of code as a statement.

use proc_macro2::{Ident, TokenStream, TokenTree};

use crate::generate::{Core, code};
use crate::kinds::{Argument, Kind, place_of_part};
use crate::parse::{Arg, Binding, Word, literal};
use crate::tokens::{code_len, inside, is_punct, mentions, starts_closure, stream};
use crate::validate::unguarded;

pub struct Words<'a> {
    pub core: Core<'a>,
    /// A value of the type `Context<C>`.
    pub witness: TokenStream,
    pub keywords: &'a mut TokenStream,
}

impl Words<'_> {
    /// The statements for the `args` of a node of the kind `owner`.
    pub fn all(&mut self, owner: Option<Kind>, args: &[Arg]) -> TokenStream {
        let is_parameter = |argument: &&Argument| matches!(argument, Argument::Parameter(_));
        self.after(owner.map_or(0, |kind| kind.arguments().iter().filter(is_parameter).count()), owner, args)
    }

    /// The same, where the first `parameters` that are no labels are values, however they look.
    fn after(&mut self, parameters: usize, owner: Option<Kind>, args: &[Arg]) -> TokenStream {
        let (mut statements, mut declared, mut subject) = (TokenStream::new(), None, code!(loop {}));
        for (at, arg) in args.iter().filter(|arg| arg.label().is_none()).enumerate() {
            statements.extend(match arg {
                Arg::Binding(binding) => {
                    declared = Some(binding);
                    continue;
                }
                Arg::Word(word) if word.name == "forever" => self.link(&word.name, owner),
                Arg::Word(word) if at < parameters && arg.is_value() => self.code(false, &[word.name.clone().into()]),
                Arg::Word(word @ Word { code: Some(code), .. }) if word.name == "on" => {
                    let (core, function) = (self.core, self.function(false, &inside(code)));
                    subject = code!(subject);
                    let link = self.link(&word.name, owner);
                    code!(#link let subject = #function(#core::check::any());)
                }
                Arg::Word(word) if word.name == "case" => self.case(word, owner, &subject),
                Arg::Word(word) => self.word(word, owner),
                Arg::Setting(name, value) if name == "from" => {
                    [self.link(name, owner), self.link(&Ident::new("from", value.span()), owner)].into_iter().collect()
                }
                Arg::Setting(name, value) => {
                    [self.link(name, owner), self.after(1, owner, std::slice::from_ref(value))].into_iter().collect()
                }
                Arg::Block(block) if starts_closure(&inside(block)) => self.code(false, &inside(block)),
                Arg::Block(block) => self.code(false, &[block.clone().into()]),
                Arg::Path(code) | Arg::Raw(code) | Arg::Loose(code) => self.code(false, code),
                Arg::Literal { .. } | Arg::Invalid(_) => continue,
            });
            // The source of a value cannot use that value.
            statements.extend(
                declared.take().map(|binding| declaration(self.core, binding, is_written(&binding.name, args))),
            );
        }
        code!({ #statements })
    }

    fn word(&mut self, Word { name, args, code, .. }: &Word, owner: Option<Kind>) -> TokenStream {
        let is_part = place_of_part(&name.to_string()).is_some();
        let kind = if is_part { owner } else { Kind::guess(&name.to_string()) };
        let link = if is_part { self.link(name, owner) } else { self.import(name) };
        let code = code.iter().map(|code| self.leaf(writes(name, owner), kind, &inside(code))).collect::<TokenStream>();
        let args = args.iter().map(|args| if is_part { self.after(1, None, args) } else { self.all(kind, args) });
        code!(#link #code #(#args)*)
    }

    fn import(&mut self, keyword: &Ident) -> TokenStream {
        let core = self.core;
        self.keywords.extend(code!(use #core::__private::keywords::#keyword as _;));
        code!()
    }

    /// Leads from a word that is only a `part` of a node to that node.
    fn link(&mut self, part: &Ident, node: Option<Kind>) -> TokenStream {
        node.map(|kind| self.import(&Ident::new(kind.keyword(), part.span()))).unwrap_or_default()
    }

    /// What stands in the parentheses of a word.
    fn leaf(&mut self, writes: bool, kind: Option<Kind>, tokens: &[TokenTree]) -> TokenStream {
        let has_label = literal(tokens).is_some_and(|(it, _)| it.label().is_some()) && is_punct(tokens.get(1), ',');
        let tokens = &tokens[if has_label { 2 } else { 0 }..];
        let (code, rest) = tokens.split_at(code_len(tokens));
        let code = match &code[code.iter().take_while(|token| is_punct(Some(token), '!')).count()..] {
            [TokenTree::Ident(word), TokenTree::Group(inner)] if word == "future" => {
                self.import(word);
                self.code(true, &inside(inner))
            }
            code => self.code(writes, code),
        };
        let [_, TokenTree::Ident(word), TokenTree::Group(results), ..] = rest else { return code };
        let (link, results) = (self.link(word, kind), inside(results));
        let values = results.split(|token| is_punct(Some(token), ',')).filter_map(<[_]>::first);
        code!(#link #code #(_ = &#values;)*)
    }

    fn case(&mut self, Word { name, args, .. }: &Word, owner: Option<Kind>, subject: &TokenStream) -> TokenStream {
        let (link, args) = (self.link(name, owner), args.as_deref().unwrap_or_default());
        let Some(at) = args.iter().position(|arg| matches!(arg, Arg::Raw(_))) else { return self.all(None, args) };
        let (Arg::Raw(pattern), children) =
            (&args[at], args[at + 1..].iter().filter(|arg| matches!(arg, Arg::Word(_))))
        else {
            unreachable!()
        };
        let (bare, children) = (unguarded(pattern), self.all(None, &Vec::from_iter(children.cloned())));
        // The guard sees the names as a `match` binds them, and the child by reference.
        let guarded = (bare.len() < pattern.len()).then(|| code!(match { #subject } { #(#pattern)* => {} _ => {} }));
        code!(#link match &#subject { #(#bare)* => { #children } _ => {} } #guarded)
    }

    /// `code`, which learns its parameter's type if it is a closure.
    fn function(&self, writes: bool, code: &[TokenTree]) -> TokenStream {
        let (core, witness, method) = (self.core, &self.witness, if writes { code!(writing) } else { code!(reading) });
        code!(#core::check::Context::#method(#witness, #(#code)*))
    }

    fn code(&self, writes: bool, code: &[TokenTree]) -> TokenStream {
        let code = if starts_closure(code) { self.function(writes, code) } else { stream(code) };
        code!(_ = &(#code);)
    }
}

/// Whether the code of the word `name` gets the context and the branch values by `&mut`.
fn writes(name: &Ident, owner: Option<Kind>) -> bool {
    name == "act" || name == "future" || name == "from" && owner != Some(Kind::ForEach)
}

/// Whether code in `args` that may change the value `name` has that word.
fn is_written(name: &Ident, args: &[Arg]) -> bool {
    args.iter().any(|arg| {
        let Arg::Word(word) = arg else { return false };
        word.code.iter().any(|code| writes(&word.name, None) && mentions(&inside(code), name))
            || word.args.iter().any(|args| is_written(name, args))
    })
}

/// One variable for all the uses of a value, so that they are renamed together.
pub fn declaration(core: Core<'_>, Binding { name, ty }: &Binding, is_written: bool) -> TokenStream {
    let mutable = is_written.then(|| code!(mut));
    code!(let #name: &#mutable #(#ty)* = #core::check::any();)
}
