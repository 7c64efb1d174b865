"""Record what real yaql, configured as Heat configures it, makes of each case.

Add a line with only an "expression" to cases.jsonl, and run this with a Python
that has yaql installed. Every case reads data.json as $.data.
"""

import json
from pathlib import Path

import yaql  # type: ignore[import-not-found, import-untyped, unused-ignore]

HERE = Path(__file__).parent
ENGINE = yaql.YaqlFactory().create({"yaql.limitIterators": 200, "yaql.memoryQuota": 10000})
CONTEXT = yaql.create_context()
QUOTA_ERRORS = (
    yaql.language.exceptions.CollectionTooLargeException,
    yaql.language.exceptions.MemoryQuotaExceededException,
)


def answer(expression: str, data: object) -> dict[str, str]:
    """Return the repr of the value, or the kind of error."""
    try:
        statement = ENGINE(expression)
    except Exception:  # noqa: BLE001 - Heat fails on any exception
        return {"error": "malformed"}
    try:
        return {"value": repr(statement.evaluate({"data": data}, CONTEXT.create_child_context()))}
    except QUOTA_ERRORS:
        return {"error": "quota"}
    except Exception:  # noqa: BLE001 - Heat fails on any exception
        return {"error": "failed"}


def main() -> None:
    """Rewrite cases.jsonl with fresh answers."""
    data = json.loads((HERE / "data.json").read_text(encoding="utf-8"))
    cases = HERE / "cases.jsonl"
    expressions = [json.loads(line)["expression"] for line in cases.read_bytes().splitlines()]
    records = [{"expression": text, **answer(text, data)} for text in expressions]
    cases.write_text("".join(json.dumps(record) + "\n" for record in records), encoding="utf-8")


if __name__ == "__main__":
    main()
