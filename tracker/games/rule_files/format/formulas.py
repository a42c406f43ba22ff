"""Formulas: checked against a short list of what they may hold, and then evaluated by simpleeval."""

import ast
import operator
import re
import threading
import unicodedata
from collections.abc import Callable
from typing import NamedTuple

from simpleeval import SimpleEval  # type: ignore[import-untyped]

from tracker.core.errors import Refusal
from tracker.core.limits import NUMBER
from tracker.core.names import suggestion
from tracker.games.rule_files.format import limits

ReadName = Callable[[str], int]
"""Gives the number that a name, such as `nerve` or `target.ac`, stands for."""
CountFace = Callable[[int], int]
"""Gives how many dice show a face."""

TARGET = "target."
FUNCTIONS = ("min", "max", "abs", "count")
KEYWORDS = ("and", "or", "not", "if", "else")
TRUTHS = {"true": "1", "false": "0"}
_OPERATORS: dict[type[ast.AST], Callable[..., object]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.UAdd: operator.pos,
    ast.USub: operator.neg,
    ast.Not: operator.not_,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
_JOINING_NODES = (ast.BinOp, ast.UnaryOp, ast.BoolOp, ast.Compare, ast.IfExp, ast.And, ast.Or, ast.Load)
_PLAIN_SYMBOLS = str.maketrans({"−": "-", "–": "-", "×": "*", "≥": ">=", "≤": "<=", "≠": "!="})
_TOKEN = re.compile(r"[\w.]+|\*\*|//|[<>=!]=|\S")
_SYMBOLS = ("+", "-", "*", "//", "(", ")", ",", "<", "<=", ">", ">=", "==", "!=")
_INSTEAD = {
    "/": "Write // to divide, which rounds down.",
    "=": "Write == to compare.",
    "%": "For a remainder, write a - a // b * b.",
    "**": "Multiply instead.",
    "^": "Multiply instead.",
    "&": "Write and.",
    "|": "Write or.",
    "!": "Write not.",
    "{": "Braces are only for text and dice.",
}
_ALL_IT_HOLDS = "It has whole numbers, names, + - * //, comparisons, and, or, not, if and else."
_DICE = re.compile(r"[0-9]+d[0-9f]*")
# Each name is parsed behind this, so that Python's own words, such as def and class, can be names.
_NAME_MARK = "_"


class _Names:
    """A reader of names, as the mapping that simpleeval wants."""

    def __init__(self, read: ReadName) -> None:
        self._read = read

    def __getitem__(self, name: str) -> int:
        return self._read(name)


class _Evaluators(threading.local):
    """Each thread's evaluator. Making one takes longer than most formulas do."""

    def __init__(self) -> None:
        self.evaluator = SimpleEval(operators=_OPERATORS, functions={}, names={})


_EVALUATORS = _Evaluators()


class RuleFormula(NamedTuple):
    """A formula that has been parsed and checked."""

    text: str
    place: str
    """Where it is in its file, as a refusal names it."""
    tree: ast.expr
    names: frozenset[str]
    counts: bool
    """Whether it uses `count`."""
    constant: int | None
    """Its value, if it reads nothing."""

    def value(self, read: ReadName, count: CountFace | None = None) -> int:
        """Its result, held to the limit on numbers. A name is read only if the result turns on it."""
        if self.constant is not None:
            return self.constant
        evaluator = _EVALUATORS.evaluator
        # Reading a name may evaluate another formula, in the middle of this one.
        outer_names = evaluator.names
        outer_functions = evaluator.functions
        evaluator.names = _Names(read)
        evaluator.functions = {"min": min, "max": max, "abs": abs, "count": count}
        try:
            result = int(evaluator.eval(self.text, previously_parsed=self.tree))
        except ZeroDivisionError:
            fix = "Change the number that it divides by."
            raise Refusal(f'"{self.text}" ({self.place}) divides by zero. {fix}') from None
        finally:
            evaluator.names = outer_names
            evaluator.functions = outer_functions
        return max(-NUMBER, min(result, NUMBER))


def plain_name(name: str) -> str:
    """A name, or a whole formula, in the one spelling that is compared."""
    return unicodedata.normalize("NFKC", name).lower().strip()


def parse_formula(text: str, place: str = "a formula") -> RuleFormula:
    """Read a formula, or refuse it. Whether its names exist is for the caller to check."""
    if len(text) > limits.FORMULA_CHARACTERS:
        raise Refusal(
            f"A formula stops at {limits.FORMULA_CHARACTERS} characters. Move part of it to [terms]."
        )
    text = " ".join(text.split())
    if not text:
        raise Refusal("This formula is empty. Write a number, or something like nerve + 1.")
    tokens = _TOKEN.findall(plain_name(text).translate(_PLAIN_SYMBOLS))
    source = " ".join(map(_as_python, tokens))
    try:
        tree = ast.parse(source, mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise _unreadable(text, tokens) from None

    checker = _TreeChecker(text)
    tree = checker.checked(tree, depth=0)
    formula = RuleFormula(text, place, tree, frozenset(checker.names), checker.counts, None)
    if formula.names or formula.counts:
        return formula
    return formula._replace(constant=formula.value(lambda name: 0))


def _as_python(token: str) -> str:
    """One word or symbol, as Python's parser is to see it. Refuses any that a formula cannot hold."""
    if token in _SYMBOLS or token in KEYWORDS:
        return token
    if token in TRUTHS:
        return TRUTHS[token]
    if token.isascii() and token.isdigit():
        if int(token) > NUMBER:
            raise Refusal(f"Numbers stop at {NUMBER:,}. Use a smaller one.")
        return str(int(token))
    if _DICE.fullmatch(token):
        fix = f"In an action, write amount here, and give damage={token} when it is rolled."
        raise Refusal(f"A formula cannot roll {token}. {fix}")
    name = token.removeprefix(TARGET)
    if name.isidentifier() and name[0].isalpha():
        whose = TARGET if token.startswith(TARGET) else ""
        return whose + _NAME_MARK + name
    raise Refusal(f'A formula cannot hold "{token}". {_INSTEAD.get(token, _ALL_IT_HOLDS)}')


def _unreadable(text: str, tokens: list[str]) -> Refusal:
    if tokens.count("(") != tokens.count(")"):
        fix = "Its brackets do not pair up."
    elif "if" in tokens or "else" in tokens:
        fix = "A choice is written like 2 if nerve > 1 else 0."
    else:
        fix = "Put an operator between each two names or numbers, as in 2 * (nerve + 1)."
    return Refusal(f'"{text}" is not a formula. {fix}')


class _TreeChecker:
    """Refuses whatever is not on the list, and notes what the rest reads."""

    def __init__(self, text: str) -> None:
        self._text = text
        self.names: set[str] = set()
        self.counts = False

    def checked(self, node: ast.expr, depth: int) -> ast.expr:
        """The node, with each name in it as plain `nerve` or `target.nerve`."""
        if depth > limits.NESTING:
            raise Refusal(f"A formula goes at most {limits.NESTING} operations deep. Move part to [terms].")
        match node:
            case ast.Constant(value=int()):
                return node
            case ast.Name(id=name):
                return self._name(name.removeprefix(_NAME_MARK))
            case ast.Attribute(value=ast.Name(id="target"), attr=name):
                return self._name(TARGET + name.removeprefix(_NAME_MARK))
            case ast.Call(func=ast.Name(id=name), keywords=[]):
                node.func = self._function(name.removeprefix(_NAME_MARK), len(node.args))
                node.args = [self.checked(argument, depth + 1) for argument in node.args]
                return node
        self._allow(node)
        for field, inner in ast.iter_fields(node):
            if isinstance(inner, list):
                setattr(node, field, [self._part(part, depth) for part in inner])
            else:
                setattr(node, field, self._part(inner, depth))
        return node

    def _part(self, node: ast.AST, depth: int) -> ast.AST:
        if isinstance(node, ast.expr):
            return self.checked(node, depth + 1)
        self._allow(node)
        return node

    def _allow(self, node: ast.AST) -> None:
        if type(node) not in _OPERATORS and type(node) not in _JOINING_NODES:
            raise Refusal(f'"{self._text}" is not a formula. {_ALL_IT_HOLDS}')

    def _name(self, name: str) -> ast.Name:
        if name in FUNCTIONS:
            raise Refusal(f"The function {name} needs brackets after it, as in count(6) or max(1, nerve).")
        self.names.add(name)
        return ast.Name(name)

    def _function(self, name: str, arguments: int) -> ast.Name:
        if name not in FUNCTIONS:
            raise Refusal(f'There is no function "{name}". {suggestion(name, FUNCTIONS)}')
        if name in ("min", "max") and arguments < 2:
            raise Refusal(f"The function {name} takes two or more numbers, as in {name}(1, nerve).")
        if name in ("abs", "count") and arguments != 1:
            raise Refusal(f"The function {name} takes one number, as in {name}(6).")
        self.counts |= name == "count"
        return ast.Name(name)
