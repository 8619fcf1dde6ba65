"""The keys of a US keyboard, by the names that Playwright gives them."""

import string
from dataclasses import dataclass

from ibgamer.errors import suggestion


@dataclass(frozen=True)
class Key:
    """The fields of a keyboard event. `text` is what the key types, if anything, and `shifted` that with Shift."""

    key: str
    code: str
    key_code: int
    location: int = 0
    text: str = ""
    shifted: str = ""


_CONTROLS = {
    **{"Backspace": 8, "Tab": 9, "Pause": 19, "CapsLock": 20, "Escape": 27, "PageUp": 33, "PageDown": 34, "End": 35},
    **{"Home": 36, "ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40, "Insert": 45, "Delete": 46},
    **{f"F{number}": 111 + number for number in range(1, 13)},
}
_MODIFIERS = {"Shift": 16, "Control": 17, "Alt": 18, "Meta": 91}
# A key's code, with what it types without and with Shift, and its legacy number.
_CHARACTERS = {
    **{f"Key{letter}": (letter.lower() + letter, ord(letter)) for letter in string.ascii_uppercase},
    **{f"Digit{digit}": (f"{digit}{shifted}", 48 + digit) for digit, shifted in enumerate(")!@#$%^&*(")},
    **{"Semicolon": (";:", 186), "Equal": ("=+", 187), "Comma": (",<", 188), "Minus": ("-_", 189)},
    **{"Period": (".>", 190), "Slash": ("/?", 191), "Backquote": ("`~", 192), "BracketLeft": ("[{", 219)},
    **{"Backslash": ("\\|", 220), "BracketRight": ("]}", 221), "Quote": ("'\"", 222), "Space": (" ", 32)},
}
_NUMPAD = {
    **{f"Numpad{digit}": (str(digit), 96 + digit) for digit in range(10)},
    **{"NumpadMultiply": ("*", 106), "NumpadAdd": ("+", 107), "NumpadSubtract": ("-", 109)},
    **{"NumpadDecimal": (".", 110), "NumpadDivide": ("/", 111)},
}


def _keyboard() -> dict[str, Key]:
    keys = {name: Key(name, name, number) for name, number in _CONTROLS.items()}
    keys["Enter"] = Key("Enter", "Enter", 13, text="\r")
    keys["NumpadEnter"] = Key("Enter", "NumpadEnter", 13, 3, "\r")
    for name, number in _MODIFIERS.items():
        keys[name] = keys[f"{name}Left"] = Key(name, f"{name}Left", number, 1)
        keys[f"{name}Right"] = Key(name, f"{name}Right", number, 2)
    for code, (characters, number) in _CHARACTERS.items():
        keys |= {character: Key(character, code, number, 0, character, characters[-1]) for character in characters}
        keys[code] = keys[characters[0]]
    return keys | {code: Key(text, code, number, 3, text) for code, (text, number) in _NUMPAD.items()}


_KEYS = _keyboard()
_LONG_NAMES = {name.casefold(): name for name in _KEYS if len(name) > 1}


def key_that_types(character: str) -> Key:
    """A character that the keyboard lacks is typed by a key with no number, as an input method does."""
    return _KEYS.get(character) or Key(character, "Unidentified", 0, text=character)


def find_key(name: str) -> Key:
    """The key called `name`, or a ValueError. Letter case matters only in a single character."""
    key = _KEYS.get(_LONG_NAMES.get(name.casefold(), name))
    if key is None:
        hint = suggestion(f"Arrow{name}" if f"arrow{name}".casefold() in _LONG_NAMES else name, _LONG_NAMES.values())
        examples = "Use a character, or a name such as Space, Enter or ArrowLeft."
        raise ValueError(f"unknown key {name!r:.40}. {hint if hint.endswith('?') else examples}")
    return key
