"""A draft for a coder that has no parent: the best of the learner's likeliest proposals, in one short episode."""

from dataclasses import dataclass, replace

from ibgamer.errors import PolicyError
from ibgamer.learning.families import propose
from ibgamer.policy import Policy
from ibgamer.runtime import Episode, Job
from ibgamer.survey.experiments import Runner
from ibgamer.survey.surveying import Survey

_TRIED = 4
_SECONDS = 12


@dataclass(frozen=True)
class FirstDraft:
    policy: Policy
    episode: Episode


def first_draft(runner: Runner, survey: Survey) -> FirstDraft | None:
    """None if the learner proposes nothing that plays."""
    plan = replace(runner.plan, seconds=min(runner.plan.seconds, _SECONDS))

    def play(policy: Policy) -> FirstDraft | None:
        try:
            return FirstDraft(policy, runner.pool.episode(Job(plan.with_policy(policy), survey.best.seed)))
        except PolicyError:
            return None

    policies = [proposal.policy for proposal in propose(survey.known)[:_TRIED]] if survey.known else []
    drafts = filter(None, runner.map("trying the learner's drafts", play, policies))
    return max(drafts, key=lambda draft: (draft.episode.score, draft.episode.decisions), default=None)
