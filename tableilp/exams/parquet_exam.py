"""Exams in Parquet, as Hugging Face publishes them."""

from collections.abc import Iterator

from tableilp.errors import TableILPError
from tableilp.exams.drafts import Draft
from tableilp.exams.records import STEM_FIELDS, draft_from_record, field_name

PARQUET_SIGNATURE = b"PAR1"


def read_parquet(name: str, data: bytes) -> Iterator[Draft]:
    try:
        import pyarrow
        from pyarrow.parquet import ParquetFile
    except ImportError:
        cure = "Install it with: pip install 'tableilp[parquet]'"
        raise TableILPError(f"{name}: reading Parquet needs pyarrow. {cure}") from None
    try:
        file = ParquetFile(pyarrow.BufferReader(data))
        if any(field_name(column) in STEM_FIELDS for column in file.schema_arrow.names):
            batches = file.iter_batches(batch_size=1024, use_threads=False)
            for number, record in enumerate((r for each in batches for r in each.to_pylist()), 1):
                yield draft_from_record(record, f"{name}, row {number}")
    except (pyarrow.ArrowException, OSError, ValueError):
        raise TableILPError(f"{name}: the Parquet file is damaged. Fetch it again.") from None
