"""Sentence embeddings from MiniLM, through onnxruntime."""

import os
import threading
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache
from hashlib import sha256
from pathlib import Path

import numpy as np

from tableilp.arrays import Array
from tableilp.errors import TableILPError, unknown
from tableilp.notices import notify, track

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
FILES = ("onnx/model_quantized.onnx", "tokenizer.json")
ALIGNERS = ("auto", "semantic", "lexical")
DIMENSIONS = 384
MAX_TOKENS = 128
HUB_PATIENCE = 5.0  # seconds
_BATCH = 64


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
        content = sha256(f"{MAX_TOKENS} {SCALE}".encode())
        for path in (model, vocabulary):
            content.update(path.read_bytes())
        self.digest = content.hexdigest()
        """Of all that cached vectors depend on."""
        self.folder = folder
        self.embed = lru_cache(maxsize=4096)(self._embed)

    def _embed(self, text: str) -> Array:
        """A unit vector. Each text goes alone: in an int8 batch, its neighbours would move it."""
        text = text.encode(errors="replace").decode()  # JSON can hold half of an emoji
        ids = self._tokenizer.encode(text, padding=None, truncation=None).ids
        if len(ids) > MAX_TOKENS:  # a question ends with what it asks
            ids = ids[:1] + ids[1 - MAX_TOKENS :]
        tokens = np.array([ids], dtype=np.int64)
        ones = np.ones_like(tokens)
        inputs = {"input_ids": tokens, "attention_mask": ones, "token_type_ids": ones - 1}
        vector = self._session.run(None, inputs)[0][0].sum(axis=0)
        return vector / np.sqrt(vector @ vector)

    def knows(self, word: str) -> bool:
        """Whether the model has met the word often enough to hold it as one token."""
        return self._tokenizer.token_to_id(word) is not None

    def embed_all(self, texts: Sequence[str], description: str) -> Array:
        """Many texts, on all cores, as quantised vectors."""
        vectors = np.empty((len(texts), DIMENSIONS), dtype=np.int8)

        def fill(start: int) -> None:
            batch = [self._embed(text) for text in texts[start : start + _BATCH]]
            vectors[start : start + _BATCH] = quantise(np.array(batch))

        starts = range(0, len(texts), _BATCH)
        pool = ThreadPoolExecutor(usable_cores())
        try:
            for _ in track(pool.map(fill, starts), description, len(starts)):
                pass
        finally:
            pool.shutdown(cancel_futures=True)
        return vectors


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
