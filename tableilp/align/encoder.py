"""Embeddings of sentences, and of their words in context, from MiniLM through onnxruntime."""

import os
import threading
from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache
from hashlib import sha256
from itertools import chain
from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np

from tableilp.align import tuning
from tableilp.align.pieces import Cutter
from tableilp.arrays import Array
from tableilp.errors import TableILPError, unknown
from tableilp.knowledge.cache import code_digest
from tableilp.notices import notify, track
from tableilp.text.words import Token

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
FILES = ("onnx/model_quantized.onnx", "tokenizer.json")
ALIGNERS = ("auto", "semantic", "lexical")
DIMENSIONS = 384
HUB_PATIENCE = 5.0  # seconds
_SHARE, _BATCH = 512, 16  # texts for a thread at a time, and for a call of the model
_ENCODING = (
    *("text/words.py", "text/stopwords.py"),
    *("align/pieces.py", "align/tuning.*", "align/encoder.py", "align/vectors.py"),
)
Kept = TypeVar("Kept")


class Encoded(NamedTuple):
    sentence: Array
    """A unit vector."""
    tokens: list[Token]
    """Its words; of a long text, the last."""
    words: Array
    """A vector for each of them, in its context."""


class Encoder:
    def __init__(self, folder: Path) -> None:
        import onnxruntime

        model, vocabulary = (folder / name for name in FILES)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        try:
            original = model.read_bytes()
            content = sha256(original)
            tuned = tuning.tuned(original, content.hexdigest())
            # Folded constants would keep its integer products from being fused, and slow it.
            self._session = onnxruntime.InferenceSession(
                tuned or original,
                options,
                ["CPUExecutionProvider"],
                disabled_optimizers=["ConstantFolding"],
            )
            self.cutter = Cutter(vocabulary)
        except Exception as error:  # neither library has a common base class for its errors
            raise TableILPError(
                f"cannot load the model in {folder}, which must hold {' and '.join(FILES)}"
            ) from error
        content.update(code_digest(_ENCODING).encode() + vocabulary.read_bytes())
        self.digest = content.hexdigest()
        """Of all that cached vectors depend on."""
        self.folder = folder
        self.embed = lru_cache(maxsize=4096)(lambda text: self.encode([text])[0].sentence)
        self._batch = _BATCH if tuned else 1  # in another model's batch, neighbours move a text

    def encode(self, texts: Sequence[str]) -> list[Encoded]:
        """Only texts of one length go together, as padding would change their rounding."""
        cut, found = [*map(self.cutter.cut, texts)], {}
        by_length = defaultdict(list)
        for place, each in enumerate(cut):
            by_length[len(each.ids)].append(place)
        for places in by_length.values():
            for start in range(0, len(places), self._batch):
                batch = places[start : start + self._batch]
                ids = np.array([cut[place].ids for place in batch])
                ones = np.ones_like(ids)
                inputs = {"input_ids": ids, "attention_mask": ones, "token_type_ids": ones - 1}
                for place, states in zip(batch, self._session.run(None, inputs)[0]):
                    total, (_, read, within) = states.sum(axis=0), cut[place]
                    found[place] = Encoded(total / np.sqrt(total @ total), read, within @ states)
        return [found[place] for place in range(len(texts))]

    def encode_all(
        self, texts: Sequence[str], keep: Callable[[Encoded], Kept], description: str
    ) -> list[Kept]:
        """What is to be kept of many texts, which are encoded on all cores."""

        def some(start: int) -> list[Kept]:
            return list(map(keep, self.encode(texts[start : start + _SHARE])))

        starts = range(0, len(texts), _SHARE)
        pool = ThreadPoolExecutor(usable_cores())
        try:
            return list(chain(*track(pool.map(some, starts), description, len(starts))))
        finally:
            pool.shutdown(cancel_futures=True)


SCALE = 400.0  # components of MiniLM's unit vectors stay within about 0.3


def quantise(vectors: Array) -> Array:
    return np.clip(np.rint(vectors * SCALE), -127, 127).astype(np.int8)


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _fetch() -> Path:
    from huggingface_hub import try_to_load_from_cache

    paths = [try_to_load_from_cache(REPOSITORY, name, revision=REVISION) for name in FILES]
    if all(isinstance(path, str) for path in paths):
        return Path(str(paths[-1])).parent
    from huggingface_hub import hf_hub_download

    try:
        _reach_hub()
        paths = [hf_hub_download(REPOSITORY, name, revision=REVISION) for name in FILES]
    except Exception as error:  # the hub's client raises its HTTP library's errors too
        raise TableILPError(f"cannot download {REPOSITORY} ({type(error).__name__})") from error
    return Path(str(paths[-1])).parent


def _reach_hub() -> None:
    """Fail within seconds when offline. The client's own retries take most of a minute."""
    from huggingface_hub import get_hf_file_metadata, hf_hub_url

    answered: Future[object] = Future()

    def ask() -> None:
        try:
            url = hf_hub_url(REPOSITORY, FILES[-1], revision=REVISION)
            answered.set_result(get_hf_file_metadata(url, timeout=HUB_PATIENCE))
        except Exception as error:
            answered.set_exception(error)

    threading.Thread(target=ask, daemon=True).start()
    answered.result(HUB_PATIENCE)


_encoder_in = lru_cache(maxsize=2)(Encoder)


def load_encoder(aligner: str, folder: str | Path | None = None) -> Encoder | None:
    """The encoder that an aligner calls for; None means lexical alignment."""
    if aligner not in ALIGNERS:
        raise unknown("aligner", aligner, ALIGNERS)
    if aligner == "lexical":
        return None
    folder = folder or os.environ.get("TABLEILP_MODEL")
    try:
        return _encoder_in(Path(folder) if folder else _fetch())
    except TableILPError as error:
        if aligner == "semantic" or folder:
            raise TableILPError(f"{error}. Name its folder, or use the lexical aligner.") from None
        notify(f"Aligning lexically: {error}.")
        return None
