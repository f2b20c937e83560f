"""These sections derive the heavy top's motion, from the three angles to the state-space form."""

from math import cos, sin

from ...explain.blocks import Block, Formula, Words, denoised
from ...explain.equations import Section
from ...explain.sample import LaneSample
from ...physics.angles import rates_of
from .symmetric import top_of, why_not_conservative

_SYMBOLS = {
    "θ''": r"\nutation{\ddot{θ}}",
    "ψ''": r"\precession{\ddot{ψ}}",
    "φ''": r"\spin{\ddot{φ}}",
    "θ'": r"\nutation{\dot{θ}}",
    "ψ'": r"\precession{\dot{ψ}}",
    "φ'": r"\spin{\dot{φ}}",
    "sin": r" \text{sin} ",
    "cos": r" \text{cos} ",
}


def _expand_symbols(markup: str) -> str:
    for short, full in _SYMBOLS.items():
        markup = markup.replace(short, full)
    return markup


KINEMATICS: list[Block] = [
    Words("Nutation θ tilts the axis, precession ψ swings it round the vertical, and spin φ turns the body on it."),
    Formula(_expand_symbols(r"\omega{𝝎} = (ψ'sinθsinφ + θ'cosφ, |ψ'sinθcosφ − θ'sinφ, n)")),
    Formula(_expand_symbols(r"n = ψ'cosθ + φ'")),
    Words("Axes that nod and precess, but do not spin, turn at Ω. In them the moments are constant too."),
    Formula(_expand_symbols(r"𝛀 = (θ', ψ'sinθ, ψ'cosθ) |\quad \momentum{𝐋} = (I_1θ', I_1ψ'sinθ, I_3n)")),
    Formula(r"\torque{𝝉} = \momentum{\dot{𝐋}} + 𝛀 × \momentum{𝐋}"),
]
_BALANCES = (
    _expand_symbols(r"\valued{\torque{mgℓsinθ}} = \valued{I_1θ''} |− \valued{I_1ψ'^2sinθcosθ} + \valued{I_3nψ'sinθ}"),
    _expand_symbols(r"0 = \valued{I_1ψ''sinθ} + \valued{2I_1ψ'θ'cosθ} − \valued{I_3nθ'}"),
    _expand_symbols(r"0 = I_3\dot{n}, \quad \text{so} \valued{n} \text{never changes}"),
)
STATE_SPACE: list[Block] = [
    Words("Solved for the accelerations, these are the state-space form."),
    Formula(_expand_symbols(r"𝐱 = (\nutation{θ}, \precession{ψ}, \spin{φ}, θ', ψ', φ')")),
    Formula(_expand_symbols(r"θ'' = (mgℓ − I_3nψ' + I_1ψ'^2cosθ)sinθ / I_1")),
    Formula(_expand_symbols(r"ψ'' = \frac{I_3nθ' − 2I_1ψ'θ'cosθ}{I_1sinθ} |\quad φ'' = ψ'θ'sinθ − ψ''cosθ")),
]


def derivation(lane: LaneSample) -> list[Block]:
    return [*KINEMATICS, *balances(lane), *STATE_SPACE]


def balances(lane: LaneSample) -> list[Block]:
    """Return the balance of torque against the rate of change of L about each of three axes, with live values."""
    theta = lane.angles[0]
    reason = why_not_conservative(lane.system)
    if reason or sin(theta) < 1e-6:
        plain = [Formula(markup.replace(r"\valued", "")) for markup in _BALANCES]
        return [
            *plain,
            Words(f"No live numbers: {reason or 'ψ has no meaning at the pole'}.", "text"),
        ]
    top = top_of(lane.system)
    rates = rates_of(lane.angles, lane.state.omega)
    io, i3, mgl = top  # These are the transverse moment Iₒ, the axial moment I₃ and the weight's moment mgℓ.
    theta_dot, psi_dot, _ = rates
    n = lane.state.omega[2]  # The spin about the top's own axis.
    theta_ddot, psi_ddot, _ = top.accelerations(theta, rates)
    s = sin(theta)
    c = cos(theta)
    # Each row has the values for one of `_BALANCES`, in the order in which its terms are written.
    terms = (
        (mgl * s, io * theta_ddot, io * psi_dot * psi_dot * s * c, i3 * n * psi_dot * s),
        (io * psi_ddot * s, 2 * io * psi_dot * theta_dot * c, i3 * n * theta_dot),
        (n,),
    )
    blocks: list[Block] = [
        Words("About the line of nodes, across the axis and along it. Each tag is its term's value now."),
        *(Formula(markup, denoised(row, abs(mgl))) for markup, row in zip(_BALANCES, terms, strict=True)),
    ]
    if not lane.coupled:
        blocks.append(
            Words(f"“{lane.title}” does not obey these: the numbers are what a real top would do from here.", "text")
        )
    return blocks


SECTIONS = {
    "top": Section("The heavy top", lambda lane, _: derivation(lane)),
    # Each of the derivation's three parts fills a slide. The Equations tab does not list them.
    "top-angles": Section("The top's spin and momentum", lambda *_: KINEMATICS, lambda _: False),
    "top-balance": Section("The balance of torques", lambda lane, _: balances(lane), lambda _: False),
    "top-rates": Section("The top's motion", lambda *_: STATE_SPACE, lambda _: False),
}
