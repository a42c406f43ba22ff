"""From a typed line to a command, and from a form's fields to a typed line."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, get_args

from pydantic import ValidationError

from tracker.commands.spec import Param, Spec
from tracker.commands.words import Word, in_quotes, read_word, split
from tracker.core import limits
from tracker.core.coerce import bare, from_text, refusal_for
from tracker.core.commands.arguments import Scope
from tracker.core.commands.command import Command
from tracker.core.dice.parser import goes_on
from tracker.core.errors import Refusal
from tracker.core.names import fold, of_the_first_release, suggestion
from tracker.core.words import quoted
from tracker.ruleset import declared_games
from tracker.session import Session

_START_OF_A_FORMULA = re.compile(r"[-+−]?(\(|d?[0-9%]|df)", re.IGNORECASE)
_NUMBER_OF_COPIES = re.compile(r"[x×][0-9]+", re.IGNORECASE)


@dataclass
class Reading:
    """A line's words, sorted into a command's parameters but not yet checked."""

    given: dict[str, list[str]] = field(default_factory=dict)
    """Each argument's items, by its name."""
    pairs: dict[str, str] = field(default_factory=dict)
    fault: Refusal | None = None
    """The first thing wrong. Reading goes on past it, since completion reads unfinished lines."""

    @property
    def values(self) -> dict[str, str]:
        """Each argument's text, by its name."""
        return {name: ",".join(items) for name, items in self.given.items()}

    def for_form(self, spec: Spec) -> dict[str, str]:
        """Each argument's text, as a form's field would hold it."""
        return {
            param.name: _in_field(param, self.given[param.name])
            for param in spec.params
            if param.name in self.given
        }

    def next_positional(self, spec: Spec) -> Param | None:
        """The argument that the next plain word goes to. One that takes several words is never full."""
        for param in spec.positionals:
            if param.name not in self.given or param.shape != "word":
                return param
        return None

    def still_needs(self, param: Param | None) -> bool:
        """Whether that is a required argument which has not been given yet."""
        return param is not None and param.required and param.name not in self.given


def _in_field(param: Param, items: list[str]) -> str:
    if param.shape == "words":
        return " ".join(map(quoted, items))
    if param.is_flag:
        return "yes" if _value(param, items) else ""
    return list_text(items) if param.is_list else ",".join(items)


def read(spec: Spec, arguments: str, session: Session) -> Reading:
    """Sort the words after a verb into its arguments. It refuses nothing: see `Reading.fault`."""
    reading = Reading()
    words = split(arguments)
    while words:
        word = _take_word(spec, reading, words, session)
        is_last = not words
        param = reading.next_positional(spec)
        if param and _is_left_out(spec, param, word, is_last, session):
            param = spec.positionals[-1]
        if param and _takes_the_rest(spec, param, word):
            rest = arguments[word.start :].strip()
            is_all_in_quotes = is_last and word.quoted and rest == in_quotes(word.text)
            reading.given[param.name] = [word.text if is_all_in_quotes and param.shape == "text" else rest]
            break
        try:
            _place(spec, reading, word, param, session)
        except Refusal as refusal:
            reading.fault = reading.fault or refusal
    return reading


def _take_word(spec: Spec, reading: Reading, words: list[Word], session: Session) -> Word:
    """Take the first of the words. Where dice are expected, that is a whole formula, spaces and all."""
    word = words.pop(0)
    param = (
        reading.next_positional(spec) if word.key is None else spec.options.get(word.key.lower(), spec.pairs)
    )
    if param is None or not param.arg.syntax.dice:
        return word
    is_damage = param.arg.syntax.is_damage or word.key == "damage"  # A rule file's action asks by that name.
    while words and _is_more_of(word, words[0], session):
        is_its_type = is_damage and _is_damage_type(words[0].text, session)
        is_apart = _has_a_place(spec, reading, param, words[0].text) or _is_bare_name(spec, words[0], session)
        if is_apart and not is_its_type:
            break
        following = words.pop(0)
        word = word._replace(items=(f"{word.text} {following.text}",))
    return word


def _is_left_out(spec: Spec, param: Param, word: Word, is_last: bool, session: Session) -> bool:
    """Whether an optional word before free text was skipped. Only one of its choices, in full, counts."""
    if param.required or param.shape != "word" or not spec.ends_in_text:
        return False
    if is_last or word.key:
        return True
    return all(fold(choice.value) != fold(word.text) for choice in param.choices(Scope(session)))


def _takes_the_rest(spec: Spec, param: Param, word: Word) -> bool:
    """Whether the argument takes this word and all that follow it."""
    if param.shape == "line":
        # A command never starts with an option, so one that comes before it is not part of it.
        return word.key is None or word.key.lower() not in spec.options
    return param.shape == "text"


def _is_more_of(word: Word, following: Word, session: Session) -> bool:
    """Whether `word` is a formula, and `following` reads as more of it."""
    if len(word.text) > limits.FORMULA or not _START_OF_A_FORMULA.match(word.text):
        return False
    if following.key is not None or following.quoted:
        return False
    for game in declared_games(session):
        if game.play.damage and game.play.damage.continues(word.text, following.text):
            return True
    return goes_on(word.text, following.text)


def _is_damage_type(word: str, session: Session) -> bool:
    return any(word.lower() in game.play.damage.types for game in declared_games(session) if game.play.damage)


def _is_named_pair(spec: Spec, key: str, session: Session) -> bool:
    """Whether that is one of the few names that the command's pairs take. It wins over an option."""
    names = spec.pairs.arg.syntax.names if spec.pairs else None
    return names is not None and key.lower() in names(session)


def _is_bare_name(spec: Spec, word: Word, session: Session) -> bool:
    """Whether a word is the name of a pair, and so stands for NAME=true."""
    return not word.quoted and _is_named_pair(spec, word.text, session)


def _has_a_place(spec: Spec, reading: Reading, formula: Param, word: str) -> bool:
    """Whether a word that looks like more of a formula is a flag, a name or copies: add hp=9 Imp x2"""
    unfilled = [
        param
        for param in spec.positionals
        if param is not formula and param.shape == "word" and param.name not in reading.given
    ]
    if _NUMBER_OF_COPIES.fullmatch(word):
        return bool(unfilled)
    is_name = word[:1].isalpha() and any(param.required for param in unfilled)
    return is_name or word.lower() in spec.options


def _place(spec: Spec, reading: Reading, word: Word, param: Param | None, session: Session) -> None:
    """Put a word in the reading: as an option, as a flag, or as the next positional argument, `param`."""
    if word.unclosed:
        raise Refusal('A quote is never closed. Close it, or write "" inside quotes for a quote mark.')
    if word.key is not None:
        _place_option(spec, reading, word.key.strip(), word, session)
        return
    flag = None if word.quoted else spec.options.get(word.text.lower())
    if _is_bare_name(spec, word, session) and not reading.still_needs(param):
        reading.pairs[word.text] = "true"
    elif flag and flag.is_flag and not reading.still_needs(param):
        reading.given[flag.name] = ["true"]
    elif param and param.shape == "words":
        reading.given.setdefault(param.name, []).append(word.text)
    elif param:
        reading.given[param.name] = list(word.items)
    elif flag:
        raise Refusal(f"{flag.name} needs a value, like {flag.name}=…", flag.name)
    else:
        hint = "A name of several words needs quotes."
        raise Refusal(f'"{word.text}" is one word too many. {hint} Usage: {spec.usage}')


def _place_option(spec: Spec, reading: Reading, key: str, word: Word, session: Session) -> None:
    """Put KEY=VALUE in the reading: as that option, as a pair, or as the option that KEY abbreviates."""
    takes_any_pair = spec.pairs is not None and spec.pairs.arg.syntax.names is None
    is_named = _is_named_pair(spec, key, session)
    option = None if is_named or (takes_any_pair and word.key_quoted) else spec.options.get(key.lower())
    if option is None and (takes_any_pair or is_named) and key:
        if key in reading.pairs:
            raise Refusal(f"{key}= is given twice. Keep one.", key)
        reading.pairs[key] = word.text
        return
    if option is None:
        found = of_the_first_release(key, spec.options, lambda name: spec.options[name].arg.since)
        if len(found) != 1:
            known = [param.name for param in spec.listed if param.is_option]
            if spec.pairs and spec.pairs.arg.syntax.names:
                known += sorted(spec.pairs.arg.syntax.names(session))
            hint = suggestion(key, known) or "It takes none."
            raise Refusal(f'{spec.verb} has no option "{key}". {hint}')
        option = spec.options[found[0]]
    if option.name in reading.given:
        raise Refusal(f"{option.name}= is given twice. Keep one.", option.name)
    reading.given[option.name] = list(word.items)


def build(spec: Spec, reading: Reading) -> Command:
    """The command that a reading stands for, or a refusal that names the argument at fault."""
    if reading.fault:
        raise reading.fault
    values: dict[str, Any] = {}
    for param in spec.params:
        value: Any = None
        if param is spec.pairs:
            value = reading.pairs or None
        elif param.name in reading.given:
            value = _value(param, reading.given[param.name])
        if param.required and value in (None, "", []):
            needed = param.usage.rstrip("…") if param.is_option or param.arg.label else param.name.upper()
            raise Refusal(f"{spec.verb} needs {needed} ({param.arg.hint}). Usage: {spec.usage}", param.name)
        if value is not None:
            values[param.attribute] = value
    try:
        return spec.command_with(values)
    except ValidationError as error:
        raise refusal_for(error) from None


def _value(param: Param, items: Sequence[str]) -> Any:
    """An argument's typed items, as its own type. None if they are blank."""
    kind = get_args(bare(param.annotation))[0] if param.is_list else param.annotation

    def convert(text: str) -> Any:
        return param.arg.syntax.parse(text) if param.arg.syntax.parse else from_text(kind, text)

    try:
        if param.is_list:
            return [convert(item.strip()) for item in items if item.strip()]
        text = ",".join(items).strip()
        if text:
            return convert(text)
        # A blank text option, such as title=, means empty text.
        return "" if param.is_option and bare(kind) is str else None
    except Refusal as refusal:
        raise Refusal(f"{param.name}: {refusal}", param.name) from None


def list_items(text: str) -> list[str]:
    """The items of a form's list, where spaces need no quotes."""
    return [item.strip() for item in read_word(text, keyed=False).items if item.strip()]


def list_text(items: Sequence[str]) -> str:
    """The items as a form's list holds them."""
    return ",".join(quoted(item) if "," in item or '"' in item else item for item in items)


def write(spec: Spec, values: Mapping[str, str], pairs: Mapping[str, str] | None = None) -> str:
    """The line that means what a form's fields hold."""
    words = [spec.verb]
    for param in spec.in_order:
        text = values.get(param.name)
        if param.is_flag:
            if text:
                words.append(f"{param.name}=no" if text == "no" else param.name)
        elif param.is_option:
            if text is not None:
                words.append(f"{param.name}={_spelt(spec, param, text)}")
        elif text:
            words.append(_spelt(spec, param, text))
        elif _needs_a_blank(spec, param, values):
            words.append('""')
    for key, text in (pairs or {}).items():
        words.append(_spelt_pair(spec, key, text))
    return " ".join(words)


def _spelt(spec: Spec, param: Param, text: str) -> str:
    """A field's text, with whatever quotes it needs in a command."""
    if param.arg.syntax.spell:
        return param.arg.syntax.spell(text)
    if param.shape in ("words", "line"):
        return text
    if param.shape == "text":
        can_stand_bare = param is spec.positionals[0] and '"' not in text
        return text if can_stand_bare else in_quotes(text)
    if param.is_list:
        return ",".join(quoted(item) for item in list_items(text)) or '""'
    could_be_a_flag = not param.is_option and not param.required and text.lower() in spec.options
    return in_quotes(text) if could_be_a_flag else quoted(text)


def _spelt_pair(spec: Spec, key: str, text: str) -> str:
    name = in_quotes(key) if key.lower() in spec.options else quoted(key)
    if spec.pairs and spec.pairs.arg.syntax.spell:
        return f"{name}={spec.pairs.arg.syntax.spell(text)}"
    return f"{name}={quoted(text)}"


def _needs_a_blank(spec: Spec, param: Param, values: Mapping[str, str]) -> bool:
    """Whether an empty positional argument must be written, so that no later word takes its place."""
    if param.shape != "word" or spec.ends_in_text:
        return False
    later = spec.positionals[spec.positionals.index(param) + 1 :]
    return param.required or any(values.get(other.name) for other in later)
