"""Embeddings of sentences, and of their words in context, from MiniLM through onnxruntime."""

import os
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache
from hashlib import sha256
from itertools import chain, pairwise
from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np

from tableilp.arrays import Array, offsets
from tableilp.errors import TableILPError, unknown
from tableilp.knowledge.cache import code_digest
from tableilp.notices import notify, track
from tableilp.text.words import Token, tokens

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
FILES = ("onnx/model_quantized.onnx", "tokenizer.json")
ALIGNERS = ("auto", "semantic", "lexical")
DIMENSIONS = 384
MAX_TOKENS = 128
HUB_PATIENCE = 5.0  # seconds
SHARED_MEANING = 0.7  # of the sentence's mean, taken from each word: all of them hold much of it
_BATCH = 64
_ENCODING = ("text/words.py", "text/stopwords.py", "align/encoder.py", "align/vectors.py")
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
        from tokenizers import Tokenizer

        model, vocabulary = (folder / name for name in FILES)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        try:
            self._session = onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])
            self._tokenizer = Tokenizer.from_file(vocabulary).compile()
        except Exception as error:  # neither library has a common base class for its errors
            raise TableILPError(
                f"cannot load the model in {folder}, which must hold {' and '.join(FILES)}"
            ) from error
        content = sha256(code_digest(_ENCODING).encode())
        for path in (model, vocabulary):
            content.update(path.read_bytes())
        self.digest = content.hexdigest()
        """Of all that cached vectors depend on."""
        self.folder = folder
        self.embed = lru_cache(maxsize=4096)(lambda text: self.encode(text).sentence)
        self._opening, self._closing = self._tokenizer.encode("", padding=None).ids
        self._ids = lru_cache(maxsize=1 << 16)(self._tokenise)

    def _tokenise(self, text: str) -> list[int]:
        text = text.encode(errors="replace").decode()  # JSON can hold half of an emoji
        return list(self._tokenizer.encode(text, padding=None, truncation=None).ids[1:-1])

    def encode(self, text: str) -> Encoded:
        """Each text goes alone: in an int8 batch, its neighbours would move it."""
        # The tokeniser tells no offsets, so words and what parts them are tokenised apart.
        found = tokens(text)
        ends = [0, *(end for token in found for end in token[1:]), len(text)]
        parts = [self._ids(text[start:end]) for start, end in pairwise(ends)]
        ids = list(chain.from_iterable(parts))
        cut = max(len(ids) + 2 - MAX_TOKENS, 0)  # a question ends with what it asks
        pieces = np.array([[self._opening, *ids[cut:], self._closing]], dtype=np.int64)
        ones = np.ones_like(pieces)
        inputs = {"input_ids": pieces, "attention_mask": ones, "token_type_ids": ones - 1}
        states = self._session.run(None, inputs)[0][0]
        bounds = offsets([len(part) for part in parts])[1:-1].reshape(-1, 2) + 1 - cut
        bounds, total = bounds[bounds[:, 0] > 0], states.sum(axis=0)
        places = np.arange(len(states))
        within = ((bounds[:, :1] <= places) & (places < bounds[:, 1:])).astype("f4")
        within -= within.sum(axis=1, keepdims=True) * (SHARED_MEANING / len(states))
        read = found[len(found) - len(bounds) :]
        return Encoded(total / np.sqrt(total @ total), read, within @ states)

    def knows(self, word: str) -> bool:
        """Whether the model has met the word often enough to hold it as one token."""
        return self._tokenizer.token_to_id(word) is not None

    def encode_all(
        self, texts: Sequence[str], keep: Callable[[Encoded], Kept], description: str
    ) -> list[Kept]:
        """What is to be kept of many texts, which are encoded on all cores."""

        def some(start: int) -> list[Kept]:
            return [keep(self.encode(text)) for text in texts[start : start + _BATCH]]

        starts = range(0, len(texts), _BATCH)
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
