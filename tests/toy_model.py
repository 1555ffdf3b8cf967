"""A model folder in MiniLM's layout, whose network only looks up a random vector for each word."""

import json
from pathlib import Path

import numpy as np

from tableilp.align.encoder import DIMENSIONS, FILES

_FLOAT, _INT64 = 1, 7


def _varint(number):
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + _varint(number >> 7)


def _message(*fields):
    """Protocol buffers' wire format, from pairs of a field's number and its value."""
    content = b""
    for number, value in fields:
        if isinstance(value, int):
            content += _varint(number << 3) + _varint(value)
        else:
            data = value.encode() if isinstance(value, str) else value
            content += _varint(number << 3 | 2) + _varint(len(data)) + data
    return content


def _port(name, kind):
    return _message((1, name), (2, _message((1, _message((1, kind))))))


def write_model(folder, words, seed=0):
    vocabulary = {word: number for number, word in enumerate(["[UNK]", "[CLS]", "[SEP]", *words])}
    table = np.random.default_rng(seed).normal(size=(len(vocabulary), DIMENSIONS)).astype("<f4")
    shape = [(1, size) for size in table.shape]
    graph = _message(
        (1, _message((1, "table"), (1, "input_ids"), (2, "states"), (4, "Gather"))),
        (2, "toy"),
        (5, _message(*shape, (2, _FLOAT), (8, "table"), (9, table.tobytes()))),
        *((11, _port(name, _INT64)) for name in ("input_ids", "attention_mask", "token_type_ids")),
        (12, _port("states", _FLOAT)),
    )
    tokenizer = {
        "version": "1.0",
        "added_tokens": [],
        "normalizer": {"type": "Lowercase"},
        "pre_tokenizer": {"type": "BertPreTokenizer"},
        "post_processor": {"type": "BertProcessing", "cls": ["[CLS]", 1], "sep": ["[SEP]", 2]},
        "model": {
            "type": "WordPiece",
            "unk_token": "[UNK]",
            "continuing_subword_prefix": "##",
            "max_input_chars_per_word": 100,
            "vocab": vocabulary,
        },
    }
    network, words_file = (Path(folder, name) for name in FILES)
    network.parent.mkdir(parents=True, exist_ok=True)
    network.write_bytes(_message((1, 8), (7, graph), (8, _message((2, 13)))))
    words_file.write_text(json.dumps(tokenizer))
