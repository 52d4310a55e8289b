"""The joint embedding of the news and the KG (HEER, section III-B)."""

from typing import TYPE_CHECKING

from heer_ops.lazy_imports import on_first_use

if TYPE_CHECKING:
    from heer_ops.embedding.embedder import JointEmbedder
    from heer_ops.embedding.joint_graph import Edges, JointGraph
    from heer_ops.embedding.node_vectors import NodeVectors

__all__ = ["Edges", "JointEmbedder", "JointGraph", "NodeVectors"]
__getattr__ = on_first_use(
    __name__,
    JointEmbedder="embedder",
    Edges="joint_graph",
    JointGraph="joint_graph",
    NodeVectors="node_vectors",
)
