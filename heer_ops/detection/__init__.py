"""Detecting relations from positive and unlabelled pairs (HEER, section III-C)."""

from typing import TYPE_CHECKING

from heer_ops.lazy_imports import on_first_use

if TYPE_CHECKING:
    from heer_ops.detection.pu import PUClassifier

__all__ = ["PUClassifier"]
__getattr__ = on_first_use(__name__, PUClassifier="pu")
