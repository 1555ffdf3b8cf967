"""The yardstick for speed: google/flan-t5-base choosing a letter, on every core.

python -m benchmarks.language_model EXAM...   prints seconds a question, then accuracy.
It needs torch and transformers, and reads ARC's JSON lines without the package, so that it can
run in an environment of its own.
"""

import json
import sys
import time
from pathlib import Path

import torch
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

MODEL = "google/flan-t5-base"
SAMPLE = 150


def main(exams: list[str]) -> None:
    tokenizer = AutoTokenizer.from_pretrained(MODEL)
    model = AutoModelForSeq2SeqLM.from_pretrained(MODEL).eval()
    items = [json.loads(line) for exam in exams for line in Path(exam).read_text().splitlines()]
    items = items[:: max(1, len(items) // SAMPLE)]
    start = torch.tensor([[model.config.decoder_start_token_id]])

    def is_right(item: dict) -> bool:
        choices = dict(zip("ABCDEFGH", item["question"]["choices"]))
        options = " ".join(f"({letter}) {choice['text']}" for letter, choice in choices.items())
        prompt = f"{item['question']['stem']}\nOptions: {options}\nAnswer with the letter."
        with torch.inference_mode():
            logits = model(**tokenizer(prompt, return_tensors="pt"), decoder_input_ids=start).logits
        letter = max(choices, key=lambda each: logits[0, 0, tokenizer(each).input_ids[0]])
        return choices[letter]["label"] == item["answerKey"]

    is_right(items[0])
    began = time.perf_counter()
    right = sum(map(is_right, items))
    print((time.perf_counter() - began) / len(items), right / len(items))


if __name__ == "__main__":
    main(sys.argv[1:])
