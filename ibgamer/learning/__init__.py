"""The learner: from recorded play to policies worth trying, with no language model. docs/learner.md has the method."""
