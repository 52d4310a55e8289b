"""Parameters that come in rows, of which one step touches few."""

import torch
from torch import Tensor, nn


class Table(nn.Module):
    """Trained by Adagrad with one sum for each row, so that a step costs only the rows that it read."""

    values: Tensor
    squares: Tensor

    def __init__(self, values: Tensor, rate: float = 1) -> None:
        super().__init__()
        self.register_buffer("values", values)
        self.register_buffer("squares", torch.zeros(len(values)))
        self.rate = rate
        self._read: list[tuple[Tensor, Tensor]] = []

    def forward(self, ids: Tensor) -> Tensor:
        rows = self.values.index_select(0, ids.flatten())
        if self.training and torch.is_grad_enabled():
            self._read.append((ids.flatten(), rows.requires_grad_()))
        return rows.view(*ids.shape, *rows.shape[1:])

    @torch.no_grad()
    def step(self, learning_rate: float) -> None:
        """Follow the gradients of the rows that were read since the last step."""
        read = [(ids, rows.grad.flatten(1)) for ids, rows in self._read if rows.grad is not None]
        self._read.clear()
        if not read:
            return
        ids, places = torch.cat([ids for ids, _ in read]).unique(return_inverse=True)
        gradients = self.values.new_zeros(len(ids), read[0][1].shape[1])
        for own, (_, gradient) in zip(places.split([len(ids) for ids, _ in read]), read, strict=True):
            gradients.index_add_(0, own, gradient)
        squares = self.squares[ids] + gradients.norm(dim=1).square() / gradients.shape[1]
        self.squares[ids] = squares
        scales = -learning_rate * self.rate / (squares.sqrt() + 1e-10)
        self.values.flatten(1).index_add_(0, ids, gradients.mul_(scales[:, None]))
