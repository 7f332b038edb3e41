"""Stored JSON only ever grows, and only with a migration, which an older Caltrop then refuses."""

import json

import pytest
from stored_shapes import FOLDER, head, shapes

RECORDED = {file.stem: json.loads(file.read_text()) for file in sorted(FOLDER.glob("*.json"))}


@pytest.mark.parametrize("revision", RECORDED)
def test_no_stored_field_is_renamed_removed_or_given_another_default(revision):
    now, then = shapes(), RECORDED[revision]
    for field, (default, kinds) in then.items():
        assert field in now, f"{field} is gone"
        assert now[field][0] == default, f"{field} has another default"
        assert set(kinds) <= set(now[field][1]), f"{field} no longer takes all that it did"
    classes = {field.partition(".")[0] for field in then}
    for field in now.keys() - then.keys():
        assert now[field][0] != "required" or field.partition(".")[0] not in classes, field


def test_nothing_new_is_stored_without_a_migration():
    advice = "Add a migration, even an empty one, and then run tests/released/stored_shapes.py"
    assert head() in RECORDED, advice
    assert shapes() == RECORDED[head()], advice
