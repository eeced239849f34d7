"""Each loss against values worked out by hand, with networks simple enough to follow.

The source is flat −0.5 and the target flat +0.5. G adds 0.2 and F halves, so G(x) = −0.3,
F(G(x)) = −0.15, G(y) = 0.7, F(y) = 0.25, G(F(y)) = 0.45 and F(x) = −0.25. A critic's score and
features are the image itself.
"""

from math import exp, log, pi, sin

import pytest
import torch
from torch import nn

from hanmo.gan.batches import Batch, Side
from hanmo.gan.methods import build
from hanmo.gan.methods.tasks import rearranged
from hanmo.gan.settings import choose
from hanmo.gan.texture import texture_loss


class Stand(nn.Module):
    def __init__(self, function):
        super().__init__()
        self.forward = function


def flat(value, font=0, codes=(), skeleton=0):
    skeletons, bits = torch.zeros(2, 1, 32, 32), torch.zeros(2, 32)
    skeletons[..., 0, :skeleton], bits[:, list(codes)] = 1, 1
    labels = torch.full((2,), font)
    return Side(torch.full((2, 1, 32, 32), value), skeletons, labels, bits, labels)


X, Y = flat(-0.5, 0, codes=range(8), skeleton=16), flat(0.5, 1, codes=range(2), skeleton=32)


def method_of(name, paired=False, **changes):
    """At the published weights, with the networks above. U-GAT-IT's logit is the input's mean."""
    settings = choose(name, "paper", paired, size=32, width=4, blocks=1, channels=1, **changes)
    method = build(settings, fonts=2)
    for k, change in enumerate((lambda x: x + 0.2, lambda x: x / 2)[: len(method.generators)]):
        method.generators[k] = Stand(lambda x, f=change: (f(x[:, :1]), x[:, 0].mean((1, 2))))
    for k, critic in enumerate(method.critics):
        if hasattr(critic, "task"):
            critic.body = Stand(lambda x: [x] * 5)
        else:
            method.critics[k] = Stand(lambda x: [x] * 4)
    return method


def losses(method, truth=None):
    batch = Batch(X, Y, truth)
    terms, fakes = method.generator_losses(batch)
    assert all(map(torch.equal, fakes, method.forge(batch)))
    return {name: t.item() for name, t in (terms | method.critic_losses(batch, fakes)).items()}


def approx(expected):
    return pytest.approx(expected, rel=5e-4)


ADVERSARIAL = 1.3**2 + 0.75**2
CYCLE, IDENTITY = 0.35 + 0.05, 0.2 + 0.25
CRITIC = (0.5**2 + 0.3**2) + (1.5**2 + 0.25**2)
CYCLEGAN = {
    "adversarial": ADVERSARIAL,
    "cycle": 10 * CYCLE,
    "identity": 5 * IDENTITY,
    "critic": CRITIC / 2,
}


@pytest.mark.parametrize("name", ["cyclegan", "attentiongan"])
@pytest.mark.parametrize("merged", [False, True])
def test_cyclegan(name, merged):
    method = method_of(name)
    method.merge_passes = merged
    assert losses(method) == approx(CYCLEGAN)


def test_sgce():
    # F(G(x)) is a solid square, which thins to one pixel, and G(F(y)) is blank.
    skeleton = 0.001 * (16 + 1 + 32) / 32**2
    assert losses(method_of("sgce", skeleton_loss="none")) == approx(
        CYCLEGAN | {"cycle": CYCLE, "identity": IDENTITY / 2, "skeleton": skeleton}
    )


def surprise(logit):
    return -log(1 / (1 + exp(-logit)))


def test_sgce_as_in_the_text():
    assert losses(method_of("sgce", follow="text", skeleton_loss="none")) == approx(
        {
            "adversarial": surprise(-0.3) + surprise(-0.15),
            "cycle": 0.35,
            "skeleton": 0.001 * (16 + 1) / 32**2,
            "critic": surprise(0.5) + surprise(0.3) + surprise(-0.5) + surprise(0.15),
        }
    )


def with_head(name, head):
    method = method_of(name)
    for critic in method.critics:
        critic.task.head = Stand(head)
    return losses(method)


def test_strokegan_charges_a_fake_with_its_sources_code():
    def error(value, bits):
        return (bits * (value - 1) ** 2 + (32 - bits) * value**2) / 32

    assert with_head("strokegan", lambda features: features[:, :, 0]) == approx(
        CYCLEGAN
        | {
            "strokes": 0.18 * (error(-0.3, 8) + error(0.25, 2)),
            "critic_strokes": 0.18 * (error(0.5, 2) + error(-0.5, 8)),
        }
    )


def test_skegan_charges_a_fake_with_its_sources_skeleton():
    def error(value, cells):
        return (cells * (value - 1) ** 2 + (16 - cells) * value**2) / 16

    assert with_head("skegan", lambda features: features[..., ::8, ::8]) == approx(
        CYCLEGAN
        | {
            "skeleton_map": 0.18 * (error(-0.3, 2) + error(0.25, 4)),
            "critic_skeleton_map": 0.18 * (error(0.5, 4) + error(-0.5, 2)),
        }
    )


def test_sqgan():
    def entropy(value, arrangement):  # the logits are (value, 0, 0, 0)
        return log(exp(value) + 3) - (value if arrangement == 0 else 0)

    assert with_head("sqgan", lambda pooled: pooled * torch.tensor([1, 0, 0, 0])) == approx(
        CYCLEGAN
        | {
            "quarters": entropy(-0.3, 0) + entropy(0.25, 1),
            "critic_quarters": entropy(0.5, 1) + entropy(-0.5, 0),
        }
    )


def test_sqgans_arrangements():
    quarters = torch.tensor([[1, 2], [3, 4]]).expand(4, 1, 2, 2)
    assert rearranged(quarters, torch.arange(4)).flatten(1).tolist() == [
        [1, 2, 3, 4],
        [2, 1, 4, 3],
        [3, 4, 1, 2],
        [4, 3, 2, 1],
    ]


def test_ugatit():
    assert losses(method_of("ugatit")) == approx(
        {
            "adversarial": 4 * ADVERSARIAL,
            "cycle": 10 * CYCLE,
            "identity": 10 * IDENTITY,
            "cam": 1000 * (2 * surprise(-0.5) + 2 * surprise(0.5)),
            "critic": 4 * CRITIC,
        }
    )


def test_funit():
    # The generator gives content/2 + style/4: −0.125 for the translation and −0.375 for itself.
    # The critic scores an image of font 0 as it is, and one of font 1 doubled.
    method = method_of("funit")
    method.generators[0] = Stand(lambda x, *styles: [x / 2 + style / 4 for style in styles])
    method.critics[0] = Stand(lambda x, fonts: (x * (1 + fonts.view(-1, 1, 1, 1)), x.mean((2, 3))))
    pixels = 2 * 32 * 32
    assert losses(method) == approx(
        {
            "adversarial": (0.25 + 0.375) / 2,
            "features": 0.625 + 0.125,
            "reconstruction": 0.1 * 0.125,
            "critic": 0 + 0.75,
            "critic_penalty": 10 * pixels * (2 / pixels) ** 2 / 2,
        }
    )


def test_pairs_add_one_term():
    assert losses(method_of("cyclegan", paired=True), flat(0.1)) == approx(CYCLEGAN | {"paired": 4})


def test_one_way_the_true_character_replaces_the_cycle():
    method = method_of("sgce", paired=True, cycle_weight=0, skeleton_loss="none")
    assert losses(method, flat(0.1, skeleton=8)) == approx(
        {
            "adversarial": 1.3**2,
            "paired": 10 * 0.4,
            "features": 2.5 * 4 * 0.4,
            "texture": 5 * 0.3 * log((1 - 0.1**2 + 0.001) / (1 - 0.3**2 + 0.001)),
            "skeleton": 0.001 * (8 + 1) / 32**2,
            "critic": (0.5**2 + 0.3**2) / 2,
        }
    )


def test_texture_counts_each_pattern_wherever_it_lies():
    # Left black and right white, a patch holds three of the 35 patterns: the odd cosines across it.
    edge, blank = torch.tensor([-1.0] * 3 + [1] * 3).expand(1, 1, 6, 6), torch.ones(1, 1, 6, 6)
    strengths = [2**0.5 / sin(k * pi / 12) for k in (1, 3, 5)]
    expected = sum(log(1 + strength / 0.001) for strength in strengths) / 35
    assert texture_loss(edge, blank).item() == pytest.approx(expected, rel=1e-3)
    assert texture_loss(edge, -edge) == 0
