"""Scripts for a ModelServer that treat a long prompt as Ollama and vLLM do. Each wraps the text of a reply."""

import re

from support.model_servers import Fault, Say

VLLM_WORDINGS = {
    "0.9": "This model's maximum context length is {context} tokens. However, you requested {total} tokens ({read} in "
    "the messages, {cap} in the completion). Please reduce the length of the messages or completion.",
    "0.11": "'max_tokens' or 'max_completion_tokens' is too large: {cap}. This model's maximum context length is "
    "{context} tokens and your request has {read} input tokens ({cap} > {context} - {read}).",
    # It stops counting once the prompt is too long, so the count is of no use.
    "0.19": "This model's maximum context length is {context} tokens. However, you requested {cap} output tokens and "
    "your prompt contains at least {least} input tokens, for a total of at least {over} tokens.",
}


def count(request):
    """A stand-in tokenizer: a token for each word, digit and mark."""
    return len(re.findall(r"[A-Za-z]+|\S", f"{request.system} {request.text}"))


def ollama(text, context=4096, keeps=None):
    """A prompt past the context is cut without an error: to the context, or by later versions to what it `keeps`."""

    def script(request):
        read = count(request) if count(request) <= context else keeps or context
        return Say(text, usage=(read, 20), fingerprint="fp_ollama")

    return script


def vllm(text, context, version="0.19", default_cap=None):
    """Without a cap, a reply gets what the prompt leaves, unless the host has a `default_cap`."""

    def script(request):
        read, cap = count(request), request.cap or default_cap or 0
        if read + cap <= context:
            return Say(text, usage=(read, 20))
        counts = {"total": read + cap, "least": max(context - cap, 0) + 1, "over": context + 1}
        return Fault(400, VLLM_WORDINGS[version].format(context=context, read=read, cap=cap, **counts))

    return script
