import os
import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordstep.files import FileError
from wordstep.files.pack_files import edit_pack
from wordstep.lexicon.packs import Entry, Pack, PackError, load_lexicon, read_pack
from wordstep.lexicon.vocabulary import Analysis, Lexicon, default_lexicon

PACK = Pack(
    (
        Entry("zorb", "noun", is_a=("fruit",), plural="zorben"),
        Entry("snib", "verb", verb_class="give", particle="off"),
        Entry("glorpy", "adj"),
        Entry("xanthippa", "name", gender="female"),
    )
)
ENTRY = 'version = 1\n[[entry]]\nword = "zorb"\n'


def write_pack(path, pack):
    edit_pack(path, lambda _: pack)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "pack.toml"


def test_proposed_entries_have_no_effect_but_in_a_trial(path):
    write_pack(path, PACK)
    assert read_pack(path).proposed == PACK.entries
    assert load_lexicon([path]) is default_lexicon()
    assert load_lexicon([path], include_proposed=True).is_a("zorb", "fruit")


def test_ratified_entries_take_effect_and_leave_the_default_alone(path):
    write_pack(path, PACK.ratified().with_entry(Entry("blick", "noun")))
    lexicon = load_lexicon([path])
    assert lexicon.analyses("zorben") == (Analysis("noun", "zorb", "plural"),)
    assert lexicon.is_a("zorb", "food") and lexicon.plural("zorb") == "zorben"
    assert Analysis("verb", "snib", "past") in lexicon.analyses("snibbed")
    assert (lexicon.verb_class("snib", "off"), lexicon.verb_class("snib")) == ("give", None)
    assert lexicon.particles("snib") == {"off"}
    assert lexicon.analyses("glorpy") == (Analysis("adj", "glorpy", "plain"),)
    assert lexicon.gender("xanthippa") == "female"
    assert lexicon.analyses("blick") == ()
    assert Lexicon().analyses("zorben") == () and not Lexicon().is_a("zorb", "fruit")


def test_classing_a_known_verb_keeps_its_forms():
    lexicon = Lexicon([Entry("draw", "verb", verb_class="make")])
    assert (lexicon.verb_class("draw"), lexicon.inflect("draw", "past")) == ("make", "drew")
    assert lexicon.analyses("drawed") == ()


def test_a_given_form_replaces_the_known_one():
    lexicon = Lexicon([Entry("lego", "noun", plural="lego"), Entry("dive", "verb", past="dove", participle="dived")])
    assert lexicon.analyses("legos") == ()
    assert [lexicon.inflect("dive", form) for form in ("past", "participle", "ing")] == ["dove", "dived", "diving"]


def test_the_checksum_follows_what_is_in_effect():
    trial, ratified = Lexicon(PACK.entries), Lexicon(PACK.ratified().entries)
    assert trial.checksum == ratified.checksum == pickle.loads(pickle.dumps(ratified)).checksum
    assert len({trial.checksum, Lexicon(PACK.entries[:1]).checksum, default_lexicon().checksum}) == 3


def test_an_entry_replaces_the_one_with_its_key():
    changed = Entry("zorb", "noun", is_a=("toy",))
    assert PACK.with_entry(changed).entries == (changed, *PACK.entries[1:])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("version = ", "not valid TOML"),
        ("", "has no version"),
        ("version = 2", "has version 2"),
        ("version = true", "has version True"),
        ("version = 1\nwords = []", "unknown key 'words'"),
        ("version = 1\n[entry]", r"must begin with \[\[entry\]\]"),
        (ENTRY, "entry 1: .*missing required field `pos`"),
        (ENTRY + 'pos = "thing"', "entry 1: pos must be one of noun, verb"),
        (ENTRY + 'pos = "noun"\nstatus = "ok"', "status must be one of proposed, ratified"),
        (ENTRY + 'pos = "noun"\ncolour = "red"', "unknown field `colour`"),
        (ENTRY + 'pos = "noun"\nis_a = "fruit"', "Expected `array`, got `str`"),
        (ENTRY + 'pos = "noun"\nis_a = ["Big fruit"]', "is_a must be one word"),
        (ENTRY + 'pos = "noun"\nclass = "get"', "class does not apply when pos is 'noun'"),
        (ENTRY + 'pos = "verb"\nclass = "grab"', "class must be one of have, get"),
        (ENTRY + 'pos = "adj"\n[[entry]]\nword = "zorb"\npos = "adj"', "entries 1 and 2 are both for the adj 'zorb'"),
    ],
)
def test_a_malformed_pack_names_its_file_and_cause(path, text, cause):
    path.write_text(text)
    with pytest.raises(PackError, match=rf"pack\.toml: .*{cause}"):
        load_lexicon([path])


def test_an_unreadable_pack_names_the_cause(path):
    with pytest.raises(PackError, match="cannot read the pack: No such file"):
        read_pack(path)
    path.write_bytes(b"\xff\xfe")
    with pytest.raises(PackError, match="not UTF-8"):
        read_pack(path)


def test_contradictions_are_errors(tmp_path):
    for name in ("get", "give"):
        write_pack(tmp_path / name, Pack((Entry("snib", "verb", "ratified", verb_class=name),)))
    with pytest.raises(PackError, match="'snib' has two classes: get and give"):
        load_lexicon([tmp_path / "get", tmp_path / "give"])
    with pytest.raises(PackError, match="'fruit' cannot be a kind of 'apple'"):
        Lexicon([Entry("fruit", "noun", is_a=("apple",))])


def test_ratifying_keeps_the_comments(path):
    text = (
        '# Our words.\nversion = 1\n\n# A fruit.\n[[entry]]\nword = "zorb"  # sic\npos = "noun"\nstatus = "proposed"\n'
    )
    path.write_text(text)
    write_pack(path, read_pack(path).ratified())
    assert path.read_text() == text.replace("proposed", "ratified")


def test_a_file_that_is_no_pack_is_not_overwritten(path):
    path.write_text("my shopping list")
    with pytest.raises(PackError, match="not valid TOML"):
        write_pack(path, PACK)
    assert path.read_text() == "my shopping list"


def test_a_failed_write_leaves_the_old_pack_and_no_litter(path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    write_pack(path, PACK)
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(FileError, match="No space left"):
        write_pack(path, PACK.ratified())
    assert read_pack(path) == PACK
    assert list(path.parent.iterdir()) == [path]


@settings(derandomize=True, max_examples=40, deadline=None)
@given(note=st.text(st.characters(codec="utf-8") | st.sampled_from('"\\\n#\x7f')))
def test_any_note_survives_writing_and_ratifying(tmp_path_factory, note):
    path, pack = tmp_path_factory.mktemp("packs") / "pack.toml", Pack((Entry("zorb", "noun", note=note),))
    for each in (pack, pack.ratified()):
        write_pack(path, each)
        assert read_pack(path) == each
