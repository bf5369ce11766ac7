//! A word and its brackets: `name<arguments>` or `name(code)`.

use proc_macro2::{Delimiter, Group, Ident, TokenTree};

use super::arg::literal;
use super::cursor::{Cursor, starts_node};
use super::tree::Parser;
use super::{Arg, Word};
use crate::kinds::{Brackets, Kind, brackets, usage};
use crate::tokens::{is_punct, starts_with_pair, stream, text};

impl Parser<'_> {
    /// Parses the word `name`, which stands for the first token of `rest`.
    pub fn word(&mut self, name: &Ident, rest: &mut Cursor<'_>) -> Arg {
        rest.take(1);
        let mut word = Word { name: name.clone(), args: None, code: None, broken: false };
        let is_followed = matches!(rest.first(), Some(TokenTree::Ident(_) | TokenTree::Literal(_)));
        match brackets(&name.to_string()) {
            Some(Brackets::Round) if is_followed || rest.is_at("<") && !starts_with_label(&rest[1..]) => {
                word.code = Some(self.code_without_parentheses(name, rest));
            }
            Some(Brackets::Angle) if is_followed => word.args = Some(self.angled(rest, Some(name))),
            _ => {}
        }
        if let Some(group) = rest.group().filter(|_| word.code.is_none()) {
            self.group(&mut word, group);
        }
        if word.code.is_none() && rest.is_at("<") {
            word.args.get_or_insert_default().extend(self.angled(rest, Some(name)));
            // As in `act<"label">(f)`, or by mistake in `repeat<3>(child)`.
            if let Some(group) = rest.group() {
                self.group(&mut word, group);
            }
        }
        Arg::Word(word)
    }

    fn group(&mut self, word: &mut Word, group: &Group) {
        let name = word.name.to_string();
        let wanted = brackets(&name);
        let problem = match wanted {
            Some(Brackets::Round) if group.delimiter() != Delimiter::Parenthesis => Some("takes parentheses"),
            Some(Brackets::Angle) => Some("takes angle brackets"),
            Some(Brackets::None) => Some("takes nothing"),
            _ => None,
        };
        if let Some(problem) = problem {
            self.errors.on(group, format!("`{name}` {problem}; write `{}`", usage(&name)));
            word.broken = true;
        }
        if wanted.or_else(|| brackets(Kind::guess(&name)?.keyword())) == Some(Brackets::Angle) {
            let args = self.grouped(group, &word.name);
            word.args.get_or_insert_default().extend(args);
        } else {
            word.code = Some(group.clone());
        }
    }

    /// Reports `act<f>` or `act f`, and gives the `(f)`.
    fn code_without_parentheses(&mut self, name: &Ident, rest: &mut Cursor<'_>) -> Group {
        let is_angled = rest.eat('<');
        let code = rest.code();
        if is_angled {
            rest.eat('>');
        }
        let example =
            if code.is_empty() { usage(&name.to_string()).to_owned() } else { format!("{name}({})", text(code)) };
        self.errors.on(name, format!("`{name}` takes parentheses; write `{example}`"));
        let code = if code.is_empty() { &self.errors.poison() } else { code };
        Group::new(Delimiter::Parenthesis, stream(code))
    }

    /// Reports a `pattern => child` in a `switch`, and gives the `case` that it stands for.
    pub fn match_arm(&mut self, owner: &Ident, rest: &mut Cursor<'_>) -> Option<Arg> {
        (owner == "switch" && !starts_node(rest)).then_some(())?;
        let mut ahead = *rest;
        let pattern = ahead.code();
        starts_with_pair(&ahead, '=', '>').then_some(())?;
        let arrow = ahead.take(2);
        *rest = ahead;
        self.errors.on(stream(arrow), format!("an arm is written `case<{}, child>`", text(pattern)));
        let child = (!rest.is_at_end_of_arg()).then(|| self.value(rest));
        let args = [Arg::Raw(pattern.to_vec())].into_iter().chain(child).collect();
        Some(Arg::Word(Word { name: Ident::new("case", arrow[0].span()), args: Some(args), code: None, broken: true }))
    }

    /// The label and the code or pattern that open a `score` or a `case`. Other owners have no such head.
    pub fn arm_head(&mut self, owner: &Ident, rest: &mut Cursor<'_>) -> Vec<Arg> {
        let mut head = Vec::new();
        if owner != "score" && owner != "case" {
            return head;
        }
        // A string may also be the pattern, which the child follows.
        if starts_with_label(rest) && is_punct(rest.get(1), ',') && has_head(Cursor(&rest[2..])) {
            head.extend(literal(rest.take(2)).map(|(label, _)| label));
        }
        if !starts_node(rest) || has_head(*rest) {
            head.extend(Some(rest.code()).filter(|code| !code.is_empty()).map(|code| Arg::Raw(code.to_vec())));
            if starts_with_pair(rest, '=', '>') {
                self.errors.on(stream(rest.take(2)), format!("write `,` here, as in `{}`", usage(&owner.to_string())));
            } else if !rest.eat(',') && !rest.is_at_end_of_list() {
                self.errors.on(&rest[0], "missing `,` before this");
            }
        }
        head
    }
}

fn starts_with_label(tokens: &[TokenTree]) -> bool {
    literal(tokens).is_some_and(|(literal, _)| literal.label().is_some())
}

/// Whether `rest` starts with code that a child follows, rather than with the child.
fn has_head(mut rest: Cursor<'_>) -> bool {
    let has_angles = is_punct(rest.get(1), '<') && matches!(rest.first(), Some(TokenTree::Ident(_)));
    !has_angles && !rest.code().is_empty() && rest.eat(',') && !rest.is_at_end_of_list()
}
