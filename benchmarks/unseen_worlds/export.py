"""A business database export: wide tables, joined by ids, full of irrelevant columns."""

from datetime import date, timedelta
from pathlib import Path
from random import Random

from .data import Row, Tables, balanced, shuffled
from .exam import draw_exam, write_files
from .export_asks import ASKS
from .names import Names, Style

COUNTS = {
    "lookup": 9,
    "chain2": 9,
    "chain3": 9,
    "chain4": 9,
    "direction": 8,
    "relation": 8,
    "conditions": 8,
}

# Table: rows, total columns, meaningful columns. After "=" comes "id" (1, 2, ... in every table, so
# only the header tells which table is meant), "ORD-" (a code), a style of name (all distinct),
# "@table" (that table's first column) or the name of a shared pool.
SCHEMA = {
    "regions": (50, 5, "id=id region_name=capital"),
    "offices": (50, 10, "id=id office_name=capital region_id=@regions"),
    "departments": (50, 8, "id=id department_name=capital office_id=@offices"),
    "employees": (200, 22, "id=id full_name=double department_id=@departments job_title=title"),
    "customers": (
        300,
        30,
        "id=id company_name=double billing_city=city shipping_city=city "
        "industry=industry account_manager_id=@employees",
    ),
    "contacts": (400, 12, "id=id contact_name=double customer_id=@customers"),
    "suppliers": (80, 16, "supplier_code=SUP- supplier_name=double country=country"),
    "categories": (50, 5, "id=id category_name=lower"),
    "products": (
        250,
        26,
        "sku=SKU- product_name=capital category_id=@categories "
        "supplier_code=@suppliers brand=brand material=material",
    ),
    "warehouses": (50, 9, "id=id warehouse_name=capital region_id=@regions"),
    "inventory": (400, 8, "id=id sku=@products warehouse_id=@warehouses"),
    "carriers": (50, 7, "id=id carrier_name=capital"),
    "orders": (
        400,
        28,
        "order_number=ORD- customer_id=@customers sales_rep_id=@employees campaign_id=@campaigns",
    ),
    "order_items": (500, 10, "id=id order_number=@orders sku=@products"),
    "shipments": (
        350,
        18,
        "tracking_number=SHP- order_number=@orders carrier_id=@carriers "
        "warehouse_id=@warehouses origin_city=city destination_city=city",
    ),
    "invoices": (350, 17, "invoice_number=INV- order_number=@orders"),
    "payments": (300, 11, "payment_ref=PAY- invoice_number=@invoices bank_name=bank"),
    "support_tickets": (300, 15, "ticket_number=TCK- contact_id=@contacts assignee_id=@employees"),
    "campaigns": (60, 10, "id=id campaign_name=capital"),
    "purchase_orders": (200, 14, "po_number=PO- supplier_code=@suppliers buyer_id=@employees"),
}
POOLS: dict[str, tuple[int, Style]] = {
    "city": (45, "capital"),
    "country": (12, "capital"),
    "brand": (16, "capital"),
    "bank": (10, "double"),
    "industry": (12, "lower"),
    "material": (14, "lower"),
    "title": (15, "lower"),
}
STYLES: tuple[Style, ...] = ("lower", "capital", "double")
NOISE = {
    "status": ("status", "review_status", "sync_status", "approval_status", "audit_status"),
    "date": (
        "created_at",
        "updated_at",
        "reviewed_on",
        "synced_at",
        "valid_from",
        "valid_until",
        "last_audit_date",
    ),
    "amount": ("amount", "tax_amount", "balance", "budget_amount", "adjustment_amount", "fee"),
    "count": ("version", "priority", "batch_no", "revision_count", "risk_score"),
    "flag": ("is_active", "is_archived", "is_verified", "needs_review"),
}
STATUSES = ("active", "pending", "closed", "on_hold", "cancelled", "approved", "")


def _noise(rng: Random, kind: str) -> str:
    if kind == "status":
        return rng.choice(STATUSES)
    if kind == "date":
        return (date(2021, 1, 1) + timedelta(rng.randrange(1400))).isoformat()
    if kind == "amount":
        return f"{rng.randrange(100, 900_000) / 100:.2f}"
    if kind == "count":
        return str(rng.randrange(1, 60))
    return rng.choice(("true", "false"))


def _distinct(rng: Random, names: Names, source: str, size: int) -> list[str]:
    if source == "id":
        return [str(i + 1) for i in range(size)]
    if source.endswith("-"):
        first = rng.randrange(10_000, 11_000)
        return [f"{source}{first + i}" for i in range(size)]
    return names.pool(size, next(style for style in STYLES if style == source))


def _add_managers(rng: Random, employees: list[Row]) -> None:
    """A deep hierarchy, so that many people both have a manager and are one."""
    ids = shuffled(rng, (row["id"] for row in employees))
    manager = {ids[i]: ids[rng.randrange(i // 3, i // 2 + 1)] for i in range(1, len(ids))}
    for row in employees:
        row["manager_id"] = manager.get(row["id"], "")


def _build_tables(rng: Random) -> Tables:
    names = Names(rng)
    pools = {name: names.pool(size, style) for name, (size, style) in POOLS.items()}
    specs = {name: [c.split("=") for c in text.split()] for name, (_, _, text) in SCHEMA.items()}
    # Keys come first because a table may refer to a later one.
    for name, (size, _, _) in SCHEMA.items():
        pools[f"@{name}"] = _distinct(rng, names, specs[name][0][1], size)
    noise = [(header, kind) for kind, headers in NOISE.items() for header in headers]
    tables: Tables = {}
    for name, (size, width, _) in SCHEMA.items():
        columns = {specs[name][0][0]: pools[f"@{name}"]}
        for header, source in specs[name][1:]:
            if source in pools:
                columns[header] = balanced(rng, pools[source], size)
            else:
                columns[header] = _distinct(rng, names, source, size)
        rows = [dict(zip(columns, cells)) for cells in zip(*columns.values())]
        if name == "employees":
            _add_managers(rng, rows)
        for header, kind in rng.sample(noise, width - len(rows[0])):
            for row in rows:
                row[header] = _noise(rng, kind)
        tables[name] = rows
    return tables


def write_export(folder: Path, seed: int) -> None:
    """Write folder/tables/*.csv and folder/exam.jsonl."""
    rng = Random(f"export {seed}")
    tables = _build_tables(rng)
    write_files(folder, tables, draw_exam(tables, ASKS, COUNTS, rng, seed))
