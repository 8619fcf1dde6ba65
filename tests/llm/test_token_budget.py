import pytest

from ibgamer.llm import OutOfTokensError, Prompt, TokenBudget, Tokens, estimate_tokens

PROMPT = Prompt("Play.", "What now?")
SENT = estimate_tokens(PROMPT)


def test_a_reply_is_capped_by_what_is_left_after_its_prompt():
    budget = TokenBudget(SENT + 1000)
    assert budget.reply_cap(PROMPT, 600) == 600
    budget.spend(300, 200, estimated=True)
    budget.spend(50, 50)
    assert budget.spent == Tokens(350, 250, estimated=True)
    assert budget.reply_cap(PROMPT, 600) == 400


def test_a_prompt_is_refused_when_its_reply_would_be_cut_off():
    budget = TokenBudget(SENT + 100)
    assert budget.reply_cap(PROMPT, 100) == 100
    with pytest.raises(OutOfTokensError, match=f"about {SENT} tokens"):
        budget.reply_cap(PROMPT, 600, least=101)
