"""The grammar of formulas and sums. Each rule is a method below, and what they don't define is refused.

    formula    = items | typed
    items      = choice {"," choice}
    choice     = either ["if" either "else" choice]
    either     = both {"or" both}
    both       = denial {"and" denial}
    denial     = "not" denial | comparison
    comparison = range {("=" | "≠" | "<" | ">" | "≤" | "≥" | "in" | "not in") range}
    range      = "±" sum | sum [(".." | "±") sum]
    sum        = product {("+" | "-") product}
    product    = signed {("*" | "x" | "/" | "//" | "%") signed | ("÷" | ":") fraction | bracket or root}
    fraction   = signed {"/" signed}                  with no space at the slash, as in 1/2 ÷ 1/4
    signed     = ("+" | "-") signed | power
    power      = postfix ["^" signed]
    postfix    = atom {raised digits | "%" | "!" | "[" index "]"}
    atom       = literal | text | name | name "(" inside ")" | "(" inside ")" | "[" inside "]"
               | "|" sum "|" | "√" atom
    inside     = [items] | choice "for" names "in" either {"if" either} {"for" …}

`literal` is in numerals.py, and `typed` in typed.py. Keywords are those of every language.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import NamedTuple

from . import tree
from .numerals import Doubt, GrammarError, Numerals, doubt
from .tokens import Mode, Token
from .tree import Node
from .typed import TypedNumber

DEEPEST = 30  # brackets within brackets, or signs upon signs
_OPERAND = ("numeral", "fraction", "word", "(", "√")


class Formula(NamedTuple):
    node: Node
    tokens: tuple[Token, ...]
    doubts: tuple[Doubt, ...] = ()


@lru_cache(8192)
def parse(text: str, mode: Mode = "formula") -> Formula:
    parser = _Parser(text, mode)
    try:
        node = parser.items()
        parser.expect("end")
    except GrammarError as error:
        if mode != "formula":
            raise
        try:
            typed = TypedNumber(text).reading()
        except GrammarError:
            raise error from None
        return Formula(tree.Literal(typed.value), tuple(parser.tokens), _of_slash(text))
    return Formula(node, tuple(parser.tokens), tuple(parser.doubts))


def _of_slash(text: str) -> tuple[Doubt, ...]:
    """A slash is as doubtful in "منفی ۲/۵" as in a formula."""
    found = re.search(r"\d+/\d+", text)
    return parse(found[0]).doubts if found and "%" not in text and "٪" not in text else ()


class _Parser(Numerals):
    _depth = 0
    _in_index = False  # where a colon makes a slice

    @contextmanager
    def _deeper(self, *, in_index: bool | None = None) -> Iterator[None]:
        if self._depth >= DEEPEST:
            raise GrammarError
        was = self._in_index
        self._depth, self._in_index = self._depth + 1, was if in_index is None else in_index
        yield
        self._depth, self._in_index = self._depth - 1, was

    def items(self, first: Node | None = None) -> Node:
        items = [first or self.choice()]
        if self.sign() != ",":
            return items[0]
        while self.take(",") and self.sign() not in (")", "]", "end"):
            before, after = self.peek(-2), self.peek()
            if before.kind == "numeral" and not after.spaced and re.match("0[0-9]", after.text):
                self.doubts.append(doubt("grammar.comma", given=f"{before.text},{after.text}"))
            items.append(self.choice())
        return tree.Items(tuple(items))

    def choice(self) -> Node:
        then = self._either()
        if not self.take("if"):
            return then
        condition = self._either()
        self.expect("else")
        with self._deeper():
            return tree.Conditional(then, condition, self.choice())

    def _either(self) -> Node:
        return self._logic("or", lambda: self._logic("and", self._denial))

    def _logic(self, word: str, operand: Callable[[], Node]) -> Node:
        operands = [operand()]
        while self.take(word):
            operands.append(operand())
        return tree.Logic(word, tuple(operands)) if operands[1:] else operands[0]

    def _denial(self) -> Node:
        if not self.take("not"):
            return self._comparison()
        with self._deeper():
            return tree.Unary("not", self._denial())

    def _comparison(self) -> Node:
        first, rest = self._range(), []
        while relation := self.take("not", *tree.RELATIONS):
            if relation == "not":
                self.expect("in")
            rest.append(("not in" if relation == "not" else relation, self._range()))
        return tree.Comparison(first, tuple(rest)) if rest else first

    def _range(self) -> Node:
        if self._take_plus_or_minus():
            return tree.About(None, self._sum())
        first = self._sum()
        if self.take(".."):
            return tree.Range(first, self._sum())
        return tree.About(first, self._sum()) if self._take_plus_or_minus() else first

    def _is_plus_or_minus(self) -> bool:
        """`50 +- 2` and `+-3`, but not `5 + -2`."""
        if self.mode != "formula" or self.sign() != "+" or self.sign(1) != "-" or self.peek(1).spaced:
            return False
        return self.at == 0 or self.peek(2).spaced

    def _take_plus_or_minus(self) -> bool:
        if self._is_plus_or_minus():
            self.at += 2
            return True
        return bool(self.take("±"))

    def _sum(self) -> Node:
        first, rest = self._product(), []
        while not self._is_plus_or_minus() and (sign := self.take("+", "-")):
            if sign == "+" and self.sign() == "-" and not self.peek().spaced and self.mode == "formula":
                self.doubts.append(doubt("grammar.plus_minus"))
            rest.append((sign, self._product()))
        return tree.Chain(first, tuple(rest)) if rest else first

    def _product(self) -> Node:
        first = self._signed()
        rest: list[tuple[str, Node]] = []
        while True:
            if sign := self.take("*", "/", "//", "%") or self._take_x():
                rest.append((sign, self._signed()))
            elif self.take("÷") or (not self._in_index and self.take(":")):
                rest.append(("/", self._fraction()))
            elif self._is_unwritten_times():
                if rest and rest[-1][0] == "/":
                    self.doubts.append(doubt("grammar.unwritten_times"))
                rest.append(("*", self._power()))
            else:
                return tree.Chain(first, tuple(rest)) if rest else first

    def _is_x(self, ahead: int = 0) -> bool:
        """The letter between two numbers, as in 3 x 4 and 3 x -4, but not 3 x - 4."""
        after = self.sign(ahead + 1)
        negative = after == "-" and self.peek(ahead + 1).spaced and not self.peek(ahead + 2).spaced
        return self.peek(ahead)[:2] == ("word", "x") and (after in _OPERAND or negative)

    def _take_x(self) -> str:
        return "*" if self._is_x() and self.next() else ""

    def _is_unwritten_times(self) -> bool:
        """2(3 + 1), (1 + 2)(3 + 4) and 2√3."""
        opens = self.sign() in ("(", "√") or (self.sign() == "[" and self.mode == "sum")
        return opens and self.peek(-1).kind in ("numeral", "fraction", "raised", ")", "]")

    def _fraction(self) -> Node:
        first, rest = self._signed(), []
        while not self.peek().spaced and not self.peek(1).spaced and self.take("/"):
            rest.append(("/", self._signed()))
        return tree.Chain(first, tuple(rest)) if rest else first

    def _signed(self) -> Node:
        if not (sign := self.take("+", "-")):
            return self._power()
        with self._deeper():
            return tree.Unary(sign, self._signed())

    def _power(self) -> Node:
        base = self._postfix()
        if not self.take("^"):
            return base
        with self._deeper():
            return tree.Chain(base, (("^", self._signed()),))

    def _postfix(self) -> Node:
        node = self._atom()
        for _ in range(DEEPEST // 10 + 2):
            if self.sign() == "raised" and len(self.peek().text) < 10:
                node = tree.Chain(node, (("^", tree.Literal(int(self.next().text))),))
            elif (self.sign() == "%" and self._is_percent()) or (self.sign() == "!" != self.sign(1)):
                node = tree.Unary(self.next().kind, node)
            elif self.mode == "formula" and self.take("["):
                node = self._index(node)
            else:
                break
        return node

    def _is_percent(self) -> bool:
        """Between two values the sign is the remainder."""
        if self.sign(1) in _OPERAND and not self._is_x(1):
            if not self.peek().spaced and self.peek(1).spaced:
                self.doubts.append(doubt("grammar.percent_of"))
            return False
        return self.sign(1) != "-" or self.peek(-1).kind in ("numeral", "fraction") or self.peek(2).spaced

    def _index(self, group: Node) -> Node:
        places: list[Node | None] = []
        with self._deeper(in_index=True):
            while len(places) < 3 and (not places or self.take(":")):
                places.append(None if self.sign() in (":", "]") else self.choice())
        self.expect("]")
        return tree.Index(group, tuple(places))

    def _atom(self) -> Node:
        if self.sign() in ("numeral", "fraction"):
            return self.literal()
        token = self.next()
        if token.kind == "text":
            return tree.Text(token.text)
        if token.kind == "word" and self.sign() != "(":
            return tree.Name(token.text)
        with self._deeper(in_index=False):
            match token.kind:
                case "word":
                    self.expect("(")
                    return tree.Call(token.text, self._inside(")")[0])
                case "(" | "[":
                    inside, has_comma = self._inside(")" if token.kind == "(" else "]")
                    is_list = token.kind == "[" and self.mode == "formula"
                    alone = len(inside) == 1 and not has_comma
                    if alone and (not is_list or isinstance(inside[0], tree.Comprehension)):
                        return inside[0]
                    return tree.Items(inside, is_list)
                case "|":
                    inner = self._sum()
                    self.expect("|")
                    return tree.Unary("|", inner)
                case "√":
                    return tree.Unary("√", self._atom())
        raise GrammarError

    def _inside(self, closing: str) -> tuple[tuple[Node, ...], bool]:
        """What stands between brackets, and whether it has a comma."""
        if self.take(closing):
            return (), False
        start, first = self.at, self.choice()
        has_comma = self.sign() == ","
        if self.sign() == "for":
            first = tree.Comprehension(first, tuple(self._loops()), (self.at - start) // 2)
        found = self.items(first) if has_comma else first
        self.expect(closing)
        return (found.items if has_comma and isinstance(found, tree.Items) else (found,)), has_comma

    def _loops(self) -> Iterator[tree.Loop]:
        for _ in range(DEEPEST):
            if not self.take("for"):
                return
            bracket, names = self.take("("), [self._name()]
            while self.take(","):
                names.append(self._name())
            if bracket:
                self.expect(")")
            self.expect("in")
            group, conditions = self._either(), []
            while self.take("if"):
                conditions.append(self._either())
            yield tree.Loop(tuple(names), group, tuple(conditions))

    def _name(self) -> str:
        self.expect("word")
        return self.peek(-1).text
