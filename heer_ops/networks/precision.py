"""Run a network in the fastest number format that the machine supports."""

from typing import Literal

import torch
from torch import Tensor, nn

Precision = Literal["float32", "float16", "bfloat16", "int8"]


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def fastest_precision() -> Precision:
    if torch.cuda.is_available():
        return "float16"
    # Without these instructions bfloat16 is emulated, and slower than float32.
    if torch.cpu.get_capabilities().get("avx512_bf16"):
        return "bfloat16"
    if torch.backends.quantized.engine in ("x86", "fbgemm"):
        return "int8"
    return "float32"


def convert(network: nn.Module, precision: Precision) -> None:
    """Convert `network` in place, and move it to the GPU if there is one."""
    if precision == "int8":
        _quantise_linear_layers(network)
    else:
        network.to(best_device(), getattr(torch, precision))


def _quantise_linear_layers(module: nn.Module) -> None:
    for name, child in module.named_children():
        if isinstance(child, nn.Linear):
            setattr(module, name, Int8Linear(child))
        else:
            _quantise_linear_layers(child)


class Int8Linear(nn.Module):
    """A linear layer in 8-bit integers, with one scale per token and one per output.

    torch's dynamic quantisation has one scale per batch. A few outlying tokens then cost all the
    others their precision, and a text's tags depend on its neighbours in the batch.
    """

    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        weight = linear.weight.detach().float()  # (outputs, inputs)
        # Seven bits, because AVX2 adds pairs of products in 16 bits, where eight would overflow.
        scales = weight.abs().amax(dim=1).clamp_min(1e-12) / 63
        zeros = torch.zeros(len(weight), dtype=torch.long)
        integers = torch.quantize_per_channel(weight, scales, zeros, 0, torch.qint8)
        self.packed_weight = torch.ops.quantized.linear_prepack(integers, None)
        self.bias = torch.zeros(len(weight)) if linear.bias is None else linear.bias.detach().float()

    def forward(self, inputs: Tensor) -> Tensor:
        peak = inputs.abs().amax(dim=-1, keepdim=True).clamp_min_(1e-12)  # (texts, tokens, 1)
        outputs = torch.ops.quantized.linear_with_input_q_dq_qweight_dq_output_fp32(
            inputs / peak, 1 / 127, 128, self.packed_weight
        )
        return torch.addcmul(self.bias, outputs, peak, out=outputs)
