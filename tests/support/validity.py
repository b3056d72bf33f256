"""The shared task's conditions for a valid 2009 answer, checked on the .a2 text itself."""

import re

REGULATIONS = {"Regulation", "Positive_regulation", "Negative_regulation"}


def assert_valid_answer(a1, a2):
    types = {line.split()[0]: line.split()[1] for line in a1.splitlines()}
    lines = [line.split("\t")[:2] for line in a2.splitlines()]
    assert len({body for _, body in lines}) == len(lines), "a repeated line"
    assert len({name for name, _ in lines} - set(types)) == len(lines), "a repeated id"
    for name, body in lines:
        if name[0] == "T":
            types[name] = body.split()[0]
        elif name[0] == "M":
            kind, target = body.split()
            assert kind in {"Negation", "Speculation"} and types[target] == "event"
        else:
            (kind, trigger), *arguments = (pair.split(":") for pair in body.split())
            assert types[trigger] == kind
            assert len(dict(arguments)) == len(arguments), "a repeated role"
            _assert_valid_event(kind, {role: types[target] for role, target in arguments})
            types[name] = "event"


def _assert_valid_event(kind, fillers):
    themes = [role for role in fillers if role.startswith("Theme")]
    assert themes == ["Theme", "Theme2", "Theme3", "Theme4", "Theme5"][: max(len(themes), 1)]
    assert len(themes) == 1 or kind == "Binding"
    for role, filler in fillers.items():
        if role in themes or role == "Cause":
            assert filler == "Protein" or (filler == "event" and kind in REGULATIONS)
            assert role != "Cause" or kind in REGULATIONS
        elif re.fullmatch(r"Site\d?", role):
            assert kind in {"Phosphorylation", "Binding", *REGULATIONS}
            assert filler == "Entity" and role.replace("Site", "Theme") in themes
        elif role == "CSite":
            assert filler == "Entity" and "Cause" in fillers
        else:
            assert role in {"AtLoc", "ToLoc"} and kind == "Localization" and filler == "Entity"
    assert not {"AtLoc", "ToLoc"} <= set(fillers)
