"""Each method is its networks and its named loss terms. The trainer knows no more of it."""

import torch

from hanmo.gan.methods.cycle import AttentionGAN, Cycle, PaperText
from hanmo.gan.methods.funit import Funit
from hanmo.gan.methods.method import Method
from hanmo.gan.methods.ugatit import Ugatit
from hanmo.gan.settings import Settings

_OWN_CLASS: dict[str, type[Method]] = {
    "attentiongan": AttentionGAN,
    "ugatit": Ugatit,
    "funit": Funit,
}


def build(settings: Settings, fonts: int) -> Method:
    """A method's untrained networks, for this many fonts with the source among them."""
    kind = PaperText if settings.follow == "text" else _OWN_CLASS.get(settings.method, Cycle)
    with torch.random.fork_rng([]):
        torch.default_generator.manual_seed(settings.seed)
        return kind(settings, fonts)
