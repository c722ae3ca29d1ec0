"""Every parser, on spoiled copies of sound input. The invariants are in `faults/targets.py`."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from faults.seeds import RECORD, RESULTS, SEEDS, WORDS
from faults.targets import TARGETS

GONE = object()
ODD_VALUES = [GONE, None, True, -1, 0, 1, 10**30, 1.0, float("inf"), "", "X", "\0", [], [[]], {}]
NAMES = ["proved", "refuted", "partial", "error", "any", "solve", "win", "draw", "loss", "crash"]
VALUES = st.recursive(
    st.sampled_from(ODD_VALUES[1:] + NAMES + WORDS) | st.integers() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(NAMES), inner),
    max_leaves=4,
)
HEADER, *ENTRIES = RECORD.splitlines()
DOCUMENTS = [("result", "", json.loads(json.dumps(result))) for result in RESULTS]
DOCUMENTS += [("record", f"{HEADER}\n{entry[:4]}", json.loads(entry[4:])) for entry in ENTRIES]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("fuzz")


def paths(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from paths(value[key], (*path, key))


def replaced(value, path, new):
    if not path:
        return new
    copy = value.copy()
    copy[path[0]] = replaced(value[path[0]], path[1:], new)
    if copy[path[0]] is GONE:
        del copy[path[0]]
    return copy


@st.composite
def spoiled(draw, seeds):
    data = draw(st.sampled_from(seeds)).encode(draw(st.sampled_from(["utf-8", "utf-8", "utf-16"])))
    for _ in range(draw(st.integers(1, 3))):
        at, cut = draw(st.integers(0, len(data))), draw(st.sampled_from([0, 1, 1, 2, 10_000]))
        piece = draw(st.sampled_from(WORDS).map(str.encode) | st.binary(max_size=3))
        data = data[:at] + piece + data[at + cut :]
    return data


@pytest.mark.parametrize("name", TARGETS)
def test_spoiled_text_is_refused_or_read_soundly(name, folder):
    accepted = {TARGETS[name](seed.encode(), folder) for seed in SEEDS[name]}

    @settings(max_examples=100)
    @given(spoiled(SEEDS[name]))
    def holds(data):
        accepted.add(TARGETS[name](data, folder))

    holds()
    assert accepted == {True, False}


@pytest.mark.parametrize(("name", "head", "document"), DOCUMENTS, ids=range(len(DOCUMENTS)))
def test_json_with_any_field_changed_is_refused_or_read_soundly(name, head, document, folder):
    def accepts(value):
        return TARGETS[name]((head + json.dumps(value)).encode(), folder)

    fields = list(paths(document))[1:]
    accepted = {accepts(replaced(document, path, odd)) for path in fields for odd in ODD_VALUES}
    assert accepts(document)
    assert accepted == {True, False}

    @settings(max_examples=30)
    @given(st.data())
    def holds(data):
        value = document
        for _ in range(2):
            value = replaced(
                value, data.draw(st.sampled_from(list(paths(value)))), data.draw(VALUES)
            )
        accepts(value)

    holds()


@pytest.mark.parametrize("chance", ["Infinity", '"1e999999999"', '"1/0"'])
def test_a_chance_must_be_a_plain_fraction(chance, folder):
    assert not TARGETS["record"](RECORD.replace('"1/3"', chance).encode(), folder)


@pytest.mark.parametrize("name", TARGETS)
@pytest.mark.parametrize(
    "data", [b"", b"[" * 100_000, b"9" * 100_000], ids=["empty", "deep", "long"]
)
def test_empty_or_outsize_input_is_refused(name, data, folder):
    assert not TARGETS[name](data, folder)
