"""The joint embedding of the news and the KG (HEER, section III-B)."""

from heer_ops.embedding.embedder import JointEmbedder
from heer_ops.embedding.joint_graph import Edges, JointGraph
from heer_ops.embedding.node_vectors import NodeVectors

__all__ = ["Edges", "JointEmbedder", "JointGraph", "NodeVectors"]
