"""The networks' sizes, and the tuned path against the plain one."""

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from support import METHODS, squares_of
from torch.nn.functional import conv2d, pad

from hanmo.gan.batches import Batches
from hanmo.gan.devices import Team
from hanmo.gan.methods import build
from hanmo.gan.networks.cyclegan import AttentionGenerator
from hanmo.gan.networks.layers import Conv, Doubling, Halving, InstanceNorm
from hanmo.gan.networks.ugatit import BlendedNorm
from hanmo.gan.networks.winograd import winograd
from hanmo.gan.settings import choose, rate_at, usual_steps
from hanmo.gan.trainer import Trainer, swap_with_pool

CPU = torch.device("cpu")


def size(network):
    return sum(weight.numel() for weight in network.parameters())


def first_losses(settings, steps=1, **options):
    fonts = [squares_of("永和九年岁在", settings.size, pen=pen) for pen in (0.04, 0.1)]
    trainer, batches = Trainer(settings, 2, CPU, Team(), **options), Batches(fonts, settings, CPU)
    return trainer, [trainer.step(batches.at(step), step, settings.rate) for step in range(steps)]


def test_sgce_has_the_stated_parameters():
    method = build(choose("sgce", "paper", False), fonts=2)
    assert [size(network) for network in method.generators] == [11_381_315] * 2
    assert [size(network) for network in method.critics] == [2_764_737] * 2
    assert method.critics[0](torch.zeros(1, 3, 128, 128))[0][-1].shape == (1, 1, 14, 14)
    assert method.generators[0].encoder[3].weight.std().item() == pytest.approx(0.02, rel=0.02)


@pytest.mark.parametrize("name", METHODS)
def test_the_skeleton_widens_only_the_generators_first_layer(name):
    plain, wide = (
        build(choose(name, "paper", False, skeleton=on, width=4, size=32), 2)
        for on in (False, True)
    )
    assert size(wide.generators[0]) - size(plain.generators[0]) == 4 * 7 * 7
    assert size(wide.critics) == size(plain.critics)


@pytest.mark.parametrize("name", METHODS)
@pytest.mark.parametrize("paired", [False, True])
def test_a_step_trains_every_network_and_uses_pairs_only_if_asked(name, paired):
    settings = choose(name, "fast", paired, skeleton=True, size=32, width=4, blocks=1, batch=2)
    trainer, (losses,) = first_losses(settings)
    assert losses["skeleton"] > 0 and ("paired" in losses) == paired
    before = dict(build(settings, 2).named_parameters())
    for label, weight in trainer.method.named_parameters():
        assert weight.ndim == 1 or not torch.equal(weight, before[label]), label


@given(
    kernel=st.integers(3, 5),
    side=st.integers(4, 14),
    count=st.integers(1, 3),
    reflect=st.booleans(),
)
def test_winograd_is_convolution(kernel, side, count, reflect):
    random, margin = torch.Generator().manual_seed(side), (kernel - 1) // 2
    images = torch.randn(count, 3, side, side, generator=random, requires_grad=True)
    weight = torch.randn(2, 3, kernel, kernel, generator=random, requires_grad=True)
    plain = conv2d(pad(images, (margin,) * 4, "reflect" if reflect else "constant"), weight)
    ours, expected = (
        [result, *torch.autograd.grad(result.sin().sum(), [images, weight])]
        for result in (winograd(images, weight, margin, reflect), plain)
    )
    torch.testing.assert_close(ours, expected, atol=2e-3, rtol=1e-3)


@pytest.mark.parametrize(
    ("make", "inputs"),
    [(lambda: Halving(64), 64), (lambda: Doubling(64), 128), (lambda: Conv(8, 3, 7), 8)],
)
def test_a_shortcut_keeps_a_layers_output_and_gradients(make, inputs):
    torch.manual_seed(0)
    layer, images = make(), torch.randn(2, inputs, 8, 8, requires_grad=True)
    results = []
    for layer.shortcut in (False, True):
        output = layer(images)
        results.append(
            [output, *torch.autograd.grad(output.sin().sum(), [images, *layer.parameters()])]
        )
    torch.testing.assert_close(*results, atol=1e-3, rtol=1e-3)
    assert type(results[0][0].grad_fn) is not type(results[1][0].grad_fn)


@pytest.mark.parametrize("name", METHODS)
def test_tuning_keeps_the_losses(name):
    settings = choose(name, "paper", False, size=32, width=16, blocks=2, batch=2, rate=1e-6)
    _, plain = first_losses(settings, steps=2, tuned=False)
    _, tuned = first_losses(settings, steps=2)
    assert tuned[0] == pytest.approx(plain[0], rel=1e-3)
    assert tuned[1] == pytest.approx(plain[1], rel=2e-2)  # after the weights have moved
    assert plain[0] != pytest.approx(plain[1], rel=2e-2)


def test_bf16_keeps_the_losses():
    settings = choose("sgce", "paper", False, size=48, width=8, blocks=2, batch=2)
    (plain,), (rough,) = (first_losses(settings, tuned=on, bf16=on)[1] for on in (False, True))
    assert rough == pytest.approx(plain, rel=0.02) and rough != pytest.approx(plain, rel=1e-5)


def test_attention_can_pass_the_input_through_without_its_skeleton():
    generator = AttentionGenerator(4, 3, 4, 1, InstanceNorm)
    generator.masks[-1].bias.data[-1] = 100
    inputs = torch.rand(2, 4, 16, 16)
    torch.testing.assert_close(generator(inputs)[0], inputs[:, :3])


def test_adalin_blends_instance_and_layer_norm():
    features = torch.tensor([[0.0, 2.0], [6.0, 8.0]]).view(1, 2, 1, 2)
    blend = 0.75 * np.array([-1, 1, -1, 1]) + 0.25 * np.array([-4, -2, 2, 4]) / 10**0.5
    result = BlendedNorm(2, rho=0.75)(features, torch.full((2,), 2.0), torch.ones(2))
    assert result.flatten().tolist() == pytest.approx(2 * blend + 1, abs=1e-4)


def test_rho_stays_between_0_and_1():
    trainer, _ = first_losses(choose("ugatit", "fast", False, size=32, width=4, rate=0.5))
    rho = torch.cat([w.flatten() for n, w in trainer.method.named_parameters() if "rho" in n])
    assert (rho.min(), rho.max()) == (0, 1)


def test_the_pool_fills_then_swaps_half_and_loses_nothing():
    pool, fakes = torch.zeros(50, 1), torch.arange(1.0, 1051)[:, None]
    given_back = swap_with_pool(pool, fakes, 0, np.random.default_rng(0))
    assert torch.equal(given_back[:50], fakes[:50])
    assert 450 < (given_back != fakes).sum() < 550
    assert torch.equal(torch.cat([pool, given_back[50:]]).sort(0).values, fakes)


def test_the_papers_schedule():
    settings = choose("sgce", "paper", False)
    steps = usual_steps(settings, epoch=2000)
    assert steps == 200 * 500
    rates = [rate_at(settings, int(share * steps), steps) for share in (0, 0.5, 0.75, 1)]
    assert rates == pytest.approx([2e-4, 2e-4, 1e-4, 0])


def test_an_epoch_shows_each_source_once_against_random_targets():
    settings = choose("sgce", "fast", False, size=32, batch=3)
    fonts = [squares_of("永和九年岁在", 32)] * 2
    steps = [Batches(fonts, settings, CPU).at(step) for step in range(2)]
    sources, targets = (
        torch.cat([getattr(b, s).images for b in steps]) for s in ("source", "target")
    )
    assert len(sources.unique(dim=0)) == 6
    assert not torch.equal(sources, targets) and steps[0].truth is None
