"""The types of entity that heer keeps."""

from typing import Literal, get_args

EntityType = Literal["PER", "ORG", "LOC"]
ENTITY_TYPES: tuple[EntityType, ...] = get_args(EntityType)
