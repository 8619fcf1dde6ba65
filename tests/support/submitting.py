from ibgamer.training.submitting import Submission


def submit(pool, plan, candidate, parent, tuning_seconds):
    return Submission(pool, plan, candidate).run(parent, tuning_seconds)
