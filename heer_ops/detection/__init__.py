"""Detecting relations from positive and unlabelled pairs (HEER, section III-C)."""

from heer_ops.detection.pu import PUClassifier

__all__ = ["PUClassifier"]
