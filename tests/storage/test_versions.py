"""Any of the file's recent versions can be worked out again from the latest."""

import random
from contextlib import suppress

import pytest

from tests.harness import Table
from tests.table.test_random_fights import OPENING, command
from tracker.core.errors import Refusal
from tracker.storage import versions
from tracker.storage.versions import Versions

OTHERS = ["add Extra x2 hp=5", "remove Extra*", "undo", "prepare Ambush", "prepare", "map Cold 2 Warm"]
EDITED = -1


@pytest.mark.parametrize("seed", range(3))
def test_each_version_comes_back_exactly(seed):
    rng, table = random.Random(seed), Table(*OPENING.strip().splitlines())
    kept, written = Versions(table.session, 0), [table.session]
    for _ in range(40):
        with suppress(Refusal):
            table.do(rng.choice([command(rng), rng.choice(OTHERS)]))
        if rng.random() < 0.7:
            kept.add(table.session.table, 0)
            written.append(table.session.table)
    assert len({session.revision for session in written}) > 8
    assert [kept.base_of(session.revision, EDITED) for session in written] == written


def test_a_file_put_back_whole_or_too_old_to_be_known_is_compared_with_the_latest(monkeypatch):
    monkeypatch.setattr(versions, "REVISIONS_KEPT", 2)
    table = Table("add Ada hp=9")
    oldest, kept = table.session, Versions(table.session, 0)
    table.do("hurt Ada 1")
    kept.add(earlier := table.session, 1)
    table.do("hurt Ada 1")
    kept.add(table.session, 2)
    assert kept.base_of(earlier.revision, EDITED) == earlier
    assert kept.base_of(earlier.revision, 1) is kept.base_of(oldest.revision, EDITED) is table.session


def test_an_unsound_version_spoils_only_itself():
    table = Table("add Ada hp=9")
    first, kept = table.session, Versions(table.session, 0)
    ada = first.cast["ada"].model_copy(update={"name": "A" * 500})
    kept.add(first.model_copy(update={"revision": "unsound", "cast": {"ada": ada}}), 1)
    table.do("hurt Ada 1")
    kept.add(table.session, 2)
    assert kept.base_of(first.revision, EDITED) == first
    assert kept.base_of("unsound", EDITED) is table.session
