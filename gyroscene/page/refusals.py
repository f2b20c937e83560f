"""Says why a slider's value was refused. A student has never seen a scene file, so its keys are not named."""

import re

from ..formats.errors import InputError

# Each pattern of the scene reader's words comes with the sentence to show. The first that matches is used.
_SENTENCES = (
    (r"^expected .*numbers? from (\S+) to (\S+?), not", "{label} must be from {0} to {1}."),
    (r"^expected .*not .*e\+([6-9]\d|\d{3})", "That is too large a value for {label}."),
    (r"^expected .*positive", "{label} must be greater than zero."),
    (r"^expected .*zero or more", "{label} cannot be negative."),
    (r"^expected ", "{label} cannot have that value."),
    (r"^a spin of .* limit of (.*? rad/s)", "The body cannot spin faster than {0} here."),
    (r"^the largest moment is over", "That would make one moment over a million times another."),
    (r"^the body starts (.*?) under the ground", "The body would start {0} under the ground."),
    (r"^zero has no direction", "An axis needs a direction, so its three parts cannot all be zero."),
)


def explain_to_a_student(error: InputError, label: str) -> str:
    """Return a sentence to show under the control that has this label."""
    problem = error.problem or str(error)
    for pattern, sentence in _SENTENCES:
        if found := re.search(pattern, problem):
            return sentence.format(*found.groups(), label=label)
    # The reader's first sentence gives the reason, and the rest says how to mend a file.
    reason = problem.partition(". ")[0].removesuffix(".")
    return f"{label} was not changed: {reason}."
