"""What lets a training script resume."""

import torch

from hanmo.core.files import replacing


def resume(path, net, optimiser):
    """Load a checkpoint if there is one, and return the steps that it had done."""
    if not path.exists():
        return 0
    step, weights, moments = torch.load(path, weights_only=True)
    net.load_state_dict(weights)
    optimiser.load_state_dict(moments)
    return step


def save(path, step, net, optimiser):
    with replacing(path) as draft:
        torch.save((step, net.state_dict(), optimiser.state_dict()), draft)
