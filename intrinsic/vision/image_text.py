"""Models that embed pictures and texts in one space, such as CLIP and SigLIP."""

import functools
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, Self

import numpy as np
import torch
from PIL import Image

from ...core.extras import import_extra
from ...core.options import Width, pick_options, refuse_unknown
from ...core.torch_state import own_torch_state
from ..language.models.model import model_settings, model_source

DEFAULT_IMAGE_MODEL = "google/siglip-base-patch16-224"


class ImageTextModel(ABC):
    """A back end. Batching, caching and scaling to unit length are done for it.

    Attributes:
        batch_size: The most frames that it is given at a time.
    """

    batch_size: int = 16

    @property
    @abstractmethod
    def identity(self) -> Mapping[str, Any]:
        """JSON values that name the model and every setting that changes its embeddings."""

    @abstractmethod
    def embed_frames(self, frames: Sequence[np.ndarray]) -> np.ndarray:
        """Frames, each uint8 [height, width, 3], to [len(frames), features]."""

    @abstractmethod
    def embed_texts(self, texts: Sequence[str]) -> np.ndarray:
        """[len(texts), features]."""

    def temperature(self) -> float:
        """What the model's training divided cosines by. CLIP's is the default."""
        return 0.01

    def __deepcopy__(self, memo: object) -> Self:
        return self  # copies of a reward share their model


class LocalImageTextModel(ImageTextModel):
    """CLIP, SigLIP or one of their kind, through transformers. It loads on first use.

    Args:
        name: On the Hugging Face hub, or a folder.
    """

    def __init__(
        self, name: str = DEFAULT_IMAGE_MODEL, device: str = "cpu", batch_size: Width = 16
    ) -> None:
        if not isinstance(name, str) or not name:
            raise ValueError(f"The model's name must be text, not {name!r}.")
        self.name, self.device, self.batch_size = model_source(name), device, batch_size

    @property
    def identity(self) -> dict[str, Any]:
        return {"image_text": self.name}

    @own_torch_state(gradients=False)
    def embed_frames(self, frames: Sequence[np.ndarray]) -> np.ndarray:
        processor, network = _pretrained(self.name, self.device)
        pictures = [Image.fromarray(frame) for frame in frames]  # so no axis is guessed
        inputs = processor.image_processor(pictures, return_tensors="pt")
        return _features(network.get_image_features(**inputs.to(self.device, network.dtype)))

    @own_torch_state(gradients=False)
    def embed_texts(self, texts: Sequence[str]) -> np.ndarray:
        processor, network = _pretrained(self.name, self.device)
        limit = network.config.text_config.max_position_embeddings
        for text in texts:
            if (length := len(processor.tokenizer(text, verbose=False)["input_ids"])) > limit:
                raise ValueError(
                    f"The prompt {text[:60]!r} has {length} tokens, and {self.name} reads {limit}."
                )
        # SigLIP reads a text from its last position, and was trained with all positions filled.
        padding = {"padding": "max_length", "max_length": limit}
        inputs = processor.tokenizer(list(texts), **padding, return_tensors="pt")
        return _features(network.get_text_features(**inputs.to(self.device)))

    @own_torch_state(gradients=False)
    def temperature(self) -> float:
        _, network = _pretrained(self.name, self.device)
        return float(network.logit_scale.float().neg().exp())


ImageModelChoice = str | Mapping[str, Any] | ImageTextModel


def make_image_model(choice: ImageModelChoice) -> ImageTextModel:
    """From a model's name, or a mapping of its settings."""
    if isinstance(choice, ImageTextModel):
        return choice
    options = model_settings(choice, "an ImageTextModel")
    refuse_unknown("setting of an image-text model", options, LocalImageTextModel)
    return LocalImageTextModel(**pick_options(LocalImageTextModel, options))


def _features(output: Any) -> np.ndarray:
    """Before version 5, transformers gives the features themselves."""
    return getattr(output, "pooler_output", output).float().cpu().numpy()


@functools.lru_cache(maxsize=2)
def _pretrained(name: str, device: str) -> tuple[Any, Any]:
    """The processor and the network, shared by all rewards of this process."""
    transformers = import_extra("transformers", "vision", "An image-text model")
    with torch.random.fork_rng(devices=[]):
        if not hasattr(config := transformers.AutoConfig.from_pretrained(name), "vision_config"):
            raise ValueError(_not_image_text(name, config))
        dtype = torch.float32 if device == "cpu" else "auto"
        network = transformers.AutoModel.from_pretrained(name, dtype=dtype)
        if not hasattr(network, "get_text_features"):
            raise ValueError(_not_image_text(name, config))
        return transformers.AutoProcessor.from_pretrained(name), network.to(device).eval()


def _not_image_text(name: str, config: Any) -> str:
    return (
        f"{name} is a {config.model_type} model, which does not embed both pictures and texts as "
        "CLIP and SigLIP do. rl_vlm_f can ask a model that writes, if a server runs it: model.url."
    )
