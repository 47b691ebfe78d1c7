"""The network of `ontolink.claims.network` in PyTorch, and how it is fitted."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from ontolink.claims.network import OUTPUTS, UNSIGNED, ZONES
from ontolink.claims.passages import CUES, FACTS, Passages
from ontolink.claims.words import FIRST_SIDE, FIRST_WORD, TYPES
from ontolink.compute.compiled import Array

from .examples import Encoded
from .vectors import Learned

VECTOR, STATE, HIDDEN = 48, 48, 64
EPOCHS, STUDENT_EPOCHS, BATCH, RATE = 11, 16, 96, 9e-3
_OWN_VECTORS = 400  # the commonest words also learn vectors of their own
_WORD_DROPOUT, _TYPE_DROPOUT, _FACT_DROPOUT, _DROPOUT = 0.25, 0.05, 0.4, 0.4


class Learner(nn.Module):
    def __init__(self, learned: Learned, state: int = STATE) -> None:
        super().__init__()
        self.usage = torch.tensor(learned.vectors) * 4
        self.cues = torch.tensor(learned.cues[:, None] >> np.arange(CUES) & 1).float()
        self.from_usage = nn.Linear(self.usage.shape[1], VECTOR, bias=False)
        self.from_cues = nn.Linear(CUES, VECTOR, bias=False)
        self.own = nn.Embedding(_OWN_VECTORS + 1, VECTOR, padding_idx=_OWN_VECTORS)
        self.zone = nn.Embedding(ZONES, VECTOR)
        self.lstm = nn.LSTM(VECTOR, state, batch_first=True, bidirectional=True)
        self.hidden = nn.Linear(6 * state + FACTS, HIDDEN)
        self.output = nn.Linear(HIDDEN, OUTPUTS)
        with torch.no_grad():
            self.from_cues.weight.normal_(0, 0.4)
            self.own.weight[:FIRST_WORD] *= 0.4
            self.own.weight[FIRST_WORD:] = 0
            self.zone.weight *= 0.3

    def embed(self, words: Tensor) -> Tensor:
        vectors = self.from_usage(self.usage[words]) + self.own(words.clamp(max=_OWN_VECTORS))
        if self.training:
            vectors = (
                vectors
                * ((torch.rand(words.shape) > _WORD_DROPOUT) | (words < FIRST_WORD))[..., None]
            )
        return vectors + self.from_cues(self.cues[words])

    def forward(self, found: Passages, rows: Array) -> Tensor:
        """The scores of some sentences that all have one length."""
        places, each = found.places[rows], torch.arange(len(rows))
        words = torch.tensor(found.words[rows, : places["size"][0]]).long()
        first, second = (torch.tensor(places[end].astype(int)) for end in ("first", "second"))
        facts = torch.tensor(found.facts[rows])
        if self.training:
            masks = (words >= FIRST_SIDE) & (words < FIRST_WORD)
            untyped = masks & (torch.rand(len(rows), 1) < _TYPE_DROPOUT)
            words = words - untyped * ((words - FIRST_SIDE) % TYPES)
            facts = _dropout(facts, _FACT_DROPOUT)
        at, ends = torch.arange(words.shape[1]), (first[:, None], second[:, None])
        zones = sum((at >= end).long() + (at > end) for end in ends)
        states, _ = self.lstm(self.embed(words) + self.zone(zones))
        parts = torch.stack([states.max(1).values, states[each, first], states[each, second]], 1)
        summary = torch.cat([half.flatten(1) for half in parts.chunk(2, 2)], 1)
        summary = _dropout(summary, _DROPOUT * self.training)
        return self.output(self.hidden(torch.cat([summary, facts], 1)).relu())

    @torch.no_grad()
    def scores(self, found: Passages, rows: Array) -> Tensor:
        self.eval()
        scores = torch.zeros(len(found.places), OUTPUTS)
        for batch in _batches(found, rows, 512):
            scores[batch] = self(found, batch)
        return scores[rows]

    @torch.no_grad()
    def weights(self) -> dict[str, Array]:
        """As `ontolink.claims.network.trained` reads them."""
        self.eval()
        halved = torch.tensor([0.5, 0.5, 1, 0.5]).repeat_interleave(self.lstm.hidden_size)
        ways = [
            [(weight.T if weight.ndim > 1 else weight) * halved for weight in way]
            for way in self.lstm.all_weights
        ]
        vectors = self.embed(torch.arange(len(self.usage)))
        scale = vectors.abs().amax(1, keepdim=True).clamp(min=1e-6) / 127
        weights = {
            "scale": scale,
            "inputs": torch.cat([inputs for inputs, *_ in ways], 1),
            "zones": torch.stack([self.zone.weight @ way[0] + way[2] + way[3] for way in ways]),
            "recurrent": torch.stack([recurrent for _, recurrent, *_ in ways]),
            "hidden": self.hidden.weight.T,
            "hidden_bias": self.hidden.bias,
            "output": self.output.weight.T,
            "output_bias": self.output.bias,
        }
        saved = {name: each.half().contiguous().numpy() for name, each in weights.items()}
        return saved | {"vectors": (vectors / scale).round().char().numpy()}


class Taught(NamedTuple):
    """Sentences with the chances that other networks gave them."""

    passages: Passages
    chances: Tensor
    weights: Array


def fit(
    learned: Learned, data: Encoded, weights: Array, seed: int, taught: Taught | None = None
) -> Learner:
    """`weights` is how often each sentence's example is drawn in an epoch. A label of a document
    does not say which sentence bears it, so each is drawn by how much it looks like the one."""
    torch.manual_seed(seed)
    chance, model, found = np.random.default_rng(seed), Learner(learned), data.passages
    average = torch.optim.swa_utils.AveragedModel(model)
    optimizer = torch.optim.AdamW(model.parameters(), RATE, weight_decay=0.05, fused=True)
    pairs, right = found.places["pair"], torch.tensor(data.right)
    several = np.flatnonzero((np.bincount(pairs)[pairs] > 1) & (weights > 0))
    # The sentence that matters is the surest of a true sign, or else the surest of a false one.
    telling = torch.where(right[:, UNSIGNED:], ~right, right)[several]
    appeal = np.ones(len(pairs))
    epochs = STUDENT_EPOCHS if taught else EPOCHS
    for epoch in range(epochs):
        if epoch and epoch % 2 == 0:
            appeal[several] = (model.scores(found, several).softmax(1) * telling).sum(1) ** 2 + 1e-4
        times = weights * appeal / np.bincount(pairs, appeal)[pairs]
        batches = [(True, rows) for rows in _drawn(found, times, chance)]
        if taught:
            batches += [(False, rows) for rows in _drawn(taught.passages, taught.weights, chance)]
        model.train()
        for step, number in enumerate(chance.permutation(len(batches))):
            done = (epoch + step / len(batches)) / epochs
            optimizer.param_groups[0]["lr"] = RATE * min(30 * done, 1.1 - done)
            labelled, rows = batches[number]
            if labelled:
                losses = loss(model(found, rows), right[rows])
            else:
                losses = -taught.chances[rows] * model(taught.passages, rows).log_softmax(1)
            optimizer.zero_grad()
            (losses.sum() / BATCH).backward()
            optimizer.step()
            if done > 0.6 and step % 20 == 0:
                average.update_parameters(model)
    return average.module


def loss(scores: Tensor, right: Tensor) -> Tensor:
    return scores.logsumexp(1) - scores.masked_fill(~right, -1e4).logsumexp(1)


def _dropout(values: Tensor, share: float) -> Tensor:
    return values * (torch.rand(values.shape) >= share) / (1 - share)


def _drawn(found: Passages, times: Array, chance: np.random.Generator) -> Iterator[Array]:
    """Batches that hold each sentence so many `times`, on average."""
    drawn = np.repeat(np.arange(len(times)), (times + chance.random(len(times))).astype(int))
    return _batches(found, chance.permutation(drawn), BATCH)


def _batches(found: Passages, rows: Array, size: int) -> Iterator[Array]:
    """Sentences of one length need no padding."""
    lengths = found.places["size"][rows]
    for length in np.unique(lengths):
        alike = rows[lengths == length]
        yield from np.array_split(alike, -(-len(alike) // size))
