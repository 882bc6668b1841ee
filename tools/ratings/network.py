"""The network: MiniLM's six layers, with half of each feed-forward block cut away."""

import torch
from tagger import Speller, Tagger
from torch import Tensor, nn
from torch.nn.functional import dropout, gelu
from transformers import AutoModel
from vocabulary import ENGLISH

WIDTH, HEADS, INNER, LONGEST = 384, 12, 768, 320
DROPOUT = 0.1


class Layer(nn.Module):
    def __init__(self, bert: nn.Module) -> None:
        super().__init__()
        attention = bert.get_submodule("attention.self")
        self.qkv = nn.Linear(WIDTH, 3 * WIDTH)
        for name in ("weight", "bias"):
            parts = [attention.get_parameter(f"{part}.{name}").data for part in ("query", "key", "value")]
            self.qkv.get_parameter(name).data = torch.cat(parts)
        self.mix, self.norm_1 = (bert.get_submodule(f"attention.output.{name}") for name in ("dense", "LayerNorm"))
        self.widen, self.narrow = (bert.get_submodule(f"{name}.dense") for name in ("intermediate", "output"))
        self.norm_2 = bert.get_submodule("output.LayerNorm")

    def attend(self, states: Tensor, mask: Tensor | None) -> Tensor:
        query, key, value = self.qkv(states).unflatten(2, (3, HEADS, -1)).permute(2, 0, 3, 1, 4).unbind()
        scores = query @ key.transpose(2, 3) * (WIDTH // HEADS) ** -0.5
        heard = (scores if mask is None else scores + mask).softmax(3) @ value
        return self.norm_1(states + dropout(self.mix(heard.transpose(1, 2).flatten(2)), DROPOUT, self.training))

    def forward(self, states: Tensor, mask: Tensor | None) -> Tensor:
        states = self.attend(states, mask)
        return self.norm_2(states + dropout(self.narrow(gelu(self.widen(states))), DROPOUT, self.training))

    @torch.no_grad()
    def prune(self, attended: Tensor) -> None:
        """Keep the units that matter most on these states, and refit them to do the work of all."""
        active = gelu(self.widen(attended))
        wanted = self.narrow(active)
        kept = (active.std(0) * self.narrow.get_parameter("weight").norm(dim=0)).topk(INNER).indices
        centred = active[:, kept] - active[:, kept].mean(0)
        old = self.narrow.get_parameter("weight")[:, kept]
        gram = centred.T @ centred
        missing = wanted - wanted.mean(0) - centred @ old.T
        new = old + torch.linalg.solve(gram + 0.05 * gram.diag().mean() * torch.eye(INNER), centred.T @ missing).T
        widen, narrow = nn.Linear(WIDTH, INNER), nn.Linear(INNER, WIDTH)
        widen.weight.data, widen.bias.data = (self.widen.get_parameter(name)[kept] for name in ("weight", "bias"))
        narrow.weight.data, narrow.bias.data = new.contiguous(), wanted.mean(0) - new @ active[:, kept].mean(0)
        self.widen, self.narrow = widen, narrow


class Network(Tagger):
    def __init__(self, embeddings: Tensor, spell: Speller) -> None:
        super().__init__(WIDTH, spell)
        bert = AutoModel.from_pretrained(ENGLISH)
        self.pieces = nn.Embedding.from_pretrained(embeddings, freeze=False, sparse=True)
        places = bert.embeddings.position_embeddings.weight[:LONGEST] + bert.embeddings.token_type_embeddings.weight[0]
        self.places, self.norm = nn.Parameter(places.detach()), bert.embeddings.LayerNorm
        self.layers = nn.ModuleList(Layer(layer) for layer in bert.encoder.layer)

    def forward(self, pieces: Tensor) -> Tensor:
        return self.encode(self.pieces(pieces.clamp(min=0)), (pieces < 0)[:, None, None] * -1e4)

    def encode(self, embedded: Tensor, mask: Tensor | None = None) -> Tensor:
        states = self.norm(embedded + self.places[: embedded.size(1)])
        for layer in self.layers:
            states = layer(states, mask)
        return states

    @torch.no_grad()
    def prune(self, pieces: Tensor) -> None:
        """`pieces` is a batch of typical text, with no padding."""
        states = self.norm(self.pieces(pieces) + self.places[: pieces.size(1)])
        for layer in self.layers:
            assert isinstance(layer, Layer)
            layer.prune(layer.attend(states, None).flatten(0, 1))
            states = layer(states, None)
