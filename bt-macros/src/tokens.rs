//! Reading Rust code as plain tokens, so that a half-typed leaf reaches the editor as it was written.

use proc_macro2::{Delimiter, Group, Ident, Spacing, TokenStream, TokenTree};

pub type Tokens = Vec<TokenTree>;

pub fn is_punct(token: Option<&TokenTree>, wanted: char) -> bool {
    matches!(token, Some(TokenTree::Punct(punct)) if punct.as_char() == wanted)
}

pub fn is_any_punct(token: Option<&TokenTree>, wanted: &str) -> bool {
    matches!(token, Some(TokenTree::Punct(punct)) if wanted.contains(punct.as_char()))
}

pub fn is_word(token: Option<&TokenTree>, wanted: &str) -> bool {
    matches!(token, Some(TokenTree::Ident(ident)) if ident == wanted)
}

pub fn as_group(token: Option<&TokenTree>, delimiter: Delimiter) -> Option<&Group> {
    match token {
        Some(TokenTree::Group(group)) if group.delimiter() == delimiter => Some(group),
        _ => None,
    }
}

/// Whether `tokens` start with the two-character operator `first second`.
pub fn starts_with_pair(tokens: &[TokenTree], first: char, second: char) -> bool {
    matches!(tokens, [TokenTree::Punct(a), TokenTree::Punct(b), ..]
        if a.as_char() == first && a.spacing() == Spacing::Joint && b.as_char() == second)
}

pub fn inside(group: &Group) -> Tokens {
    group.stream().into_iter().collect()
}

pub fn stream(tokens: &[TokenTree]) -> TokenStream {
    tokens.iter().cloned().collect()
}

/// Looks through the invisible group that `macro_rules!` puts around a fragment.
pub fn unwrapped(tokens: &[TokenTree]) -> Tokens {
    match as_group(tokens.first(), Delimiter::None) {
        Some(group) if tokens.len() == 1 => unwrapped(&inside(group)),
        _ => tokens.to_vec(),
    }
}

/// The source text on one line, spaced as it was written.
pub fn text(tokens: &[TokenTree]) -> String {
    // Tokens that have been taken out of their stream no longer know their spacing, but their spans do.
    let mut text = String::new();
    for (at, token) in tokens.iter().enumerate() {
        let touches = |before: &TokenTree| {
            matches!(before, TokenTree::Punct(punct) if punct.spacing() == Spacing::Joint)
                || before.span().end() == token.span().start()
                || is_punct(Some(token), '.')
        };
        if !tokens[..at].last().is_none_or(touches) {
            text.push(' ');
        }
        text += &token.to_string();
    }
    text.lines().map(str::trim).collect::<Vec<_>>().join(" ")
}

/// The length of the `<...>` that `tokens` start with, if it is closed.
pub fn angles_len(tokens: &[TokenTree]) -> Option<usize> {
    let mut depth = 0_usize;
    for at in 0..tokens.len() {
        if is_punct(tokens.get(at), '<') {
            depth += 1;
        } else if is_punct(tokens.get(at), '>') && !(at > 0 && starts_with_pair(&tokens[at - 1..], '-', '>')) {
            depth = depth.checked_sub(1)?;
        }
        if depth == 0 {
            return (at > 0).then_some(at + 1);
        }
    }
    None
}

/// The length of the type that `tokens` start with: up to a `,`, `=`, `;` or `>` that is not its own.
pub fn type_len(tokens: &[TokenTree]) -> usize {
    let mut at = 0;
    while at < tokens.len() && ![',', '=', ';', '>'].iter().any(|&end| is_punct(tokens.get(at), end)) {
        let arrow = starts_with_pair(&tokens[at..], '-', '>');
        at += if arrow { 2 } else { angles_len(&tokens[at..]).unwrap_or(1) };
    }
    at
}

/// The length of the path that `tokens` start with, such as `a::B::<T>::c` or `<T as A>::B`; else 0.
pub fn path_len(tokens: &[TokenTree]) -> usize {
    let mut at = match tokens.first() {
        Some(TokenTree::Ident(_)) => 1,
        _ => angles_len(tokens).filter(|&len| starts_with_pair(&tokens[len..], ':', ':')).unwrap_or(0),
    };
    while starts_with_pair(&tokens[at..], ':', ':') {
        at += 2;
        match tokens.get(at) {
            Some(TokenTree::Ident(_)) => at += 1,
            _ => at += angles_len(&tokens[at..]).unwrap_or(0),
        }
    }
    at
}

/// Whether `tokens` are a path and nothing else, and not a half-typed one.
pub fn is_whole_path(tokens: &[TokenTree]) -> bool {
    !tokens.is_empty() && path_len(tokens) == tokens.len() && !is_punct(tokens.last(), ':')
}

/// Whether `tokens` are a path that ends like a `CONSTANT`.
pub fn is_constant(tokens: &[TokenTree]) -> bool {
    is_whole_path(tokens)
        && matches!(tokens.last(), Some(TokenTree::Ident(last)) if !last.to_string().contains(char::is_lowercase))
}

/// Whether `tokens` are written like a list, and so like no function.
pub fn is_list(tokens: &[TokenTree]) -> bool {
    match unwrapped(tokens).as_slice() {
        code if starts_closure(code) => false,
        [array] if as_group(Some(array), Delimiter::Bracket).is_some() => true,
        [name, bang, _] if is_word(Some(name), "vec") && is_punct(Some(bang), '!') => true,
        code => is_constant(code) || code.windows(2).any(|pair| starts_with_pair(pair, '.', '.')),
    }
}

pub fn is_type(tokens: &[TokenTree]) -> bool {
    syn::parse2::<syn::Type>(stream(tokens)).is_ok()
}

/// The length of the expression or pattern that `tokens` start with: up to a `,` that is not its own.
pub fn code_len(tokens: &[TokenTree]) -> usize {
    code_pieces(tokens).map(<[_]>::len).sum()
}

/// The expressions of a list with commas.
pub fn arguments(mut list: &[TokenTree]) -> impl Iterator<Item = &[TokenTree]> {
    std::iter::from_fn(move || {
        let (argument, rest) = list.split_at(code_len(list));
        list = rest.get(1..).unwrap_or_default();
        (!argument.is_empty()).then_some(argument)
    })
}

/// That code in single tokens, but for paths, types and closure heads, whose `,` and `>` are their own.
pub fn code_pieces(tokens: &[TokenTree]) -> impl Iterator<Item = &[TokenTree]> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let rest = Some(&tokens[at..]).filter(|rest| !rest.is_empty() && !is_punct(rest.first(), ','))?;
        let expects_operand = matches!(tokens[..at].last(), None | Some(TokenTree::Punct(_)));
        let len = if starts_with_pair(rest, '-', '>') {
            2 + cast_len(&rest[2..])
        } else if is_word(rest.first(), "as") {
            1 + cast_len(&rest[1..])
        } else if let Some(head) = (at == 0).then(|| closure_head_len(rest)).flatten() {
            head
        } else if expects_operand || !is_punct(rest.first(), '<') {
            path_len(rest).max(1)
        } else {
            1
        };
        at += len;
        Some(&rest[..len])
    })
}

/// The length of the type that `tokens` start with, where more of an expression may follow.
fn cast_len(tokens: &[TokenTree]) -> usize {
    let is_prefix = |(at, token): &(usize, &TokenTree)| {
        is_any_punct(Some(token), "&*'")
            || is_punct(tokens[..*at].last(), '\'')
            || ["mut", "const", "dyn"].iter().any(|word| is_word(Some(token), word))
    };
    let prefix = tokens.iter().enumerate().take_while(is_prefix).count();
    let name = prefix + path_len(&tokens[prefix..]);
    name + angles_len(&tokens[name..]).unwrap_or(0)
}

pub fn starts_closure(tokens: &[TokenTree]) -> bool {
    closure_head_len(tokens).is_some()
}

/// The length of the `move |parameters|` that `tokens` start with.
fn closure_head_len(tokens: &[TokenTree]) -> Option<usize> {
    let open = usize::from(is_word(tokens.first(), "move"));
    is_punct(tokens.get(open), '|').then_some(())?;
    let parameters = tokens[open + 1..].iter().position(|token| is_punct(Some(token), '|'))?;
    Some(open + parameters + 2)
}

/// A closure, cut into its parts.
#[derive(Clone)]
pub struct Closure {
    /// `move`, if there is one, and the first `|`.
    pub open: Tokens,
    pub parameter: Tokens,
    pub close: TokenTree,
    /// The type after `->`.
    pub output: Option<Tokens>,
    pub body: Tokens,
}

impl Closure {
    pub fn of(tokens: &[TokenTree]) -> Option<Self> {
        let tokens = unwrapped(tokens);
        let (head, rest) = tokens.split_at(closure_head_len(&tokens)?);
        let (open, head) = head.split_at(1 + usize::from(is_word(head.first(), "move")));
        let (close, parameter) = head.split_last()?;
        let (output, body) = match rest {
            [_, _, output @ .., body] if starts_with_pair(rest, '-', '>') => {
                (Some(output.to_vec()), vec![body.clone()])
            }
            _ => (None, rest.to_vec()),
        };
        Some(Self { open: open.to_vec(), parameter: parameter.to_vec(), close: close.clone(), output, body })
    }

    /// What follows the pattern of the first parameter.
    fn after_pattern(&self) -> &[TokenTree] {
        let mut rest = self.parameter.as_slice();
        while !rest.is_empty() && (starts_with_pair(rest, ':', ':') || !is_any_punct(rest.first(), ":,")) {
            rest = &rest[path_len(rest).max(1)..];
        }
        rest
    }

    /// Whether the parameter is one pattern without a type.
    pub fn lacks_type(&self) -> bool {
        !self.parameter.is_empty() && self.after_pattern().is_empty()
    }

    /// The type written for the first parameter.
    pub fn parameter_type(&self) -> Option<&[TokenTree]> {
        let (colon, rest) = self.after_pattern().split_first()?;
        Some(&rest[..type_len(rest)]).filter(|ty| is_punct(Some(colon), ':') && !ty.is_empty())
    }
}

/// Whether `word` stands anywhere in `tokens`.
pub fn has_word(tokens: &[TokenTree], word: &str) -> bool {
    tokens.iter().any(|token| match token {
        TokenTree::Group(group) => has_word(&inside(group), word),
        _ => is_word(Some(token), word),
    })
}

/// Whether `tokens` may use the variable `name`, also from within a format string.
pub fn mentions(tokens: &[TokenTree], name: &Ident) -> bool {
    mentions_in(tokens, Delimiter::None, name)
}

fn mentions_in(tokens: &[TokenTree], delimiter: Delimiter, name: &Ident) -> bool {
    tokens.iter().enumerate().any(|(at, token)| match token {
        TokenTree::Ident(ident) if ident == name => {
            let is_field = follows_dot(tokens, at) || delimiter == Delimiter::Brace && is_field_name(tokens, at);
            let is_segment = starts_with_pair(&tokens[at + 1..], ':', ':')
                || at >= 2 && starts_with_pair(&tokens[at - 2..], ':', ':');
            !is_field && !is_segment
        }
        TokenTree::Group(group) => mentions_in(&inside(group), group.delimiter(), name),
        TokenTree::Literal(literal) => {
            let (text, name) = (literal.to_string(), name.to_string());
            [format!("{{{name}}}"), format!("{{{name}:"), format!("{name}$")].iter().any(|it| text.contains(it))
        }
        _ => false,
    })
}

/// Whether the token at `at` is the `name` of `{ name: value }`.
fn is_field_name(fields: &[TokenTree], at: usize) -> bool {
    is_punct(fields.get(at + 1), ':') && (at == 0 || is_punct(fields.get(at - 1), ','))
}

/// Whether the token at `at` is a field or a method: after one dot, but not after a range's two.
pub fn follows_dot(tokens: &[TokenTree], at: usize) -> bool {
    let before = |distance| at.checked_sub(distance).and_then(|at| tokens.get(at));
    is_punct(before(1), '.') && !is_punct(before(2), '.')
}
