"""Seeing a creature in a picture: where it is, its body plan and its parts.

Importing this loads neither NumPy nor the model. Only `look` and the worker process do.
"""

from bot.vision.eyes import Eyes
from bot.vision.looking import look
from bot.vision.result import Doubt, Look
from bot.vision.weights import ModelState, model_state

__all__ = ["Doubt", "Eyes", "Look", "ModelState", "look", "model_state"]
