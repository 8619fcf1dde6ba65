"""Messages in the page's words. The library's errors name flags and commands, where the page has a control or none."""

import re

_CONTROLS = {
    r"Add --replace": "Tick “Replace my own files”",
    r"add --replace": "tick “Replace my own files”",
    r"^--start takes": "This field takes",
    r"^--action takes": "An action takes",
    r"each --action": "each",
    r"Check `start`(, or give the actions with --action)?": "Check how it starts",
    r"Check it, and `start`": "Check it, and how the game starts",
    r"^--minutes": "Minutes",
    r"^--iterations": "Candidates",
    r"Each --engine needs one, and --count cannot pass --population": "“For how many” is from 1 to the population",
    r"Raise --tokens, (.*) with --count": r"Raise the token limit, \1",
    r"Run `export (\w+)=.*": "Put it in the .env file of the server's folder.",
    r"Drop --offline and IBGAMER_OFFLINE[^.]*": "The server was started in offline mode",
    r"Unset IBGAMER_OFFLINE, or use export and import": "The server was started in offline mode",
    r"Go online once, or give --mirror \S+": "Go online once,",
    r"Log in with `hf auth login`, or set HF_TOKEN": "Set HF_TOKEN in the server's .env file",
    r"(\S+) is private\. (.*)\nUntil you do.*": r"\1 was not found. Check its spelling. If it is private: \2",
    r"Check the name, or make one with .*": "Check the name.",
    r"Distil one: ibgamer .*": "Distil one on the Train page.",
    r"Have an LLM write one:\s+ibgamer .*": "Have a language model write one.",
    r"Have one learnt by playing, .*\s+ibgamer .*": "Choose the coder learn, or a language model.",
    r"--model\b": "the model's name",
    r"--base-url\b": "the base URL in the server's settings",
    r"(this|[Ll]ower) --effort\b": r"\1 effort (IBGAMER_EFFORT)",
    r"Use --coder (\w+)": r"Choose the coder \1",
}
_COMMANDS = "add|agent|brief|check|inspect|laya|library|measure|play|train|world"
# "vLLM's --max-model-len" is another program's flag, and stays.
_TERMINAL_WORDS = re.compile(rf"(?<![\w'\"-])(?<!'s )--[a-z]{{2}}|\bibgamer ({_COMMANDS})\b|`(play|train)`")
_SENTENCE_END = re.compile(r"(?<=\.)(?= [A-Z`-])|(?=\n)")


def in_page_words(message: str) -> str:
    """With each flag as its control, and without the remedies that need a terminal. The cause comes first and stays."""
    for terminal, page in _CONTROLS.items():
        message = re.sub(terminal, page, message)
    cause, *remedies = _SENTENCE_END.split(message)
    return cause + "".join(remedy for remedy in remedies if not _TERMINAL_WORDS.search(remedy))
