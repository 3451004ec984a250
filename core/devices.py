"""The devices that users name."""

import torch


def parse_device(device: str | torch.device) -> torch.device:
    """`device` as a torch device, if this machine has it."""
    try:
        device = torch.device(device)
    except (RuntimeError, TypeError) as error:
        raise ValueError(
            f"Unknown device {device!r}: device must be 'cpu', 'cuda' or 'cuda:N'."
        ) from error
    if device.type == "cuda" and (device.index or 0) >= (count := torch.cuda.device_count()):
        raise ValueError(f"device='{device}', but torch finds {count} CUDA devices.")
    return device


def resolve_device(device: str | torch.device) -> torch.device:
    """`device` as a torch device, if this machine has it and it can keep statistics."""
    device = parse_device(device)
    if device.type == "mps":
        raise ValueError("device='mps' lacks the float64 that the statistics need. Use 'cpu'.")
    return device
