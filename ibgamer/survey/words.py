"""The words by which a screen tells its phase, in the commonest languages of games. None is needed: each is a hint."""

import re

from ibgamer.library.keys import find_key


def _any_of(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


_BEGIN = (
    r"(?<![a-z])(?:start|play|begin|continue|next|skip|go|ok|ready|enter|deal|launch|new.?game|jugar|jogar|jouer|gioca"
    r"|spielen?|starten|empezar|comenzar|iniciar|começar|commencer|inizia|weiter|continuar|suivant|graj|oyna|mulai"
    r"|играть|начать|старт|далее)(?![a-z])|开始|開始|スタート|はじめ|プレイ|시작|[▶►]"
)
BEGIN = _any_of(_BEGIN)
MODE = _any_of(
    r"\b(easy|normal|medium|classic|arcade|endless|single|solo|story|(1|one|2|two) ?p(layers?)?"
    r"|local|bot|cpu|computer|fácil|facile)\b"
)
ASIDE = _any_of(
    r"credit|about|option|setting|help|how to|instruction|control|sound|music|mute|audio|volume|share|tweet|twitter"
    r"|online|friend|multiplayer|opponent"
    r"|github|high.?score|leaderboard|full.?screen|\b(back|menu|quit|exit|reset|pause|shop|editor|re.?start|retry)\b"
)
PROMPT = _any_of(
    r"\b(press|click|tap|touch|hit|push|space(bar)?|enter|return|any key|pulsa|presiona|appuyez|drücke|premi)\b"
    rf".*({_BEGIN})|get ready|any key|press a key|^\W*(press|hit|push)\W+(space(bar)?|enter)\W*$|"
    r"按.*键|点击|クリック|タップ|нажмите"
)
LOADING = _any_of(r"boot|\b(pre)?load(ing|er)?\b|splash|please wait|generating|cargando|chargement|загрузка|加载")
MENU = _any_of(r"menu|title|intro|ready|splash|instruction|tutorial|(?<!re)start")
END = _any_of(
    r"game.?over|you(?:'ve| have|'re| are| were| got)? (?:lose|lost|died|die|dead|crashed|failed|killed|caught)\b"
    r"|(?:try|play|start) again|time(?:'?s| is)? (?:up|over|out)|\bre-?(?:try|start|play)\b|final score|the end\b"
    r"|\b(?:you scored|you survived|defeat(?:ed)?|wasted|mission failed)\b|fin del juego|fim de jogo|perdiste|perdu"
    r"|verloren|rejouer|nochmal|игра окончена|游戏结束|遊戲結束|ゲームオーバー|게임 오버"
)
WON = _any_of(r"new (high.?score|record|best)|your score|you w[io]n|congratulations|victory|well done")
PAUSE = _any_of(r"\bpaus(ed|e|a)\b|resume")
SCORE = _any_of(r"score|points|\bpoint\b|\bpts\b|punt|punkt|ponto|очки|сч[её]т|分|スコア|점수")
GAIN = _any_of(
    r"dist|coin|kill|gold|money|cash|gem|star(?!t)|\bmet(er|re)|height|depth|caught|saved|collected|lines|wave"
)
NO_SCORE = _any_of(
    r"best|\bhi\b|high|\btop|\bmax|\bmin|r[eé]cord|last|prev|target|goal|need|cost|price|fps|li[fv]e|health|\bhp\b|ammo"
    r"|enem(?!\w*\W?(kill|dest|def))|cpu|opponent|computer|player.?2|\bp2"
    r"|fuel|energy|speed|combo|multipl|width|size|text|timer|left|remain|(?-i:[a-z_][XY]$)|(?-i:^hi[A-Z_s])"
)
TOO_SMALL = _any_of(r"wider|too (small|narrow)|(larger|bigger) (screen|window)|resize|rotate your|landscape|resolution")
DRAG = _any_of(r"drag|swipe|pull|sling|flick|draw\b|slide")

_KEY_WORDS = {"space": "Space", "spacebar": "Space", "enter": "Enter", "return": "Enter", "shift": "Shift"}
_KEY_WORDS |= {"ctrl": "Control"} | {name: f"Arrow{name.title()}" for name in ("left", "right", "up", "down")}
_KEY = "|".join([*_KEY_WORDS, r"[a-z0-9]"])
_NAMED = _any_of(
    rf"\b(?:press|hit|hold|push|use|key)\W+(?:the\W+)?({_KEY})\b(?<! a)"
    rf"|[\[(<'\"]({_KEY})[\])>'\"]|\b({_KEY})\s*(?:[:=-]|to) "
)
_IN_SOURCE = re.compile(r"""Key([A-Z])\b|["']([a-z])["']|(?<![\w.])(6[5-9]|[78]\d|90)(?![\w.])""")


def keys_named(text: str) -> list[str]:
    """The keys that a line of instructions names."""
    words = ("".join(groups).lower() for groups in _NAMED.findall(text))
    return [_KEY_WORDS.get(word, word) for word in words if word.isascii()]


def keys_in_source(source: str) -> list[str]:
    """The letter keys that the source of a key listener may be testing for."""
    found = _IN_SOURCE.findall(source)
    return [find_key(chr(int(code)) if code else upper or lower).key.lower() for upper, lower, code in found]
