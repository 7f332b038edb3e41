import re
from pathlib import Path
from pkgutil import resolve_name

import pytest

from bot.config import Settings

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("file", ["docs/hosting.md", ".env.example", "docker-compose.yml"])
def test_every_setting_is_offered(file):
    text = (ROOT / file).read_text(encoding="utf-8")
    for name, field in Settings.model_fields.items():
        assert (field.validation_alias or f"caltrop_{name}").upper() in text


def test_the_table_of_limits_is_the_codes():
    page = (ROOT / "docs/hosting.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| (.+) \| ([\d,]+) \| `([\w.]+)` \|$", page, re.MULTILINE)
    assert len(rows) > 10
    for what, limit, constant in rows:
        unit = 1 << 20 if what.startswith("Megabytes") else 1
        assert int(limit.replace(",", "")) * unit == resolve_name(f"bot.{constant}"), what
