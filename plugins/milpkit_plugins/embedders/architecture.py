"""The settings that travel with a set of weights."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Architecture:
    width: int = 64
    message_width: int = 32
    graph_layers: int = 2
    sampled_nodes: int = 32
    attention_layers: int = 2
    attention_heads: int = 4
    text_width: int = 384
    """Training sets this to the text encoder's."""
    model_width: int = 128
    lp_iterations: int = 0
    """The simplex iterations allowed for the features of the LP relaxation; 0 leaves those out."""
    plain: bool = True
    """Whether a tool's habits, such as slack variables, are undone first."""

    # The embedding has five parts. Each has a length, and a share in the cosine of two embeddings.
    text_length: int = 48
    model_length: int = 64
    pooled_length: int = 128
    features_length: int = 96
    signature_length: int = 96
    text_share: float = 0.2
    model_share: float = 0.25
    pooled_share: float = 0.35
    features_share: float = 0.1
    signature_share: float = 0.1

    @property
    def shares(self) -> tuple[float, ...]:
        return self.text_share, self.model_share, self.pooled_share, self.features_share, self.signature_share
